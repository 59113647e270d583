"""Files of format version 2 always open and mean the same. Never write the one in `version-2/` again.

It is the world of `version-1/`, converted.
"""

import json
from pathlib import Path

import pytest
from conftest import SAMPLES
from test_version_1 import FOLDER as OLD_FOLDER
from test_version_1 import WORLD as OLD_WORLD

WORLD = Path(__file__).parent / "version-2/meadow.world"
SOURCES = [SAMPLES / name for name in ("orchard/orchard.html", "fairground/fairground.veml", "valley/valley.veml")]


def info(worldc, world):
    return json.loads(worldc("info", world, "--format", "json").stdout)


def test_the_world_holds_what_its_original_holds(worldc):
    new, old = (json.loads(worldc("dump", world).stdout) for world in (WORLD, OLD_WORLD))
    assert new.pop("hash") != old.pop("hash")
    assert new == old
    assert [info(worldc, world)["formatVersion"] for world in (WORLD, OLD_WORLD)] == [2, 1]
    worldc("diff", OLD_WORLD, WORLD)


def test_converting_either_way_gives_the_pinned_hash(worldc):
    worldc("build", OLD_WORLD, "-o", "new.world")
    worldc("build", WORLD, "--format-version", "1", "-o", "old.world")
    assert info(worldc, "new.world")["hash"] == info(worldc, WORLD)["hash"]
    assert info(worldc, "old.world")["hash"] == info(worldc, OLD_WORLD)["hash"]


def test_a_snapshot_of_format_1_resumes_to_the_recorded_hashes(worldc):
    done = worldc("run", WORLD, "--resume", OLD_FOLDER / "meadow.snapshot", "--verify", OLD_FOLDER / "meadow.hashes")
    assert "ticks 20 to 25 agree" in done.stderr


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.name)
def test_a_converted_world_is_the_file_that_its_source_builds(worldc, tmp_path, source):
    worldc("build", source, "--format-version", "1", "-o", "1.world")
    worldc("build", source, "-o", "2.world")
    worldc("build", "1.world", "-o", "1-to-2.world")
    worldc("build", "2.world", "--format-version", "1", "-o", "2-to-1.world")
    assert (tmp_path / "1-to-2.world").read_bytes() == (tmp_path / "2.world").read_bytes()
    assert (tmp_path / "2-to-1.world").read_bytes() == (tmp_path / "1.world").read_bytes()
    assert worldc("run", "1.world", "--ticks", "30").stdout == worldc("run", "2.world", "--ticks", "30").stdout


def test_converting_keeps_to_the_budget_and_spares_its_input(worldc, write, tmp_path):
    assert "over-budget" in worldc("build", WORLD, "--budget", "entities=1", "-o", "w.world", status=1).stderr
    assert not (tmp_path / "w.world").exists()
    write("w.world", OLD_WORLD.read_bytes())
    worldc("build", "w.world", "-o", "w.world", status=2)
    assert (tmp_path / "w.world").read_bytes() == OLD_WORLD.read_bytes()


def test_converting_refuses_to_embed(worldc):
    assert "--embed needs a source" in worldc("build", WORLD, "--embed", "-o", "w.world", status=2).stderr


def test_an_unknown_format_version_is_refused(worldc):
    assert "--format-version" in worldc("build", WORLD, "--format-version", "3", "-o", "w.world", status=2).stderr
