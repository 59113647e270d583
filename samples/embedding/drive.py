"""Drives a world from Python, through the runtime's C interface.

usage: drive.py LIBWORLDC.SO GATEHOUSE.WORLD
"""

import ctypes
import sys
from ctypes import POINTER, byref, c_bool, c_char_p, c_double, c_size_t, c_uint32, c_uint64, c_void_p
from typing import Any

ARRIVE = 2


class Pose(ctypes.Structure):
    _fields_ = [("entity", c_uint64), ("position", c_double * 3), ("rotation", c_double * 4), ("scale", c_double * 3)]


class Event(ctypes.Structure):
    _fields_ = [
        ("kind", c_uint32),
        ("point", c_uint32),
        ("tick", c_uint64),
        ("entity", c_uint64),
        ("position", c_double * 3),
        ("path", c_char_p),
        ("spawner", c_char_p),
    ]


def load(path: str) -> ctypes.CDLL:
    """Declares the functions of worldc.h, and turns their failures into exceptions."""
    library = ctypes.CDLL(path)
    library.worldc_error.restype = c_char_p
    library.worldc_close.argtypes = [c_void_p]
    library.worldc_close.restype = None

    def checked(result: Any, *_: Any) -> Any:
        if not result:
            raise RuntimeError(library.worldc_error().decode(errors="replace"))
        return result

    signatures: dict[str, list[Any]] = {
        "open": [c_void_p, c_char_p, c_uint64, c_uint32],
        "set": [c_bool, c_void_p, c_char_p, c_char_p],
        "step": [c_bool, c_void_p, c_uint64],
        "poses": [c_bool, c_void_p, c_char_p, POINTER(POINTER(Pose)), POINTER(c_size_t)],
        "path": [c_char_p, c_void_p, c_uint64],
        "events": [c_bool, c_void_p, POINTER(POINTER(Event)), POINTER(c_size_t)],
        "hash": [c_char_p, c_void_p],
        "snapshot": [c_bool, c_void_p, POINTER(c_void_p), POINTER(c_size_t)],
        "restore": [c_bool, c_void_p, c_char_p, c_size_t],
    }
    for name, (result, *arguments) in signatures.items():
        function = getattr(library, f"worldc_{name}")
        function.restype, function.argtypes, function.errcheck = result, arguments, checked
    return library


def main() -> None:
    c = load(sys.argv[1])
    run = c.worldc_open(sys.argv[2].encode(), 1, 60)
    poses, events, data, count = POINTER(Pose)(), POINTER(Event)(), c_void_p(), c_size_t()

    c.worldc_set(run, b"guard:patrol.speed", b"4")
    try:
        c.worldc_set(run, b"guard:patrol.speed", b"fast")
    except RuntimeError as error:
        print("refused:", error)

    c.worldc_events(run, byref(events), byref(count))  # Starts the recording.
    c.worldc_step(run, 300)
    c.worldc_snapshot(run, byref(data), byref(count))
    halfway = ctypes.string_at(data, count.value)
    c.worldc_step(run, 300)

    c.worldc_events(run, byref(events), byref(count))
    for event in events[: count.value]:
        if event.kind == ARRIVE:
            print(f"{event.path.decode()} reached point {event.point} at tick {event.tick}")
    c.worldc_poses(run, None, byref(poses), byref(count))
    for pose in poses[: count.value]:
        print(c.worldc_path(run, pose.entity).decode(), "is at", ", ".join(f"{x:.2f}" for x in pose.position))
    print("hash", c.worldc_hash(run).decode())

    c.worldc_restore(run, halfway, len(halfway))
    c.worldc_step(run, 300)
    print("again", c.worldc_hash(run).decode())
    c.worldc_close(run)


if __name__ == "__main__":
    main()
