"""What `worldc lsp` reports as documents and the disk change, and the fixes that it offers."""

import json
import random
import re
import shutil

import pytest
from conftest import SAMPLES, entity, older, veml
from lsp_client import edited, position_of, text_in

pytest_plugins = ["lsp_fixtures"]

ASSET = '<xml3d><asset id="a"><assetmesh name="m"><float3 name="position">0 0 0 1 0 0 0 1 0</float3></assetmesh></asset></xml3d>'
SCENE = '<xml3d><model src="lib.xml#a"></model></xml3d>'


def mesh(url):
    return entity("mesh", content=f"<mesh-name>{url}</mesh-name><mesh-resource>{url}</mesh-resource>")


def scripted(script, entities=""):
    return veml(entities).replace("</title>", f"</title><script>{script}</script>")


def codes(editor, name):
    return [found.get("code") for found in editor.diagnostics(name)]


def wait_for_codes(editor, name, wanted):
    editor.wait_until(lambda: [found.get("code") for found in editor.published[editor.uri(name)]["diagnostics"]] == wanted)


def apply(editor, name, marked, title, **context):
    actions = editor.at("codeAction", name, marked, context={"diagnostics": []} | context)
    (action,) = [action for action in actions if action["title"].startswith(title)]
    editor.open(name, edited(editor.texts[name], action["edit"]["changes"][editor.uri(name)]))
    return editor.texts[name]


def test_findings_equal_those_of_check_under_the_same_settings(editor, worldc, write, tmp_path):
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    write("worldc.toml", 'target = "webverse"\n')
    damage = {
        "valley/valley.veml": ("grass.png", "Grass.png"),
        "lighthouse/scripts/main.js": ("SetVisibility", "SetVisibilty(1); missing"),
        "lighthouse/lighthouse.veml": ('tag="lamp"', 'tag="lump" colour="red"'),
        "orchard/trees.xml": ("0 4 1 ", "0 9 1 "),
        "orchard/orchard.html": ('pick="trunk', 'pick="trunc'),
    }
    for name, (old, new) in damage.items():
        editor.open(name)
        editor.replace(name, old, new)
    shown = {name: editor.diagnostics(name) for name in damage}
    for name, text in editor.texts.items():
        write(name, text)
    report = json.loads(worldc("check", *[name for name in damage if ".js" not in name], "--format", "json", status=1).stdout)
    for name, found in shown.items():
        starts = [(one["range"]["start"]["line"] + 1, one["range"]["start"]["character"] + 1) for one in found]
        said = [(one["code"], ["error", "warning", "note"][one["severity"] - 1], one["message"].split("\n")[0]) for one in found]
        wanted = [one for one in report["diagnostics"] if one["file"] == name]
        assert wanted, name
        assert sorted(zip(starts, said)) == sorted(
            ((one["line"], one["column"]), (one["code"], one["severity"], one["message"].replace("'orchard/", f"'{tmp_path}/orchard/")))
            for one in wanted
        )


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_positions_count_utf_16(editor, line_end, mark):
    name = "a caf\u00e9 #1.veml"
    source = veml(entity("light", 'tag="\U0001f600\u00e9\u20ac" bogus="1"')).replace("<veml ", '<veml \u00e9="\U0001f600" first="1" ')
    editor.open(name, mark + source.replace("\n", line_end))
    editor.replace(name, "bogus", "\u00fcber")
    assert [text_in(editor.texts[name], found["range"]) for found in editor.diagnostics(name)] == ["\u00e9", "first", "\u00fcber"]


def test_the_text_follows_any_series_of_edits(editor):
    chance = random.Random(1)
    head, tail = veml(entity("light", 'tag="a" bogus="1"')).split("Test")
    title = "x"
    editor.open("w.veml", head + title + tail)
    for _ in range(200):
        cuts = [at for at in range(len(title) + 1) if not (title[:at].endswith("\r") and title[at:].startswith("\n"))]
        start, end = sorted(chance.choices(cuts, k=2))
        new = "".join(chance.choices(["\r", "\n", "\r\n", "\U0001f600", "\u00e9", "0123456789"], k=chance.randrange(5))) + chance.choice("x\r")
        span = {"start": position_of(head + title, len(head) + start), "end": position_of(head + title, len(head) + end)}
        title = title[:start] + new + title[end:]
        editor.write(editor.change_message("w.veml", [{"range": span, "text": new}]))
    assert text_in(head + title + tail, editor.diagnostics("w.veml")[-1]["range"]) == "bogus"


@pytest.mark.parametrize("encoding, declared", [("utf-16", "UTF-16"), ("latin-1", "ISO-8859-1"), ("utf-8-sig", "UTF-8")])
def test_a_document_is_checked_in_the_encoding_that_it_is_saved_in(editor, write, encoding, declared):
    text = f'<?xml version="1.0" encoding="{declared}"?>' + veml(entity("light", 'tag="\u00e9\u00e9" bogus="1"'))
    write("w.veml", text.encode(encoding))
    editor.open("w.veml", text)
    assert [text_in(text, found["range"]) for found in editor.diagnostics("w.veml")] == ["bogus"]
    editor.replace("w.veml", "\u00e9", "\u20ac")
    assert [text_in(editor.texts["w.veml"], found["range"]) for found in editor.diagnostics("w.veml")] == ["bogus"]


def test_an_edit_to_a_library_updates_the_worlds_that_use_it(editor, write):
    write("lib.xml", ASSET)
    editor.open("scene.html", SCENE)
    editor.open("w.veml", veml(mesh("lib.xml#a")))
    editor.open("lib.xml")
    assert codes(editor, "scene.html") == codes(editor, "w.veml") == []
    editor.replace("lib.xml", 'id="a"', 'id="b"')
    assert codes(editor, "scene.html") == codes(editor, "w.veml") == ["unknown-reference"]
    editor.close("lib.xml")
    wait_for_codes(editor, "scene.html", [])


def test_a_world_sees_the_edits_made_to_a_library_before_it_used_it(editor):
    editor.open("scene.html", SCENE.replace("lib.xml#a", "#none"))
    editor.open("lib.xml", ASSET)
    assert codes(editor, "lib.xml") == []
    editor.replace("lib.xml", 'id="a"', 'id="b"')
    assert codes(editor, "lib.xml") == []
    editor.replace("scene.html", "#none", "lib.xml#b")
    assert codes(editor, "scene.html") == []


def test_a_script_is_checked_with_its_world_whether_that_is_open_or_not(editor, write):
    write("w.veml", scripted("js/a.js", entity("light", 'tag="lamp" on-load-event="start();"')))
    write("js/a.js", 'function start() { Entity.GetByTag("lamp"); }\n')
    editor.open("js/a.js")
    assert codes(editor, "js/a.js") == []
    editor.replace("js/a.js", "lamp", "lump")
    assert codes(editor, "js/a.js") == ["unknown-tag"]
    editor.open("w.veml")
    assert codes(editor, "js/a.js") == ["unknown-tag"]
    editor.replace("w.veml", "lamp", "lump")
    assert codes(editor, "js/a.js") == []


def test_a_script_is_checked_once_a_world_on_disk_lists_it(editor, write):
    write("w.veml", veml())
    editor.open("js/a.js", "let = = 1;")
    assert codes(editor, "js/a.js") == []
    write("w.veml", scripted("js/a.js"))
    editor.notify("workspace/didChangeWatchedFiles", {"changes": []})
    wait_for_codes(editor, "js/a.js", ["script-syntax"])


def test_a_finding_in_a_data_url_is_shown_in_its_document(editor):
    editor.open("scene.html", SCENE.replace("lib.xml#a", "data:text/xml,%3Cxml3d%3E%3Ca#a"))
    assert codes(editor, "scene.html") == ["malformed-xml"]


def test_findings_in_a_closed_file_go_when_their_world_is_closed(editor, write):
    write("a.js", "let = = 1;")
    editor.open("w.veml", scripted("a.js"))
    assert codes(editor, "a.js") == ["script-syntax"]
    editor.close("w.veml")
    wait_for_codes(editor, "a.js", [])


def test_a_scenario_is_checked_against_the_world_beside_it(editor, write):
    write("other.veml", veml(entity("light", 'tag="lamp"')))
    write("yard.veml", veml(entity("light", 'tag="cat"') + entity("light", 'tag="dog"')))
    editor.open("chase.xml", '<scenario xmlns="urn:worldc:sim:1"><attach to="dog"><follow target="cow"/></attach></scenario>')
    assert codes(editor, "chase.xml") == ["unknown-entity"]
    editor.open("yard.veml")
    assert codes(editor, "chase.xml") == ["unknown-entity"]
    editor.replace("yard.veml", "cat", "cow")
    assert codes(editor, "chase.xml") == []
    editor.replace("chase.xml", '"dog"><follow', '"bird"><follow speed="1"')
    assert codes(editor, "chase.xml") == ["bad-behaviour"]


def test_changes_on_disk_are_seen_without_a_word_from_the_editor(editor, write):
    editor.open("w.veml", veml(mesh("new/folder/lib.xml#a")))
    assert codes(editor, "w.veml") == ["missing-resource"]
    write("new/folder/lib.xml", ASSET)
    wait_for_codes(editor, "w.veml", [])


def test_settings_and_the_baseline_apply_as_they_change(editor, worldc, write):
    write("w.veml", veml(entity("light", 'tag="a" bogus="1"')))
    editor.open("w.veml")
    assert codes(editor, "w.veml") == ["unknown-attribute"]
    for settings, wanted in [("nonsense", [None]), ('exclude = ["w.*"]', []), ("", ["unknown-attribute"]), ('baseline = "b.json"', [])]:
        write("worldc.toml", settings)
        if "baseline" in settings:
            worldc("check")
        editor.notify("workspace/didChangeWatchedFiles", {"changes": []})
        wait_for_codes(editor, "w.veml", wanted)


def test_flags_apply_and_other_files_get_no_findings(start_server):
    editor = start_server("--stdio", "--deny", "warnings")
    editor.initialize()
    editor.open("w.veml", veml(entity("light", 'tag="a" bogus="1"')))
    for name, text in [("pom.xml", "<project"), ("index.html", "<p>"), ("alone.js", "let = = ;"), ("notes.md", "<veml>")]:
        editor.open(name, text)
        assert codes(editor, name) == []
    assert [found["severity"] for found in editor.diagnostics("w.veml")] == [1]


def test_a_quick_fix_mends_its_finding(editor, write):
    write("lib.xml", ASSET)
    editor.open("w.veml", veml(entity("light", 'tag="\U0001f600"') + mesh("Lib.xml#a")))
    assert "<mesh-name>lib.xml#a" in apply(editor, "w.veml", "Li|b.xml", "Fix missing-resource")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_fix_all_gives_what_the_fix_command_gives(editor, worldc, write, encoding):
    write("models/lib.xml", ASSET)
    source = older(veml(mesh("models\\Lib.xml#a") + "\r\n" + mesh(" /models/lib.xml#a"), "\U0001f600"))
    source = re.sub("<veml[^>]*>", "<veml>", source)
    file = write("w.veml", source.encode(encoding))
    editor.open("w.veml", source)
    fixed = apply(editor, "w.veml", "|<veml", "Fix all", only=["source.fixAll"])
    worldc("fix", file)
    assert source != fixed == file.read_bytes().decode(encoding)


@pytest.mark.parametrize("title, left", [("here", 1), ("in this file", 0)])
@pytest.mark.parametrize("between", ["", "\r\n\t"])
def test_allowing_a_finding_in_markup(editor, title, left, between):
    entities = [entity("light", f'tag="e" {name}="1"') for name in ("one", "two")]
    editor.open("w.veml", '<?xml version="1.0"?>\r\n' + veml(between.join(entities)))
    text = apply(editor, "w.veml", "t|wo", f"Allow unknown-attribute {title}")
    assert codes(editor, "w.veml") == ["unknown-attribute"] * left
    assert (f"<!-- worldc: allow unknown-attribute -->{between}<entity" in text) == (title == "here")


@pytest.mark.parametrize("title, left", [("here", 1), ("in this file", 0)])
@pytest.mark.parametrize("layout", ["function f() {\n  let a = [1,\n    @];\n}\n", "function f(a) { if (a) @; }\n"])
def test_allowing_a_finding_in_a_script(editor, write, title, left, layout):
    write("w.veml", scripted("a.js"))
    editor.open("a.js", layout.replace("@", 'Entity.GetByTag("one")') + 'Entity.GetByTag("two");\n')
    apply(editor, "a.js", "o|ne", f"Allow unknown-tag {title}")
    assert codes(editor, "a.js") == ["unknown-tag"] * left


def test_what_prevents_a_build_cannot_be_allowed(editor):
    editor.open("w.veml", veml(entity("nonsense")))
    assert codes(editor, "w.veml") == ["unknown-type"]
    assert editor.at("codeAction", "w.veml", "non|sense", context={"diagnostics": []}) == []
