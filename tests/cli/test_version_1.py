"""Files of format version 1 always open and mean the same. Never write those in `version-1/` again.

The world has every behaviour, a baked XML3D asset, embedded files and filtered arrays.
"""

import hashlib
import json
from pathlib import Path

FOLDER = Path(__file__).parent / "version-1"
WORLD = FOLDER / "meadow.world"


def without_new_keys(now, then):
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_new_keys(now[key], then[key]) for key in now if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_new_keys, now, then))
    return now


def test_the_world_has_the_same_dump_and_hash(worldc):
    then = json.loads((FOLDER / "meadow.json").read_text())
    assert without_new_keys(json.loads(worldc("dump", WORLD).stdout), then) == then


def test_the_world_has_the_same_files(worldc, tmp_path):
    worldc("extract", WORLD, "-o", "out")
    digests = {file.name: hashlib.sha256(file.read_bytes()).hexdigest()[:16] for file in (tmp_path / "out").iterdir()}
    assert digests == {"grass.png": "9845de70654940ec", "tent.gltf": "2430021548a63c22"}


def test_the_snapshot_resumes_to_the_recorded_hashes(worldc):
    """Resuming also works the world's hash out again from its content, to compare with the snapshot's."""
    done = worldc("run", WORLD, "--resume", FOLDER / "meadow.snapshot", "--verify", FOLDER / "meadow.hashes")
    assert "ticks 20 to 25 agree" in done.stderr


def test_a_world_that_is_cut_or_has_a_bit_flipped_exits_with_2(worldc, write):
    """The tests of format/ try every length and bit. This tries the magic, and a sample of the rest."""
    whole = WORLD.read_bytes()
    for at in [*range(8), *range(8, len(whole), 251), len(whole) - 1]:
        flipped = whole[:at] + bytes([whole[at] ^ 1 << at % 8]) + whole[at + 1 :]
        for damaged in (whole[:at], flipped):
            assert worldc("dump", write("w.world", damaged), status=2).stdout == ""


def test_an_old_run_of_a_source_goes_on_under_the_old_rules(worldc, tmp_path):
    source, hashes = FOLDER / "resting.veml", FOLDER / "resting.hashes"
    assert "ticks 0 to 8 agree" in worldc("run", source, "--verify", hashes, "--hashes", "again").stderr
    assert (tmp_path / "again").read_bytes() == hashes.read_bytes()
    worldc("run", source, "--resume", FOLDER / "resting.snapshot", "--ticks", 6, "--save", "later")
    assert "ticks 6 to 8 agree" in worldc("run", source, "--resume", "later", "--verify", hashes).stderr
    assert hashes.read_text().split()[-1] not in worldc("run", source, "--rate", 10, "--ticks", 8).stdout
