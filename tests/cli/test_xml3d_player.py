"""Pages as xml3d.js and a browser read them."""

import base64
import json
from urllib.parse import quote

import pytest
from media import Glb

CORNERS = '<float3 name="position">0 0 0 1 0 0 0 1 0</float3>'
PHONG = '<material id="m" model="urn:xml3d:material:phong">{}</material>'
JSON_MESH = json.dumps(
    {
        "format": "xml3d-json",
        "version": "0.4.0",
        "data": {"position": {"type": "float3", "seq": [{"value": [0, 0, 0, 7, 0, 0, 0, 1, 0]}]}},
    }
)


def page(scene, head=""):
    return f"<!DOCTYPE html><html><head>{head}</head><body><xml3d>{scene}</xml3d></body></html>"


def findings(worldc, name, status=0):
    report = json.loads(worldc("check", name, "--format", "json", status=status).stdout)
    return [f"{one['severity']}:{one['code']}" for one in report["diagnostics"]]


def bounds(worldc, name):
    return json.loads(worldc("info", name, "--format", "json").stdout)["bounds"]["max"]


@pytest.mark.parametrize(
    "scene",
    [
        f'<material id="m"/><mesh material="#m">{CORNERS}</mesh>',
        f'<transform id="t"/><mesh>{CORNERS}</mesh>',
        f'<transform id="t"/><x-crate><mesh>{CORNERS}</mesh></x-crate>',
        f'<transform id="t"/><data id="d"/><defs><mesh>{CORNERS}</mesh></defs>',
        *(f"<{name}/><mesh>{CORNERS}</mesh>" for name in ("script", "style", "template", "video", "iframe")),
    ],
)
def test_a_mesh_that_something_swallows_is_an_error(worldc, write, scene):
    write("a.html", page(scene))
    assert "error:swallowed-element" in findings(worldc, "a.html", status=1)


def test_a_right_migration_changes_nothing(worldc, write):
    write(
        "old.html",
        page(
            '<shader id="m" script="urn:xml3d:shader:phong"><float name="transparency">0.3</float></shader>'
            '<lightshader id="s" script="urn:xml3d:lightshader:spot"><float name="falloffAngle">0.2</float>'
            '<float3 name="intensity">0.1 1 2</float3></lightshader>'
            f'<light shader="#s" intensity="3"></light><mesh shader="#m">{CORNERS}</mesh>'
        ),
    )
    new = page(
        PHONG.format('<float name="opacity">0.7</float>')
        + '<light model="urn:xml3d:light:spot"><float name="cutoffAngle">0.2</float>'
        + f'<float3 name="intensity">0.3 3 6</float3></light><mesh material="#m">{CORNERS}</mesh>'
    )
    write("new.html", new)
    write("half.html", new.replace('"opacity">0.7', '"transparency">0.3'))
    worldc("diff", "old.html", "new.html")
    worldc("diff", "old.html", "half.html", status=1)


@pytest.mark.parametrize(
    "stale, repaired",
    [
        (PHONG.format('<float name="transparency">0.3</float>'), '<float name="opacity">0.7</float>'),
        (PHONG.format('<float3 name="diffusecolor">1 0 0</float3>'), 'name="diffuseColor"'),
        ('<light model="urn:xml3d:light:spot"><float name="falloffAngle">1</float></light>', '"cutoffAngle"'),
        ('<shader script="urn:xml3d:shader:flat"></shader>', '<material model="urn:xml3d:material:flat"></material>'),
        ('<group shader="#paint" visible="false"></group>', '<group material="#paint" style="display: none">'),
        (
            '<view position="1 2 3" orientation="0 1 0 1.5" fieldOfView="0.5"></view>',
            '<view style="transform: translate3d(1px, 2px, 3px) rotate3d(0, 1, 0, 1.5rad)">'
            '<float name="fovVertical">0.5</float></view>',
        ),
        ('<data><texture name="t" wrapT="repeat"></texture></data>', '<texture name="t" wrap="clamp repeat">'),
        ('<view fieldOfView="0.5"id="v"></view>', '<view id="v"><float'),
        (f'<mesh type="Triangle">{CORNERS}</mesh>', 'type="triangles"'),
    ],
)
def test_fix_repairs_what_xml3d_5_ignores(worldc, write, tmp_path, stale, repaired):
    write("a.html", page('<material id="paint"></material>' + stale))
    worldc("fix", "a.html")
    assert repaired in (tmp_path / "a.html").read_text()
    assert findings(worldc, "a.html") == []


@pytest.mark.parametrize(
    "fields, expected",
    [
        ('<float3 name="difuseColor">1 0 0</float3>', ["warning:ignored-parameter"]),
        ('<float name="diffuseColor">1</float>', ["warning:ignored-parameter"]),
        ('<float3 name="diffuseColor">1 0 0</float3><float3 name="diffuseColor2">1 0 0</float3>', []),
        ('<float name="roughness">1</float><int name="useVertexColor">1</int>', []),
    ],
)
def test_only_slips_among_parameters_are_reported(worldc, write, fields, expected):
    write("a.html", page(PHONG.format(fields)))
    assert findings(worldc, "a.html") == expected
    write("own.html", page(PHONG.format(fields).replace("phong", "velvet")))
    assert findings(worldc, "own.html") == []


def test_fix_escapes_the_id_of_a_view(worldc, write, tmp_path):
    write("a.html", '<xml3d view="#Camera.001"><view id="Camera.001"></view></xml3d>')
    worldc("fix", "a.html")
    assert 'view="#Camera\\.001"' in (tmp_path / "a.html").read_text()


@pytest.mark.parametrize(
    "url",
    [
        "data:application/json;base64," + base64.b64encode(JSON_MESH.encode()).decode(),
        "data:application/json," + quote(JSON_MESH),
        "data:text/xml," + quote(f'<xml3d><data id="d">{CORNERS.replace("0 1 0 0", "0 7 0 0")}</data></xml3d>') + "#d",
    ],
)
def test_a_data_url_is_decoded(worldc, write, url):
    write("a.html", page(f'<mesh src="{url}"></mesh>'))
    assert findings(worldc, "a.html") == []
    assert bounds(worldc, "a.html")["x"] == 7


def test_positions_may_have_two_numbers(worldc, write):
    write("a.html", page('<mesh><float2 name="position">0 0 2 0 0 5</float2></mesh>'))
    assert findings(worldc, "a.html") == []
    assert bounds(worldc, "a.html") == {"x": 2, "y": 5, "z": 0}


@pytest.mark.parametrize("kind, numbers", [("float2", "0 0 2 0 0 5"), ("float4", "0 0 0 1 2 0 0 1 0 5 0 1")])
def test_positions_of_any_width_are_exported(worldc, write, tmp_path, kind, numbers):
    write("a.html", page(f'<mesh><{kind} name="position">{numbers}</{kind}></mesh>'))
    assert worldc("export", "a.html", "-o", "a.glb").stderr == ""
    model = Glb(tmp_path / "a.glb").json
    positions = model["accessors"][model["meshes"][0]["primitives"][0]["attributes"]["POSITION"]]
    assert (positions["count"], positions["max"]) == (3, [2, 5, 0])


def test_a_prototype_is_one_warning_for_itself_and_one_for_each_use(worldc, write):
    body = '<data compute="position = xflow.add(position, push)"><float3 param="true" name="push"></float3></data>'
    write("a.html", page(f'<proto id="p">{body}</proto><mesh proto="#p"></mesh>'))
    assert findings(worldc, "a.html") == ["warning:custom-element", "warning:custom-attribute"]


@pytest.mark.parametrize(
    "head, encoding",
    [
        ('<meta charset="windows-1252">', "cp1252"),
        ("<!-- <meta charset=koi8-r> --><META CHARSET=latin1>", "cp1252"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=ISO-8859-15">', "iso8859-15"),
        ('<meta name=charset-note content="charset=koi8-r"><meta content="x" charset=iso-8859-15 />', "iso8859-15"),
        ('<meta charset="utf-16">', "utf-8"),
        ('<meta charset="no-such">', "utf-8"),
        ('<meta charset="windows-1252">', "utf-8-sig"),
    ],
)
def test_meta_charset_tells_the_encoding(worldc, tmp_path, head, encoding):
    (tmp_path / "a.html").write_bytes(page('<group id="cœur-é"></group>', head).encode(encoding))
    assert "cœur-é" in worldc("info", "a.html", "--tree").stdout


def test_linked_style_sheets_apply_and_are_inputs(worldc, write, tmp_path):
    write("css/page.css", '@import "parts/scene.css"; @import url(page.css); @import "parts/paper.css" print;')
    write("css/parts/scene.css", "mesh { transform: translateX(4px) }\n#m { transform: scale(2px) }")
    write("css/parts/paper.css", "mesh { transform: none }")
    links = '<link rel="stylesheet" href="css/page.css"><link rel="stylesheet" href="https://example.com/a.css">'
    write("a.html", page(f'<mesh id="m">{CORNERS}</mesh>', links))
    assert bounds(worldc, "a.html")["x"] == 5
    report = worldc("check", "a.html", "--format", "concise").stdout
    assert "css/parts/scene.css:2:23: warning[bad-style]" in report
    assert "note[unread-style-sheet]" in report
    worldc("build", "a.html", "-o", "a.world", "--depfile", "a.d")
    assert "scene.css" in (tmp_path / "a.d").read_text()
