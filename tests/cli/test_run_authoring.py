"""What a run needs settled first: references, targets, cycles and scenarios."""

import json

import pytest
from conftest import SAMPLES, entity, veml


def named(tag, content=""):
    return entity("container", f'tag="{tag}"', content)


def follower(tag, target, content=""):
    return named(tag, f'<sim:follow target="{target}"/>{content}')


def scenario(content):
    return f'<scenario xmlns="urn:worldc:sim:1">\n{content}\n</scenario>'


def only_finding(done):
    (finding,) = json.loads(done.stdout)["diagnostics"]
    return finding


BUTTON = (
    '<entity xsi:type="input" tag="field"><transform xsi:type="canvastransform"><position-percent/>'
    "<size-percent/></transform><sim:falling/></entity>"
)


@pytest.mark.parametrize(
    "entities, code, at, says",
    [
        (named("owner") + follower("dog", "ownr"), "unknown-entity", "ownr", "did you mean 'owner'?"),
        (named("a") + named("a") + follower("dog", "a"), "ambiguous-entity", 'a"/>', "'/a' or '/a[2]'"),
        (follower("dog", "tail", named("tail")), "bad-behaviour", 'tail"/>', "'/dog/tail' is inside '/dog'"),
        (follower("dog", "dog"), "bad-behaviour", 'dog"/>', "cannot follow itself"),
        (follower("dog", "t") + named("t", "<sim:template/>"), "bad-behaviour", 't"/>', "never live"),
        (named("a", '<sim:falling/><sim:falling speed="1"/>'), "bad-behaviour", "sim:falling speed", "already has"),
        (entity("canvas", content=BUTTON), "bad-behaviour", "sim:falling", "is a UI element"),
    ],
)
def test_a_fault_is_reported_once_at_its_place(worldc, write, entities, code, at, says):
    world = write("w.veml", veml(entities))
    finding = only_finding(worldc("check", world, "--format", "json", status=1))
    assert (finding["code"], finding["line"]) == (code, 5)
    assert entities[finding["column"] - 1 :].startswith(at)
    assert says in f"{finding['message']} {finding['help']}"
    worldc("run", world, "--ticks", 1, status=2)


def test_a_cycle_is_a_warning_at_its_first_entity(worldc, write):
    lines = [follower("tail", "b"), follower("a", "hook"), follower("b", "a", named("hook"))]
    world = write("w.veml", veml("\n".join(lines)))
    finding = only_finding(worldc("check", world, "--format", "json"))
    assert (finding["code"], finding["severity"], finding["line"]) == ("behaviour-cycle", "warning", 6)
    assert finding["message"] == "'/a' and '/b' depend on one another"


def test_a_scenario_gives_the_world_that_authoring_in_place_gives(worldc, write):
    write("inline.veml", veml(named("a", '<sim:lifetime seconds="9"/><sim:falling speed="2"/>') + follower("b", "a")))
    write("plain.veml", veml(named("a", '<sim:falling/><sim:lifetime seconds="9"/>') + named("b")))
    text = scenario('<attach to="b"><follow target="a">\n</follow></attach><attach to="/a"><falling speed="2"/></attach>')
    write("s.xml", "\ufeff" + text.replace("\n", "\r\n"))
    inline = worldc("build", "inline.veml", "-o", "w.world").stdout
    assert worldc("build", "plain.veml", "--scenario", "s.xml", "-o", "w.world").stdout == inline.replace("wrote", "kept")


def test_a_scenario_works_on_a_stored_world(worldc):
    source = SAMPLES / "behaviours/workshop.veml"
    flags = ["--ticks", 30, "--scenario", SAMPLES / "behaviours/workshop.scenario.xml"]
    worldc("build", source, "-o", "w.world")
    assert worldc("run", "w.world", *flags).stdout == worldc("run", source, *flags).stdout


@pytest.mark.parametrize(
    "text, line, says",
    [
        ("", 1, "not a scenario"),
        ("<scenario/>", 1, "not a scenario"),
        (scenario("<attach"), 2, ""),
        (scenario('<attach to="b"/>'), 2, "'b' does not match any entity"),
        (scenario("<attach><falling/></attach>"), 2, "has no 'to'"),
        (scenario('<attach to="a"><faling/></attach>'), 2, "did you mean <falling>?"),
        (scenario('<attach to="a"><falling speed="-1"/></attach>'), 2, "negative"),
    ],
)
def test_a_fault_in_a_scenario_points_into_it(worldc, write, text, line, says):
    write("w.veml", veml(named("a")))
    write("s.xml", text)
    finding = only_finding(worldc("check", "w.veml", "--scenario", "s.xml", "--format", "json", status=1))
    assert finding["file"] == "s.xml"
    assert finding["line"] >= line
    assert says in f"{finding['message']} {finding['help']}"
