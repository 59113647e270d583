"""Lookups that use an index, or a bounded search, give the right answers."""

import json

from conftest import entity, veml


def test_an_ordinal_picks_one_of_the_namesakes_at_each_level(worldc, write, findings):
    def world(*targets):
        pens = 3 * entity("container", 'tag="pen"', 3 * entity(attributes='tag="hen"'))
        return write("w.veml", veml(pens + "".join(entity(content=f'<sim:follow target="{target}"/>') for target in targets)))

    listing = worldc("dump", "--lines", world("pen[2]/hen[3]", "/pen[3]/hen[1]", "pen[1]", "/pen/hen[2]")).stdout
    assert [line.split(" = ")[1] for line in listing.splitlines() if ".target" in line] == ["/pen[2]/hen[3]", "/pen[3]/hen", "/pen", "/pen/hen[2]"]
    world("hen[2]", "pen[4]", "pen[0]", "pen[02]", "pen[99999999999]")
    assert findings("w.veml", status=1) == {"w.veml": "error:ambiguous-entity" + 4 * " error:unknown-entity"}


def test_every_unknown_service_is_reported_and_the_first_get_a_suggestion(worldc, write):
    services = "".join(f'<synchronizationservice id="relay{n}" address="a" session="s" type="vss"/>' for n in range(60))
    users = "".join(entity(content=f"<synchronizer>rleay{n}</synchronizer>") for n in range(60))
    write("w.veml", veml(users).replace("</title>", "</title>" + services))
    found = json.loads(worldc("check", "w.veml", "--format", "json", status=1).stdout)["diagnostics"]
    assert ["did you mean" in one["help"] for one in found] == 50 * [True] + 10 * [False]


def test_a_finding_uses_the_innermost_suppression_of_its_own_code(worldc, write):
    allow = "\n<!-- worldc: {} -->\n".format
    odd = entity(attributes='tag="e" odd="1"')
    write("w.veml", veml(allow("allow-file unknown-attribute") + allow("allow-file zero-scale") + 2 * allow("allow unknown-attribute") + odd + odd))
    found = json.loads(worldc("check", "w.veml", "--format", "json").stdout)["diagnostics"]
    assert [(one["code"], one["line"]) for one in found] == [("unused-suppression", 8), ("unused-suppression", 10)]
