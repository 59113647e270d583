"""worldc's own HTML parser against html5lib, on random pages."""

import json
import random

import html5lib
import pytest

OPENERS = "div p li ul dd h1 h2 span section button form svg foreignObject my-panel".split()
ODDITIES = ["<br>", "<img/>", "<hr>", "</br>", "<!-- <group> -->", "<script><group></script>", "<textarea></div></textarea>", "a < b", "</>", "<table></table>"]
SURROUNDINGS = ["", "<body>", "<div>", "<p>", "<ul><li>", "<table><tr><td>", "<b>", "<form>"]


def random_page(seed):
    rng = random.Random(seed)
    parts = [rng.choice(["<!DOCTYPE html>", ""]), rng.choice(SURROUNDINGS), "<xml3d>"]
    for number in range(30):
        parts.append(
            rng.choice(
                [f"<group id=g{number}>", f"<GROUP ID='g{number}'/>", "</group>", rng.choice(ODDITIES)]
                + [f"<{rng.choice(OPENERS)}>", f"</{rng.choice(OPENERS + ['td', 'body'])}>"]
            )
        )
    return "".join(parts)


def parents_in_browser(element, parent=None):
    name = element.get("id") if str(element.tag).endswith("group") else None
    found = {name: parent} if name else {}
    for child in element:
        found |= parents_in_browser(child, name or parent)
    return found


@pytest.mark.parametrize("seed", range(120))
def test_groups_nest_as_html5lib_nests_them(worldc, write, seed):
    page = random_page(seed)
    write("page.html", page)
    entities = json.loads(worldc("dump", "page.html", "--allow", "swallowed-element").stdout)["entities"]
    paths = [[step for step in entity["path"].split("/") if step[1:].isdigit()] for entity in entities if entity["name"]]
    scene = html5lib.parse(page, namespaceHTMLElements=False).find(".//xml3d")
    assert {path[-1]: path[-2] if len(path) > 1 else None for path in paths} == parents_in_browser(scene), page


MESH = '<mesh id="m"><float3 name="position">0 0 0\r\n1 0 0\r\n0 1 0</float3></mesh>'


@pytest.mark.parametrize("start", ["<form><xml3d></form>", "<p><xml3d><table></table>", "<form><xml3d><form>"])
def test_a_tag_that_leaves_the_scene_open_in_a_browser_loses_no_mesh(worldc, write, start):
    write("page.html", f"{start}{MESH}</xml3d>")
    [mesh] = json.loads(worldc("dump", "page.html", "--flatten").stdout)["meshes"]
    assert mesh["fields"]["position"]["values"] == [0, 0, 0, 1, 0, 0, 0, 1, 0]


def test_a_tag_that_closes_the_scene_early_is_pointed_out(worldc, write):
    write("page.html", f"<p><xml3d>\n<div>x</div>{MESH}</xml3d>")
    [finding] = json.loads(worldc("check", "page.html", "--format", "json").stdout)["diagnostics"]
    assert (finding["line"], finding["column"]) == (2, 1)
    assert "closes the scene" in finding["message"]
