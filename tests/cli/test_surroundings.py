"""Kills, full disks, closed pipes, and references to what is no plain file of the project."""

import json
import os
import signal
import subprocess

import pytest
from conftest import BINARY, SAMPLES, entity, veml

PASTURE = SAMPLES / "behaviours/pasture.veml"
VALLEY = SAMPLES / "valley/valley.veml"


def build_with_fault(folder, fault):
    """strace makes the fault happen at one exact system call."""
    strace = ["strace", "-f", "-o", os.devnull, "-e", f"inject={fault}"]
    # LeakSanitizer cannot work under strace.
    options = {"cwd": folder, "env": os.environ | {"ASAN_OPTIONS": "detect_leaks=0"}, "timeout": 120}
    return subprocess.run([*strace, BINARY, "build", VALLEY, "-o", "w.world"], capture_output=True, text=True, **options)


@pytest.mark.parametrize("call", ["write", "fsync", "/^rename"])
def test_a_killed_build_leaves_the_old_world_whole(write, tmp_path, call):
    old = write("w.world", "old")
    assert build_with_fault(tmp_path, f"{call}:error=EINTR:signal=KILL").returncode == -signal.SIGKILL
    assert old.read_text() == "old"


@pytest.mark.parametrize("call", ["fsync", "/^rename"])
def test_a_disk_that_turns_out_full_late_leaves_the_old_world_whole(write, tmp_path, call):
    old = write("w.world", "old")
    done = build_with_fault(tmp_path, f"{call}:error=ENOSPC")
    assert (done.returncode, done.stderr) == (2, "worldc: error: cannot write 'w.world': No space left on device\n")
    assert old.read_text() == "old"
    assert list(tmp_path.iterdir()) == [old]


@pytest.mark.parametrize(
    "command", [["check"], ["dump"], ["info"], ["export", "-o", "-"], ["diff", PASTURE], ["build", "-o", "-"], ["run", "--ticks", 9, "--seeds", "1..9"]], ids=lambda command: command[0]
)
def test_a_closed_pipe_ends_quietly(worldc, command):
    reader, writer = os.pipe()
    os.close(reader)
    assert worldc(*command, VALLEY, stdout=writer, status=-signal.SIGPIPE).stderr == ""
    os.close(writer)


@pytest.fixture
def project(write, tmp_path):
    """A root that holds things that must not be read, and a file beside it."""
    write("root/.git/config", "x")
    write("outside", "x")
    root = tmp_path / "root"
    for suffix in ("png", "xml", "bin"):
        os.mkfifo(root / f"pipe.{suffix}")
        (root / f"folder.{suffix}").mkdir()
        for name, target in {"device": "/dev/zero", "escape": "../outside", "git": ".git/config", "loop": f"loop.{suffix}"}.items():
            (root / f"{name}.{suffix}").symlink_to(target)
    (root / "up").symlink_to("..")
    return root


def as_texture(write, name):
    return write("root/w.veml", veml().replace("<color>blue</color>", f"<panorama>{name}.png</panorama>"))


def as_baked_asset(write, name):
    return write("root/w.veml", veml(entity("mesh", content=f"<mesh-name>{name}.xml#a</mesh-name><mesh-resource>{name}.xml</mesh-resource>")))


def as_library(write, name):
    return write("root/scene.xml", f'<xml3d><model src="{name}.xml#a"/></xml3d>')


def as_buffer(write, name):
    field = {"type": "float3", "seq": [{"value": {"url": f"{name}.bin", "byteLength": 12}}]}
    write("root/mesh.json", json.dumps({"format": "xml3d-json", "version": "0.4.0", "data": {"position": field}}))
    return write("root/scene.xml", '<xml3d><mesh type="points" src="mesh.json"/></xml3d>')


@pytest.mark.parametrize("use", [as_texture, as_baked_asset, as_library, as_buffer])
def test_only_regular_files_within_the_root_are_read(worldc, write, project, use):
    expected = dict.fromkeys(["pipe", "folder", "loop"], "missing-resource")
    expected |= dict.fromkeys(["device", "escape", "git", "../beside", "up/beside"], "outside-root")
    for name, code in expected.items():
        report = json.loads(worldc("check", use(write, name), "--format", "json", status=1).stdout)
        assert {found["code"] for found in report["diagnostics"]} == {code}, name


def test_a_device_is_not_read_even_within_the_root(worldc, write):
    write("scene.xml", '<xml3d><mesh src="zero.xml#a"/></xml3d>').with_name("zero.xml").symlink_to("/dev/zero")
    assert "not a regular file" in worldc("check", "scene.xml", "--root", "/", status=1).stdout


def test_a_folder_check_passes_over_pipes_devices_and_loops(worldc, write, project):
    write("root/w.veml", veml())
    assert worldc("check", project).stdout.endswith("in 1 file\n")
