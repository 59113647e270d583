import json
import os
import pty
import subprocess

import pytest
from conftest import BINARY, SAMPLES, entity, veml
from media import png

WARNED = veml(entity(attributes='tag="e" team="red"'))
FAULTY = veml(entity(attributes='tag="e" id="lamp"'))


def test_every_sample_is_clean(worldc):
    assert worldc("check", SAMPLES, "--strict", "--deny", "warnings").stdout.startswith("passed: 0 errors")


def test_json_has_the_promised_keys(worldc, write):
    write("a.veml", FAULTY)
    report = json.loads(worldc("check", "a.veml", "--format", "json", status=1).stdout)
    assert report["valid"] is False
    [found] = report["diagnostics"]
    assert {"message", "help"} <= found.keys()
    assert [found[key] for key in ("code", "severity", "file", "line", "column")] == ["invalid-id", "error", "a.veml", 5, 38]


@pytest.mark.parametrize(
    "source, flags, status, verdict",
    [
        (WARNED, [], 0, "passed: 0 errors and 1 warning in 1 file"),
        (WARNED, ["--strict"], 1, "failed: 1 error and 0 warnings in 1 file"),
        (WARNED, ["--deny", "warnings"], 1, "failed: 1 error and 0 warnings in 1 file"),
        (FAULTY, ["--warn", "invalid-id"], 0, "passed: 0 errors and 1 warning in 1 file"),
        (FAULTY, ["--deny", "invalid-id", "--allow", "zero-scale,invalid-id"], 0, "passed: 0 errors and 0 warnings in 1 file"),
        (FAULTY, ["--max-findings", "0"], 1, "failed: 1 error and 0 warnings in 1 file"),
    ],
)
def test_levels_decide_the_verdict(worldc, source, flags, status, verdict):
    assert worldc("check", *flags, "-", input=source, status=status).stdout.splitlines()[-1] == verdict


def test_output_is_the_same_for_any_number_of_jobs(worldc, write):
    for n in range(40):
        write(f"worlds/{n % 3}/{n}.veml", [WARNED, FAULTY, "<veml"][n % 3])
    outputs = {worldc("check", "worlds", "worlds/0/0.veml", "-j", jobs, status=1).stdout for jobs in (1, 2, 7)}
    assert len(outputs) == 1
    assert outputs.pop().endswith("in 40 files\n")


def test_source_path_places_standard_input(worldc, write):
    write("site/a.png", png())
    source = veml().replace("<color>blue</color>", "<panorama>a.png</panorama>")
    assert "<stdin>:4:" in worldc("check", "-", input=source, status=1).stdout
    worldc("check", "-", "--source-path", "site/w.veml", input=source)


def test_an_unreadable_argument_does_not_hide_the_others(worldc, write):
    write("a.veml", FAULTY)
    done = worldc("check", "none.veml", "a.veml", status=2)
    assert done.stderr == "worldc: error: cannot read 'none.veml': No such file or directory\n"
    assert "invalid-id" in done.stdout


def test_colour_goes_to_a_terminal_only(worldc, write):
    write("a.veml", WARNED)
    assert "\x1b" not in worldc("check", "a.veml").stdout
    assert "\x1b[" in worldc("check", "a.veml", "--color", "always").stdout
    for no_color, coloured in (("", True), ("1", False)):
        reader, writer = pty.openpty()
        worldc("check", "a.veml", stdout=writer, env=os.environ | {"TERM": "xterm", "NO_COLOR": no_color})
        assert (b"\x1b[" in os.read(reader, 4096)) == coloured
        os.close(reader)
        os.close(writer)


def test_no_dtd_entity_or_schema_location_is_opened(write, tmp_path):
    secret = write("secret.xml", "<x/>")
    hostile = f'<!DOCTYPE veml SYSTEM "{secret}" [<!ENTITY e SYSTEM "{secret}">]>' + veml(title="&e;")
    write("worlds/entity.veml", hostile)
    write("worlds/schema.veml", veml(f'<o:x xmlns:o="urn:o" xsi:schemaLocation="urn:o {secret}"/>'))
    strace = ["strace", "-f", "-e", "trace=file,connect", "-o", "calls"]
    done = subprocess.run([*strace, BINARY, "check", "worlds"], cwd=tmp_path, capture_output=True, text=True)
    calls = (tmp_path / "calls").read_text()
    assert "in 2 files" in done.stdout
    assert "entity.veml" in calls
    assert "secret" not in calls and "connect(" not in calls


def test_code_that_mentions_a_script_is_no_reference(worldc, write):
    scripts = "".join(f"<script>{code}</script>" for code in ('Logging.Log("lib.js#x");', 'Logging.Log("a.js?v=2")', "// see main.js"))
    worldc("check", write("a.veml", veml().replace("</title>", "</title>" + scripts)), "--deny", "warnings")
