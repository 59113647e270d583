"""Fixtures for the tests of the real binary, which the variable WORLDC names."""

import json
import os
import re
import subprocess
import tarfile
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("WORLDC", PROJECT / "build/worldc")).resolve()
SAMPLES = PROJECT / "samples"
TRANSFORM = '<transform xsi:type="scaletransform"><position/><rotation/><scale/></transform>'
CANVAS_TRANSFORM = '<transform xsi:type="canvastransform"><position-percent/><size-percent/></transform>'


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


def terrain(heights, attributes=""):
    layer = "<diffuse-texture/><normal-texture/><mask-texture/><specular>gray</specular><metallic>0</metallic><smoothness>0</smoothness>"
    extent = f'tag="ground" length="8" width="8" height="4" heights="{heights}" {attributes}'
    return entity("terrain", extent, f"<layer>{layer}</layer><layer-masks>1</layer-masks>")


def older(source, version="2.4"):
    """The same VEML with the namespace and the type names of an older version."""
    return re.sub(r'(<entity xsi:type="\w+)', r"\1entity", source).replace("/veml/3.0", f"/veml/{version}")


def write_archive(path):
    """Like the portable archive. A link spares compressing the binary, which is large under a sanitiser."""
    link = tarfile.TarInfo("worldc-test/bin/worldc")
    link.type, link.linkname = tarfile.SYMTYPE, str(BINARY)
    path.parent.mkdir(parents=True, exist_ok=True)
    with tarfile.open(path, "w:gz") as archive:
        archive.addfile(link)
    return path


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


@pytest.fixture
def findings(worldc):
    """Runs `check`, and gives `SEVERITY:CODE` for each finding, by file."""

    def check(*arguments, status, **options):
        by_file = {}
        for found in json.loads(worldc("check", *arguments, "--format", "json", status=status, **options).stdout)["diagnostics"]:
            by_file.setdefault(found["file"], []).append(f"{found['severity']}:{found['code']}")
        return {file: " ".join(codes) for file, codes in by_file.items()}

    return check
