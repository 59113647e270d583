"""The files that scripts and panels load."""

import json
import subprocess

import pytest

from conftest import BINARY, PROJECT, SAMPLES
from test_scripts import on_canvas, scripted

PICTURE = (SAMPLES / "lighthouse/pictures/pennant.png").read_bytes()
SKY = "function sky(name) {\n  Environment.SetSkyTexture('skies/' + name);\n  Environment.SetSkyTexture(name);\n}"


@pytest.fixture
def embedded(worldc):
    def build(*flags, source="world.veml"):
        worldc("build", source, "-o", "out.world", *flags)
        return [line.split(None, 1)[1].split(" -> ")[0] for line in worldc("extract", "out.world").stdout.splitlines()]

    return build


def test_the_files_in_literals_are_embedded_counted_and_compared(worldc, write, embedded, tmp_path):
    for name in ("sky.png", "lib.png", "json.png", "logged.png", "skin.png"):
        write(name, PICTURE)
    write("oak.gltf", json.dumps({"asset": {"version": "2.0"}, "images": [{"uri": "skin.png"}]}))
    write("js/main.js", """function show(file) {}
        Environment.SetSkyTexture("./sky" + ".png"); show("lib.png"); show("oak.gltf"); show("absent.png");
        ImageEntity.Create('{"imageFile": "json.png"}'); Logging.Log("logged.png");""")
    write("world.veml", scripted("js/main.js"))
    assert embedded("--embed") == ["js/main.js", "json.png", "lib.png", "oak.gltf", "skin.png", "sky.png"]
    worldc("diff", "world.veml", "out.world")
    size = (tmp_path / "out.world").stat().st_size
    assert "lib.png" in worldc("build", "world.veml", "-o", "out.world", "--depfile", "-").stdout
    assert "over-budget" in worldc("check", "world.veml", "--embed", "--budget", f"bytes={size - 1}", status=1).stdout


def test_a_panel_brings_all_that_its_browser_loads(write, embedded, findings):
    write("ui/page.html", """<LINK REL=stylesheet HREF="css/a.css?v=2"><img src="my%20logo.png" srcset="big.png 2x">
        <p style="background: url('dot.png')"><a href="next.html#top">on</a><A href="nowhere.html" :src="bound">off</A>
        <script type=module src="js/app.js"></script><img src="https://example.org/a.png"><img src="gone.png">""")
    write("ui/css/a.css", '@import "b.css"; /* url(unused.png) */')
    write("ui/css/b.css", "@import url(a.css); body { background: url(../../paper.png), url(data:image/png;base64,AA) }")
    write("ui/next.html", '<iframe src="page.html"></iframe>')
    write("ui/js/app.js", 'import "./chunk.js"; document.title = fetch("texts.json");')
    for name in ("ui/my logo.png", "ui/big.png", "ui/dot.png", "paper.png", "ui/css/unused.png", "ui/js/chunk.js", "ui/texts.json"):
        write(name, "")
    write("world.veml", scripted(entities=on_canvas("html", 'url="ui/page.html"')))
    assert embedded("--embed") == ["paper.png"] + [
        f"ui/{name}" for name in "big.png,css/a.css,css/b.css,dot.png,js/app.js,js/chunk.js,my logo.png,next.html,page.html,texts.json".split(",")
    ]
    assert findings("world.veml", status=0) == {"ui/page.html": "warning:missing-resource"}


def test_a_computed_name_is_mentioned_once_until_patterns_supply_it(write, embedded, findings):
    write("site/world.veml", scripted("main.js"))
    write("site/main.js", SKY)
    for name in ("site/skies/day 100%.png", "site/skies/old/night.png", "shared/moon.png"):
        write(name, PICTURE)
    assert findings("site", status=0) == {}
    assert findings("site", "--embed", status=0) == {"site/main.js": "warning:computed-resource"}
    for pattern in ("skies/*.png", "site/skies/*.png"):
        assert embedded("--embed-also", pattern, source="site/world.veml") == ["main.js", "skies/day 100%.png"]
    assert findings("site", "--embed-also", "*.jpg", status=1) == {"site/world.veml": "error:missing-resource"}
    write("worldc.toml", 'embed = true\nembed-also = ["shared/", "night.png"]')
    assert findings("site", status=0) == {}
    assert embedded(source="site/world.veml") == ["../shared/moon.png", "main.js", "skies/old/night.png"]


def test_no_script_panel_or_pattern_reaches_outside_the_root(write, embedded, findings):
    write("secret.png", PICTURE)
    write("site/worldc.toml", "")
    write("site/page.html", '<img src="../secret.png">')
    write("site/world.veml", scripted("Environment.SetSkyTexture('../secret.png')", entities=on_canvas("html", 'url="page.html"')))
    assert embedded("--embed", source="site/world.veml") == ["page.html"]
    assert findings("site", "--embed-also", "../*.png", status=1) == {
        "site/page.html": "warning:outside-root",
        "site/world.veml": "error:outside-root warning:outside-root",
    }


def test_typescript_accepts_the_declarations_and_finds_a_wrong_call(write):
    compiler = ["node", PROJECT / "build/npm/node_modules/typescript/bin/tsc", "--noEmit", "--allowJs", "--checkJs", "--lib", "es2023"]
    script = write("main.js", 'Entity.GetByTag("sign").SetText("a");\nLogging.Log("a", Logging.Type.Error);\nnew Color(1, 0, 0);')
    done = subprocess.run([*compiler, BINARY.parent / "world-api.d.ts", script], capture_output=True, text=True, cwd=script.parent)
    assert done.stdout == "main.js(3,1): error TS2554: Expected 4 arguments, but got 3.\n"
