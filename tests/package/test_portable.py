"""The portable archive and the wheel."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from conftest import BUILD, PROJECT, output_of, package


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unpacked")
    output_of("tar", "-xf", package("worldc-*-linux-*.tar.gz"), "--strip-components=1", "-C", folder)
    return folder


@pytest.fixture
def in_empty_root(prefix, tmp_path):
    """Runs the program where the scratch folder is all that there is: no libraries, /dev, /proc or /tmp."""
    shutil.copy(prefix / "bin/worldc", tmp_path)
    as_root = [] if os.geteuid() == 0 else ["unshare", "--map-root-user"]
    return lambda *arguments: output_of(*as_root, "/usr/sbin/chroot", tmp_path, "/worldc", *arguments)


def test_the_program_is_static_and_at_most_15_mb(prefix):
    assert not re.search("INTERP|DYNAMIC", output_of("readelf", "--segments", prefix / "bin/worldc"))
    assert (prefix / "bin/worldc").stat().st_size <= 15_000_000


def test_the_archive_works_where_it_is_unpacked(prefix, try_installed):
    try_installed(prefix)
    assert (prefix / "share/man/man1/worldc.1").is_file() and (prefix / "share/worldc/xsd/veml-3.0.xsd").is_file()


def test_in_an_empty_root_it_gives_the_results_of_the_ordinary_build(in_empty_root, tmp_path, tmp_path_factory):
    ordinary = tmp_path_factory.mktemp("ordinary")
    for folder in (tmp_path, ordinary):
        shutil.copytree(PROJECT / "samples", folder / "samples")
    for arguments in (
        "check samples --format json",
        "build samples/valley/valley.veml --embed -o valley.world",
        "info valley.world --format json",
        "run valley.world --seconds 10",
        "preview valley.world -o valley.png",
        "dump samples/orchard/garden.veml",
    ):
        assert in_empty_root(*arguments.split()) == output_of(BUILD / "worldc", *arguments.split(), cwd=ordinary), arguments
    assert (tmp_path / "valley.world").read_bytes() == (ordinary / "valley.world").read_bytes()


@pytest.mark.parametrize(
    ("encoding", "title"),
    [("UTF-16", "牧🐑"), ("windows-1252", "€é"), ("KOI8-R", "Луг"), ("Shift_JIS", "牧場"), ("ISO-2022-JP", "牧場"), ("GB18030", "牧🐑")],
)
def test_in_an_empty_root_it_reads_other_encodings(in_empty_root, tmp_path, encoding, title):
    (tmp_path / "a.veml").write_text(
        f'<?xml version="1.0" encoding="{encoding}"?><veml xmlns="http://www.fivesqd.com/schemas/veml/3.0">'
        f"<metadata><title>{title}</title></metadata><environment><background><color>red</color></background></environment></veml>",
        encoding,
    )
    assert json.loads(in_empty_root("dump", "a.veml"))["metadata"]["title"] == title


def test_its_trigonometry_has_the_bits_of_the_ordinary_build(prefix, tmp_path):
    """SLEEF is the one library whose version differs."""
    mesh = '<mesh><float3 name="position">0 0 0 1 0 0 0 1 0</float3></mesh>'
    groups = "".join(f'<group style="transform: rotateY({turn * 0.37}deg) skewX({turn * 0.044}deg)">{mesh}</group>' for turn in range(2000))
    (tmp_path / "a.html").write_text(f"<xml3d>{groups}</xml3d>")
    portable, ordinary = (output_of(worldc, "dump", tmp_path / "a.html") for worldc in (prefix / "bin/worldc", BUILD / "worldc"))
    assert portable == ordinary


def test_the_notices_cover_every_archive_that_is_linked(prefix):
    archives = {os.path.realpath(name) for name in re.findall(r"(/usr/lib/\S+\.a)\(", (BUILD / "portable/worldc.map").read_text())}
    packages = {line.split(": ")[0] for line in output_of("dpkg-query", "--search", *archives).splitlines()}
    sources = set(output_of("dpkg-query", "-W", "-f", "${source:Package} ", *packages).split())
    sources |= {folder.name for folder in (BUILD / "portable/sources").iterdir() if folder.is_dir()}
    notices = (prefix / "share/doc/worldc/third-party-notices.txt").read_text()
    assert {"glibc", "sleef"} <= sources <= set(re.findall(r"^======== (.*) ========$", notices, re.M))


def test_the_wheel_installs_the_same_program(prefix, pip_install, try_installed):
    environment = pip_install(package("worldc-*.whl"))
    assert (environment / "bin/worldc").read_bytes() == (prefix / "bin/worldc").read_bytes()
    try_installed(environment)


def test_the_manuals_local_hook_gets_worldc_from_the_wheel(tmp_path):
    [recipe] = re.findall(r"```yaml\n(repos:\n  - repo: local\n.*?)```", (PROJECT / "man/worldc-ci.7.md").read_text(), re.S)
    site = tmp_path / "site"
    shutil.copytree(PROJECT / "samples/valley", site)
    (site / ".pre-commit-config.yaml").write_text(recipe.replace("WHEEL", str(package("worldc-*.whl"))))
    environment = {"PATH": "/usr/bin", "PRE_COMMIT_HOME": tmp_path / "cache", "HOME": tmp_path}
    commands = "git init -q && git add . && pre-commit run && git rm -qrf textures && pre-commit run"
    done = subprocess.run(commands, shell=True, cwd=site, env=environment, capture_output=True, text=True)
    assert done.returncode == 1 and "Passed" in done.stdout and "error[missing-resource]" in done.stdout, done.stdout


def test_it_passes_the_tests_of_the_binary():
    # test_install.py is about the Debian package.
    tests = [PROJECT / "tests/cli", "--ignore", PROJECT / "tests/cli/test_install.py"]
    options = ["-q", "--tb=short", "-n", "auto", "-p", "no:cacheprovider"]
    environment = os.environ | {"WORLDC": BUILD / "worldc_portable"}
    subprocess.run([sys.executable, "-m", "pytest", *options, *tests], env=environment, check=True)
