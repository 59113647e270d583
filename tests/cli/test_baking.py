import json
import os
import shutil
import subprocess

import pytest
from conftest import BINARY, SAMPLES, entity, veml
from media import TRIANGLE, data_url, glb, gltf, png

VALLEY = SAMPLES / "valley/valley.veml"


def model(url, tag="m"):
    return entity("mesh", f'tag="{tag}"', f"<mesh-name>{url}</mesh-name><mesh-resource>{url}</mesh-resource>")


def files_below(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_embedded_files_come_back_byte_for_byte_without_their_sources(worldc, write, tmp_path):
    files = {
        "models/a b.gltf": gltf("data/shape%201.bin", "../skin.png").encode(),
        "models/data/shape 1.bin": TRIANGLE,
        "skin.png": png(9),
    }
    for name, content in files.items():
        write(f"source/{name}", content)
    worldc("build", write("source/w.veml", veml(model("models/a b.gltf"))), "--embed", "-o", "w.world")
    shutil.rmtree(tmp_path / "source")
    listed = json.loads(worldc("extract", "w.world", "--format", "json").stdout)["files"]
    assert {item["name"]: item["bytes"] for item in listed} == {name: len(content) for name, content in files.items()}
    worldc("extract", "w.world", "-o", "out")
    assert files_below(tmp_path / "out") == files


def test_equal_content_is_stored_once(worldc, write):
    noise = os.urandom(50_000)
    scripts = "".join(f"<script>{write(name, noise).name}</script>" for name in ("a.js", "b.js"))
    write("w.veml", veml().replace("</title>", "</title>" + scripts))
    info = json.loads(worldc("info", "w.veml", "--embed", "--format", "json").stdout)
    assert info["files"] == 2 and 50_000 < info["fileBytes"] < 52_000
    assert sum(info["bytes"].values()) == info["fileBytes"]


def test_a_missing_resource_that_was_allowed_stays_a_reference(worldc, write):
    write("here.glb", glb())
    source = write("w.veml", veml(model("here.glb") + model("gone.glb")))
    worldc("build", source, "--embed", "-o", "w.world", status=1)
    worldc("build", source, "--embed", "--allow", "missing-resource", "-o", "w.world")
    world = json.loads(worldc("dump", "w.world").stdout)
    assert [file["name"] for file in world["files"]] == ["here.glb"]
    here, gone = (item["mesh"] for item in world["entities"])
    assert (here["extent"], here["triangles"]) == ({"x": 2, "y": 4, "z": 1}, 1)
    assert (gone["main"], gone["extent"]) == ("gone.glb", None)


def test_nothing_is_extracted_outside_the_folder(worldc, write, tmp_path):
    write("up.glb", glb())
    write("site/models/in.glb", glb())
    worldc("build", write("site/w.veml", veml(model("../up.glb") + model("models/in.glb"))), "--embed", "-o", "w.world")
    worldc("extract", "w.world", "-o", "a/out")
    assert set(files_below(tmp_path / "a")) == {"out/_up/up.glb", "out/models/in.glb"}

    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "b").mkdir()
    (tmp_path / "b/models").symlink_to(tmp_path / "elsewhere")
    assert "a link" in worldc("extract", "w.world", "-o", "b", status=2).stderr
    assert not files_below(tmp_path / "elsewhere") and not files_below(tmp_path / "b")


@pytest.mark.parametrize(
    "name, content, code",
    [
        ("a.glb", b"<html>404</html>", "bad-resource"),
        ("a.glb", b"", "bad-resource"),
        ("a.glb", glb()[:-4], "bad-resource"),
        ("a.glb", glb(nodes=[{"mesh": 7}]), "bad-resource"),
        ("a.glb", glb(nodes=[{"children": [0]}]), "bad-resource"),
        ("a.glb", glb(bufferViews=[{"buffer": 0, "byteLength": 8}]), "bad-resource"),
        ("a.glb", glb(asset={"version": "1.0"}), "bad-resource"),
        ("a.glb", glb(images=[{"uri": data_url(png()[:-20])}]), "bad-resource"),
        ("a.glb", png(), "bad-resource"),
        ("a.gltf", gltf()[:-9].encode(), "bad-resource"),
        ("a.gltf", gltf("short.bin").encode(), "bad-resource"),
        ("a.gltf", gltf("absent.bin").encode(), "missing-resource"),
        ("a.gltf", glb(), "misnamed-resource"),
        ("a.png", png()[:-20], "bad-resource"),
        ("a.jpg", png(), "misnamed-resource"),
        ("a.jpg", b"\xff\xd8\xff\xe0 and no more", "bad-resource"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_resource_must_be_what_it_claims(worldc, write, name, content, code):
    write(name, content)
    write("short.bin", TRIANGLE[:-1])
    done = worldc("check", write("w.veml", veml(model(name))), "--deny", "warnings", "--format", "json", status=1)
    assert [finding["code"] for finding in json.loads(done.stdout)["diagnostics"]] == [code]


@pytest.mark.parametrize("command", [["build", "-o", "w.world"], ["check"]])
@pytest.mark.parametrize(
    "source, what, heaviest",
    [
        (VALLEY, "bytes", "/ground"),
        (VALLEY, "triangles", "/ground"),
        (SAMPLES / "fairground/fairground.veml", "entities", "/prizes"),
        (SAMPLES / "orchard/orchard.html", "triangles", "tree"),
    ],
)
def test_a_budget_is_exact_and_names_the_heaviest(worldc, tmp_path, command, source, what, heaviest):
    amount = json.loads(worldc("info", source, "--format", "json").stdout)[what.replace("bytes", "fileBytes")]
    done = worldc(*command, source, "--budget", f"{what}={amount - 1}", status=1)
    assert "over-budget" in done.stdout + done.stderr and heaviest in done.stdout + done.stderr
    assert not (tmp_path / "w.world").exists()
    worldc(*command, source, "--budget", f"{what}={amount}")


def test_a_higher_level_is_smaller_and_means_the_same(worldc):
    quick, small = (json.loads(worldc("info", VALLEY, "--level", level, "--format", "json").stdout) for level in (1, 19))
    assert small["fileBytes"] < quick["fileBytes"] and small["hash"] == quick["hash"]


def test_the_tree_shows_the_hierarchy(worldc, write):
    write("w.veml", veml(entity("container", 'tag="a"', entity() + entity()) + entity(attributes='tag="b&#10;"')))
    assert worldc("info", "w.veml", "--tree").stdout.splitlines() == [
        "/",
        "├── a (container)",
        "│   ├── e (light)",
        "│   └── e[2] (light)",
        "└── b␊ (light)",
    ]


@pytest.mark.parametrize("arguments", [["build", "-o", "skin.png"], ["build", "-o", "w.world", "--depfile", "skin.png"], ["preview", "-o", "skin.png"]])
def test_no_output_overwrites_a_resource(worldc, write, arguments):
    skin = write("skin.png", png())
    write("w.veml", veml().replace("<color>blue</color>", "<panorama>skin.png</panorama>"))
    assert "would overwrite" in worldc(*arguments, "w.veml", status=2).stderr
    assert skin.read_bytes() == png()


@pytest.mark.parametrize("tool", ["make", "ninja"])
def test_a_depfile_keeps_awkward_names(write, tmp_path, tool):
    def rebuilt():
        return b"hash" in subprocess.check_output([tool], cwd=tmp_path)

    command = f"{BINARY} build w.veml --embed -o w.world --depfile w.d"
    write("Makefile", f"w.world: ; {command}\n-include w.d\n")
    write("build.ninja", f"rule bake\n  command = {command}\n  depfile = w.d\nbuild w.world: bake\n")
    sky = write("a $1#:.png", png(1))
    write("w.veml", veml().replace("<color>blue</color>", "<panorama>./a $1%23:.png</panorama>"))
    assert rebuilt() and not rebuilt()
    sky.write_bytes(png(2))
    assert rebuilt() and not rebuilt()


LIBRARY = '<xml3d xmlns="http://www.xml3d.org/2009/xml3d">{}</xml3d>'
BASE = LIBRARY.format(
    '<asset id="base"><assetmesh name="m"><float3 name="position">0 0 0 1 0 0 0 {} 0</float3>'
    '<texture name="diffuseTexture"><img src="bark.png"/></texture></assetmesh></asset>'
)


@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles"])
def test_cmake_rebuilds_a_world_when_what_it_was_made_from_changes(write, tmp_path, generator):
    def cmake(*arguments):
        return subprocess.run(["cmake", *arguments], cwd=tmp_path, check=True, stdout=subprocess.PIPE, text=True).stdout

    base = write("game/my assets/base.xml", BASE.format(1))
    bark = write("game/my assets/bark.png", png(1))
    write("game/my assets/heir.xml", LIBRARY.format('<asset id="heir" src="base.xml#base"/>'))
    write("game/wood.xml", LIBRARY.format('<model src="my%20assets/heir.xml#heir"/>'))
    write(
        "game/CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.25)\nproject(game NONE)\nfind_package(worldc REQUIRED COMPONENTS tool)\n"
        "worldc_add_world(wood SOURCE wood.xml OUTPUT worlds/wood.world EMBED BUDGET bytes=1MB entities=5)\n",
    )
    cmake("--install", BINARY.parent, "--prefix", "prefix")
    cmake("-S", "game", "-B", "build", "-G", generator, f"-DCMAKE_PREFIX_PATH={tmp_path}/prefix")
    world = tmp_path / "build/worlds/wood.world"

    assert "wrote" in cmake("--build", "build")
    assert "Baking" not in cmake("--build", "build")
    base.write_text(BASE.format(2))
    assert "wrote" in cmake("--build", "build")
    bark.write_bytes(png(2))
    assert "wrote" in cmake("--build", "build")
    written = world.stat()
    base.write_text(BASE.format("2.0"))
    assert "kept" in cmake("--build", "build")
    assert (world.stat().st_mtime_ns, world.stat().st_ino) == (written.st_mtime_ns, written.st_ino)
