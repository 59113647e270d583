"""Fixtures for the tests of the real binary, which the variable WORLDC names."""

import os
import subprocess
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("WORLDC", PROJECT / "build/worldc")).resolve()
SAMPLES = PROJECT / "samples"
TRANSFORM = '<transform xsi:type="scaletransform"><position/><rotation/><scale/></transform>'


def entity(kind="light", attributes='tag="e"', content=""):
    return f'<entity xsi:type="{kind}" {attributes}>{TRANSFORM}{content}</entity>'


def veml(entities="", title="Test"):
    return (
        '<veml xmlns="http://www.fivesqd.com/schemas/veml/3.0" xmlns:sim="urn:worldc:sim:1"\n'
        '      xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">\n'
        f"<metadata><title>{title}</title></metadata>\n"
        "<environment><background><color>blue</color></background>\n"
        f"{entities}\n</environment></veml>\n"
    )


@pytest.fixture
def worldc(tmp_path):
    """Runs worldc in a scratch folder, and demands an exit status."""

    def run(*arguments, status=0, **options):
        options = {"cwd": tmp_path, "stdout": subprocess.PIPE, "encoding": "utf-8", "timeout": 120} | options
        done = subprocess.run([BINARY, *map(str, arguments)], stderr=subprocess.PIPE, check=False, **options)
        assert done.returncode == status, (done.stdout, done.stderr)
        return done

    return run


@pytest.fixture
def write(tmp_path):
    """Writes a file into the scratch folder."""

    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file
