import re
import subprocess

import pytest
from conftest import BINARY, PROJECT, SAMPLES

VALLEY = SAMPLES / "valley/valley.veml"
COMMANDS = ["check", "fix", "explain", "completions", "build", "diff", "run", "dump", "info", "extract", "export", "preview", "terrain"]
COMMANDS += ["init", "lsp"]


@pytest.mark.parametrize(
    "arguments, says",
    [
        ([], "a command is required"),
        (["chekc", "x"], "did you mean 'check'?"),
        (["fix"], "PATH is required"),
        (["check", VALLEY, "--stirct"], "did you mean '--strict'?"),
        (["check", VALLEY, "--format", "xml"], "--format: 'xml' is not text, concise, json"),
        (["check", VALLEY, "-j", "0"], "--jobs: '0' is not"),
        (["check", VALLEY, "--allow"], "--allow"),
        (["check", VALLEY, "--allow", "malformed-xml"], "cannot be lowered"),
        (["check", VALLEY, "--root", "nowhere"], "--root: 'nowhere' is not a folder"),
        (["check", "."], "contains no VEML or XML3D source"),
        (["build", VALLEY], "--output is required"),
        (["build", VALLEY, "-o", "no/such/w.world"], "cannot write 'no/such/w.world'"),
        (["build", VALLEY, "-o", "."], "Is a directory"),
        (["build", VALLEY, "-o", "/dev/full"], "No space left"),
        (["build", ".", "-o", "w.world"], "Is a directory"),
        (["build", VALLEY, "-o", "w", "--budget", "polygons=9"], "is not bytes=SIZE, entities=N or triangles=N"),
        (["build", VALLEY, "-o", "w", "--depfile", "./w"], "a separate file"),
        (["diff", VALLEY], "two worlds, not 1"),
        (["diff", VALLEY, VALLEY, "--tolerance", "-1"], "'-1' is not a number from 0 up"),
        (["export", VALLEY, "-o", "w.gltf"], "name the output .glb"),
        (["export", VALLEY, "-o", "w.glb", "--seed", "1"], "need --ticks or --seconds"),
        (["preview", VALLEY, "-o", "w.png", "--size", "9x0"], "'0' is not a whole number from 1 to 4096"),
        (["dump", VALLEY, VALLEY], "unexpected argument"),
        (["lsp", "--source-path", "a.veml"], "do not apply to the language server"),
        (["info", "none.world"], "cannot read 'none.world'"),
    ],
)
def test_trouble_is_one_line_and_status_2(worldc, arguments, says):
    done = worldc(*arguments, status=2)
    assert done.stdout == ""
    assert re.fullmatch(f"worldc: error: .*{re.escape(says)}.*\n", done.stderr)


@pytest.mark.parametrize("command", COMMANDS)
def test_the_manual_has_every_flag(worldc, command):
    manual = "".join((PROJECT / "man" / page).read_text() for page in ("worldc.1.md", f"worldc-{command}.1.md"))
    flags = set(re.findall(r"--[a-z-]+", worldc(command, "--help").stdout))
    assert {flag for flag in flags if not re.search(f"{flag}(?![a-z-])", manual)} == set()


def test_the_installed_binary_and_schemas_work(tmp_path):
    subprocess.run(["cmake", "--install", BINARY.parent, "--prefix", tmp_path], check=True, capture_output=True)
    subprocess.run([tmp_path / "bin/worldc", "check", VALLEY], check=True)
    schema = tmp_path / "share/worldc/xsd/veml-3.0.xsd"
    subprocess.run(["xmllint", "--nonet", "--noout", "--schema", schema, *SAMPLES.glob("[fv]a*/*.veml")], check=True)
    assert (tmp_path / "share/man/man1/worldc-check.1").read_text().startswith('.\\"')
