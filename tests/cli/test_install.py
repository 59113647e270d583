"""worldc as a new user meets it: from its package, by the README, and at a shell's prompt."""

import os
import re
import shutil
import subprocess

import pytest
from conftest import BINARY, PROJECT, SAMPLES

packaged = pytest.mark.skipif(BINARY.parent.name in ("sanitize", "threads", "conda"), reason="such a build is never packaged")


def test_the_readmes_tour_runs_as_it_is_written(tmp_path):
    shutil.copytree(SAMPLES, tmp_path / "samples")
    path = os.environ | {"PATH": f"{BINARY.parent}:{os.environ['PATH']}"}
    sessions = "".join(re.findall(r"```console\n(.*?)```", (PROJECT / "README.md").read_text(), re.S))
    steps = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", sessions, re.M)
    assert {"check", "fix", "build", "diff", "run"} <= {command.split()[1] for command, _ in steps}
    for command, shown in steps:
        done = subprocess.run(["bash", "-c", command], cwd=tmp_path, env=path, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        assert done.returncode == ("# exits with 1" in command), done.stdout
        assert re.fullmatch(re.escape(shown).replace(re.escape("..."), ".*"), done.stdout, re.S) or not shown, (command, done.stdout)


@packaged
def test_the_debian_package_has_everything_and_works_anywhere(tmp_path):
    quickly = ["-D", "CPACK_DEBIAN_COMPRESSION_TYPE=zstd"]
    subprocess.run(["cpack", "-B", tmp_path, *quickly], cwd=BINARY.parent, check=True)
    [package] = tmp_path.glob("worldc_*.deb")
    assert "libcapnp" in subprocess.check_output(["dpkg-deb", "--field", package, "Depends"], text=True)
    subprocess.run(["dpkg-deb", "--extract", package, tmp_path], check=True)
    for pattern in (
        "share/man/man1/worldc-fix.1*",
        "share/man/man5/worldc.toml.5*",
        "share/bash-completion/completions/worldc",
        "share/fish/vendor_completions.d/worldc.fish",
        "share/zsh/vendor-completions/_worldc",
        "share/doc/worldc/third-party-notices.txt",
        "share/worldc/world-api.d.ts",
        "share/worldc/xsd/veml-3.0.xsd",
        "lib/**/cmake/worldc/worldcConfig.cmake",
    ):
        assert [file for file in (tmp_path / "usr").glob(pattern) if file.stat().st_size > 0], pattern
    valley = "usr/share/worldc/samples/valley/valley.veml"
    for arguments in (["check", valley], ["build", valley, "-o", "v.world"], ["run", "v.world", "--ticks", "9"]):
        subprocess.run([tmp_path / "usr/bin/worldc", *arguments], cwd=tmp_path, check=True)


@packaged
def test_the_notices_cover_every_library_whose_headers_are_compiled_in():
    def output(*command):
        return subprocess.check_output(command, cwd=BINARY.parent, text=True)

    objects = [name for name in output("ninja", "-t", "inputs", "worldc").split() if name.endswith(".o")]
    headers = {os.path.realpath(name) for name in re.findall(r"^ +(/usr/include/.*)", output("ninja", "-t", "deps", *objects), re.M)}
    packages = {line.split(": ")[0] for line in output("dpkg-query", "--search", *headers).splitlines()}
    # Linux's licence exempts programs that use its system calls.
    sources = set(output("dpkg-query", "-W", "-f", "${source:Package} ", *packages).split()) - {"linux"}
    notices = output(PROJECT / ".packaging/notices.sh", ".")
    assert {"xerces-c", "cli11"} <= sources <= set(re.findall(r"^======== (.*) ========$", notices, re.M))
    for text in ("The Apache Software Foundation", "TERMS AND CONDITIONS FOR USE", "GNU LESSER GENERAL PUBLIC LICENSE", "Max Brunsfeld"):
        assert text in notices


def test_the_conda_recipe_has_the_programs_version(worldc):
    assert f"version: {worldc('--version').stdout.split()[-1]}\n" in (PROJECT / ".packaging/conda/recipe.yaml").read_text()


def test_bash_completes_commands_flags_words_and_codes(worldc, write):
    offers = {
        "fi": "fix",
        "fix --up": "--upgrade",
        "check --format gi": "github gitlab",
        "build --target w": "webverse",
        "run --allow zero": "zero-scale",
        "explain terrain-r": "terrain-ragged-row",
        "completions z": "zsh",
        "check val": "",
    }
    ask = 'ask() { COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMPREPLY=(); _worldc worldc "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}"; }\n'
    script = worldc("completions", "bash").stdout + ask + "".join(f"ask worldc {line}\n" for line in offers)
    assert subprocess.check_output(["bash", write("ask.sh", script)], text=True).splitlines() == list(offers.values())
