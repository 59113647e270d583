"""worldc as a new user meets it: from its package, by the README, and at a shell's prompt."""

import os
import re
import shutil
import subprocess

import pytest
from conftest import BINARY, PROJECT, SAMPLES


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


@pytest.mark.skipif(BINARY.parent.name in ("sanitize", "threads", "conda"), reason="such a build is never packaged")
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
        "share/worldc/world-api.d.ts",
        "share/worldc/xsd/veml-3.0.xsd",
        "lib/**/cmake/worldc/worldcConfig.cmake",
    ):
        assert [file for file in (tmp_path / "usr").glob(pattern) if file.stat().st_size > 0], pattern
    valley = "usr/share/worldc/samples/valley/valley.veml"
    for arguments in (["check", valley], ["build", valley, "-o", "v.world"], ["run", "v.world", "--ticks", "9"]):
        subprocess.run([tmp_path / "usr/bin/worldc", *arguments], cwd=tmp_path, check=True)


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


def test_the_commit_hooks_pass_over_pages_that_hold_no_world(worldc, write):
    write("index.html", "<p>Welcome</p>")
    entries = re.findall(r"entry: worldc (.*)", (PROJECT / ".pre-commit-hooks.yaml").read_text())
    assert len(entries) == 2
    for entry in entries:
        assert worldc(*entry.split(), "index.html", write("a.veml", "<veml"), status=1).stdout.endswith(" in 1 file\n")
