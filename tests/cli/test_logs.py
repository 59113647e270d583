"""What the commands that only look at a world print."""

import re
from urllib.parse import quote

import pytest
from conftest import entity, veml

ORDERS = "::stop ##[group] ##vso[a] ##teamcity[b] \x9b2J"
OBEYED = re.compile(r"^\s*::|##\w*\[|\x9b", re.M)
LOOKS = [["dump"], ["dump", "--lines"], ["info"], ["info", "--tree"], ["extract"], ["run", "--ticks", 1, "--trace", "-"], ["preview", "--size", 8, "-o", "p.png"], ["export", "-o", "e.glb"]]


@pytest.mark.parametrize("command", [*LOOKS, ["diff", "old.veml"], ["diff", "old.veml", "--format", "markdown"]], ids=str)
def test_authored_text_is_inert(worldc, write, command):
    write("old.veml", veml())
    write("worldc.toml", "embed = true")
    write(f"{ORDERS}.js", "x" * 999)
    write("w.veml", veml(entity(attributes=f'tag="{ORDERS}"'), ORDERS).replace("</title>", f"</title><script>{quote(ORDERS)}.js</script>"))
    done = worldc(*command, "w.veml", status=int(command[0] == "diff"))
    assert done.stdout and not OBEYED.search(done.stdout + done.stderr)


def test_a_patch_is_inert_in_a_pipe_and_exact_in_a_file(worldc, write):
    write("w.veml", veml(f"<!--\n{ORDERS}\n-->" + entity("lightentity")))
    piped = worldc("fix", "--diff", "w.veml", status=1)
    assert not OBEYED.search(piped.stdout) and "redirect to a file" in piped.stderr
    patch = write("patch", "")
    with patch.open("w") as stream:
        worldc("fix", "--diff", "w.veml", stdout=stream, status=1)
    assert f"\n {ORDERS}\n" in patch.read_text()


@pytest.mark.parametrize("command", [*LOOKS, ["diff", "w.veml"]], ids=str)
def test_many_warnings_are_summed_up_and_a_project_does_not_raise_them(worldc, write, command):
    write("worldc.toml", 'target = "webverse"\nstrict = true\nlevels = {warnings = "deny", unknown-attribute = "deny"}')
    write("w.veml", veml("".join(entity(attributes=f'tag="e{n}" x{n}="1"') for n in range(7))))
    said = worldc(*command, "w.veml").stderr
    assert "7 warnings are not shown" in said and "unknown-attribute" not in said
    assert "'x6'" in worldc(*command, "w.veml", "--strict", status=2 if command[0] in ("diff", "run") else 1).stderr
    worldc("build", "w.veml", "-o", "w.world", status=1)
