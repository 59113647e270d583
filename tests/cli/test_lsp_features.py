"""Completion, hover, navigation and the outline of `worldc lsp`."""

import shutil
from pathlib import Path
from urllib.parse import unquote

import pytest
from conftest import SAMPLES, TRANSFORM, entity, older, veml
from lsp_client import Refusal, edited, text_in

pytest_plugins = ["lsp_fixtures"]

UUID = "0b5a2c1e-7d3f-4a69-8c21-5e9f6d4b3a70"
OPEN_LIGHT = '<entity xsi:type="light" tag="e">' + TRANSFORM


@pytest.fixture(autouse=True)
def samples(tmp_path):
    for name in ("orchard", "lighthouse", "behaviours"):
        shutil.copytree(SAMPLES / name, tmp_path / name)


def complete(editor, name, marked):
    editor.open(name, marked.replace("|", ""))
    return {item["label"]: item for item in editor.at("completion", name, marked)}


def accept(editor, name, item):
    return edited(editor.texts[name], [item["textEdit"], *item.get("additionalTextEdits", [])])


def name_of(editor, uri):
    return str(Path(unquote(uri.removeprefix("file://"))).relative_to(editor.folder))


def text_of(editor, name):
    return editor.texts.get(name) or (editor.folder / name).read_text()


def places(editor, locations):
    """As FILE:LINE:TEXT, without the file's folder."""
    found = [(name_of(editor, location["uri"]), location["range"]) for location in locations]
    return [f"{Path(name).name}:{span['start']['line'] + 1}:{text_in(text_of(editor, name), span)}" for name, span in found]


def rename(editor, name, marked, new_name):
    """Saves the result, and gives the number of edits in each file."""
    editor.open(name, text_of(editor, name))
    changes = editor.at("rename", name, marked, newName=new_name)["changes"]
    for uri, edits in changes.items():
        (editor.folder / name_of(editor, uri)).write_text(edited(text_of(editor, name_of(editor, uri)), edits))
    editor.close(name)
    return {Path(uri).name: len(edits) for uri, edits in changes.items()}


def test_completion_in_half_typed_veml(editor):
    follower = entity("light", 'tag="guard"') + OPEN_LIGHT
    for typed, offered, withheld in [
        ("<|", "entity", "background transform"),
        ("<ent|\n" + entity(), "entity", "transform"),
        ("|", "entity", "title"),
        ("<entity |", "xsi:type tag id", "font-size"),
        ('<entity tag="a" xsi:type="text" fo|\n' + entity(), "font-size", "tag xsi:type"),
        ('<entity xsi:type="|', "light cubemesh", "primitive entity scaletransform lightentity"),
        ('<entity xsi:type="li|" tag="a">', "light", "tag"),
        ('<entity xsi:type="mesh"><transform xsi:type="|\n</entity>', "sizetransform", "light"),
        ('<entity xsi:type="mesh">' + TRANSFORM + "<|</entity>", "mesh-name sim:follow entity", "transform color"),
        ('<entity xsi:type="text" text-wrap="|"/>', "wrap no-wrap", "left"),
        ('<entity xsi:type="text" bold=\'|', "true false", ""),
        ('<entity xsi:type="cubemesh"><color>r|', "red", "entity"),
        ('<a <b =" \n<entity xsi:type="light"><transform/></|', "entity", "transform"),
        (follower + '<sim:follow target="g|', "guard", ""),
        (follower + '<sim:follow target="guard" ground="|', "terrain", "guard"),
        ('<entity xsi:type="mesh"><mesh-name>|', "orchard/ lighthouse/", "w.veml"),
        ('<entity xsi:type="mesh"><mesh-name>orchard/t|</mesh-name>', "trees.xml", "orchard/"),
        ('<entity xsi:type="mesh"><mesh-name>orchard/trees.xml#|', "tree apple-tree", "bark"),
        ("<!-- worldc: allow zero-scale, |", "missing-resource", "malformed-xml"),
    ]:
        for rest in (None, ""):
            source = veml(typed)
            labels = set(complete(editor, "w.veml", source if rest is None else source[: source.index("|") + 1]))
            assert labels >= set(offered.split()) and not labels & set(withheld.split()), typed
    assert "lightentity" in complete(editor, "w.veml", older(veml('<entity xsi:type="|')))
    assert complete(editor, "w.veml", veml("<!-- <| -->")) == {}


def test_completion_in_half_typed_xml3d(editor):
    model = '<model src="trees.xml#apple-tree"'
    for typed, offered, withheld in [
        ("<group><|", "mesh model sim:falling", "assetmesh"),
        ("<VIEW |", "fieldOfView", "fieldofview"),
        ('<mesh type="|\n<group id="g">', "triangles", ""),
        ('<mesh material="#|', "red", "moved"),
        ('<mesh transform="|"></mesh>', "#moved", "#red"),
        ('<model src="trees.xml#a|', "apple-tree", "spike"),
        (model + ' pick="trunk, |', "crown apple", ""),
        (model + '><assetmesh name="|', "crown season", ""),
        (model + '><assetmesh includes="|', "season", ""),
    ]:
        page = f'<!DOCTYPE html><p>1 < 2<br><script>"<a>"</script><xml3d><material id="red"></material><transform id="moved"></transform>{typed}'
        labels = set(complete(editor, "orchard/p.html", page))
        assert labels >= set(offered.split()) and not labels & set(withheld.split()), typed


def test_completion_of_scripts_handlers_and_scenarios(editor):
    world = (editor.folder / "lighthouse/lighthouse.veml").read_text()
    name = "lighthouse/lighthouse.veml"
    assert {"onKey", "beacon"} <= set(complete(editor, name, world.replace("onKey(?);", "on|")))
    assert "main.js" in complete(editor, name, world.replace("scripts/beacon.js", "scripts/|"))
    editor.close(name)
    assert "logbook" in complete(editor, "lighthouse/scripts/main.js", 'Entity.GetByTag("lo|')
    scenario = '<scenario xmlns="urn:worldc:sim:1"><attach to="'
    assert "torch" in complete(editor, "behaviours/workshop.scenario.xml", scenario + "|")
    assert "patrol" in complete(editor, "behaviours/workshop.scenario.xml", scenario + 'torch"><|')


def test_a_completion_is_written_so_that_it_can_be_read(start_server, write):
    editor = start_server()
    editor.initialize({"textDocument": {"completion": {"completionItem": {"snippetSupport": True}}}})
    write("R&D #1.glb", "")
    write("worldc.toml", "")
    named = veml('<entity xsi:type="mesh" tag="\U0001f600"><mesh-name>R|</mesh-name>')
    assert "<mesh-name>R&amp;D %231.glb<" in accept(editor, "w.veml", complete(editor, "w.veml", named)["R&D %231.glb"])
    assert complete(editor, "w.veml", named.replace("R|", "../|")) == {}
    assert '<entity tag="$1"' in accept(editor, "w.veml", complete(editor, "w.veml", veml("<entity t|"))["tag"])
    undeclared = veml(OPEN_LIGHT + "<sim:te|/></entity>").replace(' xmlns:sim="urn:worldc:sim:1"', "")
    editor.open("w.veml", accept(editor, "w.veml", complete(editor, "w.veml", undeclared)["sim:template"]))
    assert editor.diagnostics("w.veml") == []
    assert accept(editor, "new.veml", complete(editor, "new.veml", "<|")["veml"]).startswith('<veml xmlns="http')


def test_hover_documents_elements_attributes_and_codes(editor):
    editor.open("w.veml", veml("<!-- worldc: allow zero-scale -->" + entity("light", 'tag="a" bogus="1"', '<sim:falling speed="1"/>')))
    for marked, says in [("<rot|ation", "quaternion"), ("spe|ed", "`10`"), ('"li|ght"', "light"), ("zero-|scale", "## zero-scale")]:
        assert says in editor.at("hover", "w.veml", marked)["contents"]["value"]
    assert editor.at("hover", "w.veml", "bo|gus")["contents"]["value"].startswith("## unknown-attribute")
    assert editor.at("hover", "w.veml", "<title>Te|st") is None


def test_hover_shows_where_each_resolved_field_came_from(editor):
    def rows(name, marked):
        return [" ".join(row.split()) for row in editor.at("hover", name, marked)["contents"]["value"].splitlines()]

    page, library = "orchard/orchard.html", "orchard/trees.xml"
    editor.open(page)
    editor.open(library)
    assert {"float growth 2 orchard.html:11", "material leaves trees.xml:21"} <= set(rows(page, '<mo|del id="tall"'))
    assert {"float growth 0.5 trees.xml:30", "material autumn orchard.html:16"} <= set(rows(page, '<mo|del id="golden"'))
    assert "float growth 0 trees.xml:18" in rows(library, 'src="#tr|ee"')
    editor.open("orchard/garden.veml")
    assert "float growth 0.5 trees.xml:30" in rows("orchard/garden.veml", '<ent|ity xsi:type="mesh"')
    editor.replace(library, ">0.5<", ">0.75<")
    editor.replace(page, ' id="golden"', "")
    editor.replace(page, "</assetmesh>", '</assetmesh><sim:follow target="sun"></sim:follow><bogus></bogus>')
    assert "float growth 0.75 trees.xml:30" in rows(page, "<mo|del src")
    editor.replace(library, "</xml3d>", "<")
    assert rows(library, "<as|set id")[1].startswith("not resolved: ")


def test_definitions(editor):
    for name, marked, wanted in [
        ("orchard/orchard.html", "#apple|-tree", ["trees.xml:28:apple-tree"]),
        ("orchard/orchard.html", 'src="tre|es.xml', ["trees.xml:1:"]),
        ("orchard/orchard.html", 'view="#ga|te', ["orchard.html:24:gate"]),
        ("orchard/orchard.html", "trunk, cr|own", ["orchard.html:16:crown", "trees.xml:21:crown"]),
        ("orchard/garden.veml", "#apple|-tree", ["trees.xml:28:apple-tree"]),
        ("behaviours/gatehouse.veml", 'target="|guard', ["gatehouse.veml:22:guard"]),
        ("lighthouse/lighthouse.veml", "on|Key", ["main.js:9:onKey"]),
        ("lighthouse/lighthouse.veml", "onLogbook|Message", ["main.js:15:onLogbookMessage"]),
        ("lighthouse/scripts/main.js", '"log|book"', ["lighthouse.veml:40:logbook"]),
        ("lighthouse/scripts/main.js", '"onPennant|Loaded"', ["main.js:21:onPennantLoaded"]),
        ("lighthouse/scripts/main.js", "const n|ow", []),
    ]:
        editor.open(name)
        assert places(editor, editor.at("definition", name, marked)) == wanted, marked
        editor.close(name)


def test_a_behaviour_leads_to_the_entity_that_it_would_find(editor):
    def hand(name, content=""):
        return entity("container", f'tag="{name}"', "\n" + entity("light", 'tag="tip"') + content) + "\n"

    editor.open("w.veml", veml(hand("left") + hand("right", '<sim:dual-anchor bottom="tip" top="left/tip"/><broken')))
    for marked, wanted in [('bottom="t|ip', "w.veml:8:tip"), ("left/t|ip", "w.veml:6:tip"), ("le|ft/tip", "w.veml:5:left")]:
        assert places(editor, editor.at("definition", "w.veml", marked)) == [wanted]


def test_references_reach_closed_files_and_strings_of_code(editor):
    editor.open("lighthouse/lighthouse.veml")
    found = editor.at("references", "lighthouse/lighthouse.veml", "bea|con.toggle", context={"includeDeclaration": False})
    assert places(editor, found) == ["lighthouse.veml:34:beacon", "main.js:11:beacon", "main.js:28:beacon"]


def test_a_renamed_world_means_the_same(editor, worldc):
    def draws():
        return worldc("dump", "orchard/orchard.html", "--flatten").stdout

    before = draws()
    assert rename(editor, "orchard/trees.xml", 'id="apple|-tree', "pear") == {"garden.veml": 1, "orchard.html": 2, "trees.xml": 1}
    assert rename(editor, "orchard/orchard.html", 'name="sea|son', "time") == {"orchard.html": 1, "trees.xml": 3}
    assert rename(editor, "orchard/orchard.html", 'id="ga|te', "eye") == {"orchard.html": 2}
    assert draws() == before
    assert rename(editor, "lighthouse/lighthouse.veml", '"log|book"', "diary") == {"lighthouse.veml": 1, "main.js": 1}
    assert rename(editor, "lighthouse/scripts/main.js", "const bea|con", "light") == {"lighthouse.veml": 1, "main.js": 3}
    assert rename(editor, "behaviours/workshop.veml", 'tag="tor|ch', "tool") == {"workshop.veml": 1, "workshop.scenario.xml": 4}
    worldc("check", "orchard", "lighthouse", "--deny", "warnings")
    worldc("check", "behaviours/workshop.veml", "--scenario", "behaviours/workshop.scenario.xml")


def test_renaming_follows_each_way_of_writing_a_name(editor, write):
    script = 'const T = "a", o = {go};\nfunction go(a) { function f(go) { return go; } }\nEntity.GetByTag(T);\n'
    write("s.js", script + f"Time.SetTimeout('go(' + 1 + ')', 1); Entity.Get('{UUID.upper()}'); o.go(); // go\n")
    button = entity("button", f'tag="a" id="{UUID}" on-click-event="go(Entity.GetByTag(&quot;a&quot;))"')
    for name in ("one.veml", "two.veml"):
        write(name, veml(button).replace("</title>", "</title><script>s.js</script>"))
    write("unrelated.veml", veml(button))
    assert rename(editor, "one.veml", "g|o(", "run") == {"one.veml": 1, "two.veml": 1, "s.js": 3}
    assert "{go: run}" in text_of(editor, "s.js") and "return go;" in text_of(editor, "s.js")
    assert rename(editor, "one.veml", 'tag="|a', "b") == {"one.veml": 2, "two.veml": 2, "s.js": 1}
    assert rename(editor, "one.veml", 'id="|', UUID[::-1].replace("-", "")) == {"one.veml": 1, "two.veml": 1, "s.js": 1}

    write("s.css", "#fff { color: #fff }")
    write("p.html", '<link rel=stylesheet href=s.css><style>#fff>a{color:#fff;}</style><xml3d><data id=fff></data>' "<data compute=\"a = dataflow['#fff']\">")
    assert rename(editor, "p.html", "id=f|ff", "d") == {"p.html": 3, "s.css": 1}
    assert text_of(editor, "s.css") == "#d { color: #fff }"
    write("q.html", text_of(editor, "p.html"))
    with pytest.raises(Refusal, match="in another page"):
        rename(editor, "p.html", "id=|d", "e")


def test_a_rename_that_could_break_the_world_is_refused(editor):
    for name, marked, new_name, says in [
        ("orchard/trees.xml", 'id="ba|rk', "leaves", "already used"),
        ("orchard/trees.xml", 'id="ba|rk', 'a"b', "must be"),
        ("lighthouse/scripts/main.js", "function rec|ord", "line", "already used"),
        ("lighthouse/scripts/main.js", "function rec|ord", "JSON", "already used"),
        ("lighthouse/scripts/main.js", "function rec|ord", "class", "must be"),
        ("lighthouse/scripts/main.js", "Ent|ity", "Thing", "not defined"),
    ]:
        editor.open(name)
        with pytest.raises(Refusal, match=says):
            editor.at("rename", name, marked, newName=new_name)
    editor.replace(name, "function onKey(key) {", "function onKey(key {")
    with pytest.raises(Refusal, match="syntax error"):
        editor.at("prepareRename", name, "function rec|ord")


def test_the_outline_is_nested_or_flat_as_the_editor_wishes(editor, start_server):
    def shape(items):
        return " ".join(item["name"] + (f"({shape(item['children'])})" if item.get("children") else "") for item in items)

    flat = start_server()
    flat.initialize({})
    source = veml(entity("container", 'tag="barn"', entity("light", 'tag="lamp"', "<sim:falling/>")) + '<entity xsi:type="light" ')
    for client, wanted in [(editor, "metadata environment(barn(lamp(sim:falling)) light)"), (flat, "metadata environment barn lamp sim:falling light")]:
        client.open("w.veml", source)
        assert shape(client.at("documentSymbol", "w.veml", "|")) == wanted
