from conftest import entity, veml

CUSTOM = entity(attributes='tag="e" team="red"')
ALLOW = "<!-- worldc: allow unknown-attribute -->"

CASES = {
    "one-element.veml": (veml(ALLOW + CUSTOM + CUSTOM), "warning:unknown-attribute"),
    "children.veml": (veml(ALLOW + entity("container", content=CUSTOM + CUSTOM)), ""),
    "whole-file.veml": (veml(CUSTOM + CUSTOM) + "<!--worldc: allow-file unknown-attribute (ours)-->", ""),
    "several.veml": (veml("<!-- worldc: allow invalid-id,\r\n unknown-attribute -->" + entity(attributes='tag="e" id="x" a="b"')), ""),
    "utf-16.veml": (veml(ALLOW + CUSTOM).encode("utf-16"), ""),
    "unused.veml": (veml(ALLOW + entity() + CUSTOM), "warning:unused-suppression warning:unknown-attribute"),
    "other-target.veml": (veml("<!-- worldc: allow webverse-ignores -->" + entity()), ""),
    "nothing-follows.veml": (veml(entity(content=ALLOW) + CUSTOM), "warning:bad-suppression warning:unknown-attribute"),
    "no-order.veml": (veml("<!-- worldc: ignore zero-scale -->" + entity()), "warning:bad-suppression"),
    "fatal.veml": (veml("<!-- worldc: allow unknown-type -->" + entity("lamp")), "warning:bad-suppression error:unknown-type"),
    "in-cdata.veml": (veml(CUSTOM, title="<![CDATA[<!-- worldc: allow-file unknown-attribute -->]]>"), "warning:unknown-attribute"),
    "page.html": ("<xml3d><!-- worldc: allow custom-attribute --><group a=1></group><group b=2></group></xml3d>", "warning:custom-attribute"),
}


def test_a_comment_covers_the_next_element_or_the_file(findings, write):
    for name, (source, _) in CASES.items():
        write(name, source)
    assert findings(".", status=1) == {name: codes for name, (_, codes) in CASES.items() if codes}


def test_what_is_suppressed_builds(worldc):
    worldc("build", "-", "-o", "w.world", "--strict", input=CASES["several.veml"][0])
