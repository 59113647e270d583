"""Fixtures for the tests of the packages in build/, which `./dev portable` and `./dev release` run."""

import subprocess
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[2]
BUILD = PROJECT / "build"


def package(pattern):
    [file] = BUILD.glob(pattern)
    return file


def output_of(*command, **options):
    return subprocess.check_output(command, text=True, **options)


@pytest.fixture
def try_installed(tmp_path):
    """Has the worldc below a prefix check, bake and run its own sample, to the hash of build/worldc."""

    def run(prefix):
        worldc, samples = prefix / "bin/worldc", prefix / "share/worldc/samples"
        apart = {"cwd": tmp_path, "env": {}}
        assert output_of(worldc, "check", samples / "valley", samples / "lighthouse", **apart).startswith("passed")
        output_of(worldc, "build", samples / "valley/valley.veml", "-o", "valley.world", **apart)
        expected = output_of(BUILD / "worldc", "run", PROJECT / "samples/valley/valley.veml", "--seconds", "10")
        assert output_of(worldc, "run", "valley.world", "--seconds", "10", **apart) == expected
        notices = (prefix / "share/doc/worldc/third-party-notices.txt").read_text()
        for library in ("xerces-c", "cli11", "draco", "tree-sitter-javascript"):
            assert f"======== {library}" in notices

    return run


@pytest.fixture
def pip_install(tmp_path):
    """Installs into a new virtual environment, and gives its prefix."""

    def install(requirement):
        output_of("/usr/bin/python3", "-m", "venv", tmp_path / "venv")
        output_of(tmp_path / "venv/bin/pip", "install", "--no-index", "--no-cache-dir", requirement, cwd=tmp_path)
        return tmp_path / "venv"

    return install
