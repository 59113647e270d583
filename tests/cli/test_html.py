"""worldc's own HTML parser against html5lib, on random pages."""

import json
import random

import html5lib
import pytest

OPENERS = "div p li ul dd h1 h2 span section button svg foreignObject my-panel".split()
ODDITIES = ["<br>", "<img/>", "<hr>", "</br>", "<!-- <group> -->", "<script><group></script>", "<textarea></div></textarea>", "a < b", "</>"]


def random_page(seed):
    rng = random.Random(seed)
    parts = ["<!DOCTYPE html>", rng.choice(["", "<body>", "<div>", "<p>", "<ul><li>", "<table><tr><td>", "<b>"]), "<xml3d>"]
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


@pytest.mark.parametrize("seed", range(60))
def test_groups_nest_as_html5lib_nests_them(worldc, write, seed):
    page = random_page(seed)
    write("page.html", page)
    entities = json.loads(worldc("dump", "page.html", "--allow", "swallowed-element").stdout)["entities"]
    paths = [[step for step in entity["path"].split("/") if step[1:].isdigit()] for entity in entities if entity["name"]]
    scene = html5lib.parse(page, namespaceHTMLElements=False).find(".//xml3d")
    assert {path[-1]: path[-2] if len(path) > 1 else None for path in paths} == parents_in_browser(scene), page
