"""`worldc export -o site/index.veml`, read back as WebVerse reads it."""

import json
import re
import resource
import shutil
from xml.etree import ElementTree

import pytest
from conftest import CANVAS_TRANSFORM, SAMPLES, entity, terrain, veml
from geometry import Scene, apply, flat, inverse_of, matrix_of, mirrored, product
from media import TRIANGLE, Glb, glb, gltf, png
from test_look import errors_of_khronos

TYPE = "{http://www.w3.org/2001/XMLSchema-instance}type"
TURN = 'y="0.38268343236509" w="0.923879532511287"'
UNIT_BOX = [0, 0, 0, 1, 1, 1]
PLAYERS_BOXES = {
    "spheremesh": [-0.5, 0, -0.5, 0.5, 1, 0.5],
    "capsulemesh": [-0.5, -1, -0.5, 0.5, 1, 0.5],
    "planemesh": [0, 0, 0, 1, 0, 1],
    "archmesh": [-0.644, -0.5, 2.024, 0.356, 0.5, 3.024],
}


def placed(kind, tag, content="", position="", rotation="", extent="", by="scale"):
    transform = f'<transform xsi:type="{by}transform"><position {position}/><rotation {rotation}/><{by} {extent}/></transform>'
    content += "<color>white</color>" if kind.endswith("mesh") and kind != "mesh" else ""
    return f'<entity xsi:type="{kind}" tag="{tag}">{transform}{content}</entity>'


def model(url):
    return f"<mesh-name>{url}</mesh-name><mesh-resource>{url}</mesh-resource>"


def with_scripts(source, *scripts):
    return source.replace("</title>", "</title>" + "".join(f"<script>{script}</script>" for script in scripts))


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def pose_of(element):
    """WebVerse takes every transform for world coordinates."""
    transform = element.find("{*}transform")
    assert transform.get(TYPE) == "scaletransform"
    return [[float(part.get(axis)) for axis in "xyzw" if axis in part.attrib] for part in transform]


def entities_in(site):
    return {one.get("tag"): one for one in ElementTree.parse(site / "index.veml").iterfind(".//{*}entity")}


def check_terrain(element, points):
    rows = [[float(cell) for cell in row.split(",")] for row in element.get("heights").split(";")]
    length, width = float(element.get("length")), float(element.get("width"))
    side = next(n for n in (33, 65, 129, 257, 513) if n >= max(length, width))
    assert element.get("type") == "hybrid" and {len(rows), *map(len, rows)} == {side}
    for x, y, z in points:
        assert rows[round(z / width * (side - 1))][round(x / length * (side - 1))] == pytest.approx(y, abs=1e-3)


def check_geometry(worldc, source, site):
    """Gives the number of entities that draw something."""
    worldc("export", source, "-o", site.with_suffix(".glb"))
    entities = entities_in(site)
    meant = {tag: mirrored(points) for tag, points in Scene(site.with_suffix(".glb")).vertices_by_owner(entities).items() if points}
    for tag, points in meant.items():
        element, kind = entities[tag], entities[tag].get(TYPE)
        pose = pose_of(element)
        if element.find("{*}mesh-name") is not None:
            drawn = [apply(matrix_of(*pose), point) for point in mirrored(Scene(site / element.findtext("{*}mesh-name")).vertices())]
            assert flat(drawn) == pytest.approx(flat(points), abs=1e-4), tag
        elif kind == "terrain":
            check_terrain(element, [apply(inverse_of(pose[0], (0, 0, 0, 1), (1, 1, 1)), point) for point in points])
        elif kind != "water":
            axes = list(zip(*(apply(inverse_of(*pose), point) for point in points)))
            assert [*map(min, axes), *map(max, axes)] == pytest.approx(PLAYERS_BOXES.get(kind, UNIT_BOX), abs=1e-4), tag
    for parent in entities.values():
        for child in (one for one in parent.findall("{*}entity") if parent.get(TYPE) != "canvas" and one.get(TYPE) != "light"):
            # Unity keeps a child's shape only if that takes no shear.
            x, y, z, _ = zip(*product(inverse_of(*pose_of(parent)), matrix_of(*pose_of(child))))
            assert [sum(a * b for a, b in zip(*pair)) for pair in ((x, y), (y, z), (x, z))] == pytest.approx([0, 0, 0], abs=1e-6)
    return len(meant)


@pytest.fixture
def publish(worldc, tmp_path):
    """Publishes to `site`, which must then pass the check with no warning. Gives what was said."""

    def run(source, *flags):
        said = worldc("export", source, "-o", "site/index.veml", *flags).stderr
        found = json.loads(worldc("check", "site/index.veml", "--target", "webverse", "--strict", "--format", "json").stdout)
        assert [one for one in found["diagnostics"] if one["severity"] != "note"] == []
        assert "sim:" not in (tmp_path / "site/index.veml").read_text()
        return said

    return run


def test_every_entity_is_drawn_where_it_was(worldc, publish, write, tmp_path):
    write("m.glb", glb(scene=0, nodes=[{"name": "shape", "mesh": 0, "scale": [0.01, 0.01, 0.01], "translation": [3, 0, 0]}]))
    shutil.copy(SAMPLES / "orchard/trees.xml", tmp_path)
    kinds = ["cubemesh", "spheremesh", "capsulemesh", "cylindermesh", "planemesh", "torusmesh", "archmesh"]
    shapes = "".join(placed(kind, kind, position='z="2"', rotation=TURN, extent='x="2" y="3"', by="size") for kind in kinds)
    ground = terrain("0,1,2;1,2,4;0,0.5,3").replace("<position/>", '<position x="1"/>').replace(">1</layer-masks>", ">1,1;1,1</layer-masks>")
    even = shapes + placed("mesh", "sized", model("m.glb"), extent='x="4"', by="size") + placed("mesh", "tree", model("trees.xml#apple-tree")) + ground
    uneven = placed("cubemesh", "aligned", position='y="1"') + placed("cubemesh", "sheared", rotation=TURN)
    uneven += placed("mesh", "sheared-model", model("m.glb"), rotation=TURN) + placed("light", "lamp", rotation=TURN)
    uneven += placed("container", "hinge", placed("cubemesh", "door", position='x="1"'), rotation=TURN)
    stretched = placed("container", "stretched", uneven, extent='x="3"')
    source = write("w.veml", veml(placed("container", "yard", even + stretched, 'x="10"', TURN, 'x="2" y="2" z="2"')))
    said = publish(source)
    assert "'m.glb' is copied for a shear" in said
    assert re.findall("'(.*)' is detached", said) == ["/yard/stretched/hinge"]
    site = tmp_path / "site"
    assert check_geometry(worldc, source, site) == 14
    entities = entities_in(site)
    assert pose_of(entities["cubemesh"])[0] == pytest.approx([10 + 8**0.5, 0, 8**0.5])
    assert [child.get("tag") for child in entities["stretched"].findall("{*}entity")] == ["aligned", "sheared", "sheared-model", "lamp"]
    assert entities["cubemesh"] in list(entities["yard"]) and entities["hinge"] in list(entities["yard"])
    assert errors_of_khronos(*site.rglob("*.glb")) == []


@pytest.mark.parametrize("sample", ["behaviours/workshop.veml", "orchard/garden.veml", "lighthouse/lighthouse.veml"])
def test_a_sample_keeps_its_geometry_with_primitives_as_models(worldc, publish, tmp_path, sample):
    assert publish(SAMPLES / sample, "--primitives", "models") == ""
    assert check_geometry(worldc, SAMPLES / sample, tmp_path / "site") > 0


def test_all_that_is_not_placement_or_a_model_is_kept(worldc, publish):
    publish(SAMPLES / "fairground/fairground.veml")
    changes = json.loads(worldc("diff", SAMPLES / "fairground/fairground.veml", "site/index.veml", "--format", "json", status=1).stdout)["changes"]
    assert {change["change"] for change in changes} == {"modified"}
    fields = {re.split(r"[.\[]", field["field"])[0] for change in changes for field in change["fields"]}
    assert fields <= {"transform", "id", "mesh", "metadata", "heights", "layers", "type"}


def test_an_xml3d_scene_becomes_one_model(worldc, publish, tmp_path):
    publish(SAMPLES / "orchard/orchard.html")
    worldc("export", SAMPLES / "orchard/orchard.html", "-o", "whole.glb")
    (scene,) = entities_in(tmp_path / "site").values()
    assert pose_of(scene) == [[0, 0, 0], [0, 0, 0, 1], [1, 1, 1]]
    assert (tmp_path / "site" / scene.findtext("{*}mesh-name")).read_bytes() == (tmp_path / "whole.glb").read_bytes()


def test_models_are_binary_shared_and_uniquely_named(publish, write, tmp_path):
    write("w/a/Tree.gltf", gltf(image="bark.png"))
    write("w/a/shape.bin", TRIANGLE)
    write("w/a/bark.png", png())
    write("w/b/tree.glb", glb(scene=0))
    write("lib/my tree.glb", glb(scene=0, extensionsUsed=["EXT_texture_webp"], extensionsRequired=["EXT_texture_webp"]))
    write("w/chair.obj", "v 0 0 0")
    shutil.copy(SAMPLES / "orchard/trees.xml", tmp_path / "w")
    urls = ["a/Tree.gltf", "b/tree.glb?v=2", "../lib/my tree.glb", "trees.xml#tree", "trees.xml#tree", "chair.obj", "//example.org/x.glb"]
    said = publish(write("w/w.veml", veml("".join(placed("mesh", f"e{n}", model(url)) for n, url in enumerate(urls)))))
    assert "without 'EXT_texture_webp'" in said and "'chair.obj' is omitted" in said
    names = [one.findtext("{*}mesh-name") for one in entities_in(tmp_path / "site").values()]
    assert names == ["a/Tree.glb", names[1], "shared/lib/my-tree.glb", names[3], names[3], None, "https://example.org/x.glb"]
    assert re.fullmatch(r"b/tree-\w{6}.glb models/tree-\w{6}.glb", f"{names[1]} {names[3]}")
    assert set(files_in(tmp_path / "site")) == {"index.veml", *names[:5]}
    assert png() in Glb(tmp_path / "site/a/Tree.glb").binary
    assert errors_of_khronos(*(tmp_path / "site").rglob("*.glb")) == []


@pytest.mark.parametrize("baked", [False, True])
def test_scripts_and_panels_follow_the_files_that_move(worldc, publish, write, tmp_path, baked):
    write("common/sky.png", png())
    write("common/look.css", "body { background: url(sky.png) }")
    write("w/cart.gltf", gltf())
    write("w/shape.bin", TRIANGLE)
    write("w/unused.png", png())
    write("w/ui/my panel.html", '<link rel="stylesheet" href="../../common/look.css"><img src=../../common/sky.png><a href="sub/">')
    write("w/ui/sub/index.html", "")
    write("w/main.js", 'var cart = "cart.gltf";\nEnvironment.SetSkyTexture("../common/sky.png");\n')
    panel = f'<entity xsi:type="html" tag="p" url="ui/my panel.html?page=2">{CANVAS_TRANSFORM}</entity>'
    source = write("w/w.veml", with_scripts(veml(placed("canvas", "c", panel)), "main.js"))
    if baked:
        worldc("build", source, "--embed", "-o", "w.world")
        shutil.rmtree(tmp_path / "w")
    assert publish("w.world" if baked else source) == ""
    site = files_in(tmp_path / "site")
    assert set(site) == {"index.veml", "main.js", "cart.glb", "ui/my panel.html", "ui/sub/index.html", "shared/common/look.css", "shared/common/sky.png"}
    assert site["main.js"] == b'var cart = "cart.glb";\nEnvironment.SetSkyTexture("shared/common/sky.png");\n'
    assert site["ui/my panel.html"] == b'<link rel="stylesheet" href="../shared/common/look.css"><img src=../shared/common/sky.png><a href="sub/">'
    assert site["shared/common/look.css"] == b"body { background: url(sky.png) }"
    assert b'url="ui/my%20panel.html?page=2"' in site["index.veml"]


def test_a_terrain_is_shown_and_its_numbers_suit_every_locale(publish, write, tmp_path):
    ground = terrain("0,0.25;1.5,3").replace("</layer>", "</layer>" + re.search("<layer>.*</layer>", terrain(""))[0]).replace(">1</layer-m", ">1|0.5</layer-m")
    publish(write("w.veml", veml(ground)))
    element = entities_in(tmp_path / "site")["ground"]
    masks = [mask.split(";") for mask in element.findtext("{*}layer-masks").split("|")]
    assert "." not in element.get("heights") and [(len(mask), mask[0]) for mask in masks] == [(512, ",".join([one] * 512)) for one in ("1", "5e-1")]
    assert f'Entity.Get("{element.get("id")}").SetInteractionState(InteractionState.Physical);' in (tmp_path / "site/index.veml").read_text()


def test_a_terrain_that_the_player_would_resample_becomes_a_model_unless_it_must_not(worldc, publish, write, tmp_path):
    write("grass.png", png(green=200))
    peak = terrain("0,0,0,0;0,4,0,0;0,0,0,0;0,0,0,0").replace(">1</layer-m", ">1,1,1;1,1,1;1,1,1</layer-m").replace('"8"', '"2"')
    source = write("w.veml", veml(peak.replace("<diffuse-texture/>", "<diffuse-texture>grass.png</diffuse-texture>")))
    assert publish(source) == ""
    assert check_geometry(worldc, source, tmp_path / "site") == 1
    assert "baseColorTexture" in Glb(*tmp_path.glob("site/models/ground-*.glb")).json["materials"][0]["pbrMetallicRoughness"]
    assert "moves by up to" in publish(write("w.veml", with_scripts(veml(peak), 'Entity.GetByTag("ground").SetVisibility(true);')))
    assert entities_in(tmp_path / "site")["ground"].get(TYPE) == "terrain"


def test_a_script_places_a_character_and_then_gives_it_its_children(publish, write, tmp_path):
    write("m.glb", glb(scene=0))
    publish(write("w.veml", veml(placed("character", "guide", placed("light", "lamp", position='y="2"') + model("m.glb"), 'x="3"'))))
    guide, lamp = entities_in(tmp_path / "site").values()
    assert lamp not in list(guide) and pose_of(lamp)[0] == [3, 2, 0]
    setup = (tmp_path / "site/index.veml").read_text()
    assert setup.index(f'{guide.get("id")}").SetPosition(new Vector3(3, 0, 0), false)') < setup.index(f'{lamp.get("id")}").SetParent(')


def test_text_that_would_stop_the_player_is_written_so_that_it_does_not(worldc, publish, write, tmp_path):
    write("meshentity--x.js", "var a = 1;")
    label = f'<entity xsi:type="text" tag="t" text="a&#10;&lt;&quot;é" font_size="9" team="red">{CANVAS_TRANSFORM}</entity>'
    source = with_scripts(veml(placed("canvas", "meshentity", label)), "meshentity--x.js")
    source = source.replace("</metadata>", "<controlflags><jump-enabled>false</jump-enabled></controlflags></metadata>")
    assert "'@team' is omitted" in publish(write("w.veml", source.encode("utf-16")))
    assert b"meshentity" not in (tmp_path / "site/index.veml").read_bytes()
    world = json.loads(worldc("dump", "site/index.veml").stdout)
    assert world["metadata"]["controlFlags"]["jumpEnabled"] is False
    assert [(one["path"], one.get("text"), one.get("fontSize")) for one in world["entities"]][1] == ("/meshentity/t", 'a\n<"é', 9)


def test_a_fault_in_a_script_is_shown_and_stops_only_an_export_for_that_target(worldc, write, tmp_path):
    source = write("w.veml", with_scripts(veml(), "Vector3.Distance(1, 2);"))
    assert "error[unknown-member]" in worldc("export", source, "-o", "site/index.veml", "--target", "webverse", status=1).stderr
    assert not (tmp_path / "site").exists()
    assert "warning[unknown-member]" in worldc("export", source, "-o", "site/index.veml").stderr


def test_a_second_export_removes_only_its_own_stale_files(worldc, publish, write, tmp_path):
    def world(name, *models):
        return write(name, veml("".join(placed("mesh", one, model(f"m/{one}.glb")) for one in models)))

    for name in ("stale", "edited", "mine", "theirs", "kept"):
        write(f"m/{name}.glb", glb(scene=0))
    write("site/m/mine.glb", glb(scene=0))
    write("site/CNAME", "example.org")
    publish(world("w.veml", "stale", "edited", "mine", "theirs", "kept"))
    worldc("export", world("other.veml", "theirs"), "-o", "site/other.veml")
    write("site/m/edited.glb", "edited")
    assert "edited.glb' is no longer needed" in publish(world("w.veml", "kept"))
    assert set(files_in(tmp_path / "site")) == {"index.veml", "other.veml", "CNAME", "m/edited.glb", "m/mine.glb", "m/theirs.glb", "m/kept.glb"}
    worldc("export", "w.veml", "-o", "fresh/index.veml", "-j", 1)
    assert files_in(tmp_path / "fresh").items() <= files_in(tmp_path / "site").items()


def test_an_export_follows_one_that_was_cut_short_or_had_its_line_ends_changed(worldc, publish, write, tmp_path):
    source = write("w.veml", with_scripts(veml(), "a.js", "z/b.js"))
    write("a.js", "var a;\n")
    write("z/b.js", "var b;\n")
    (tmp_path / "site").mkdir()
    # It may write the small files, but not the VEML.
    large = write("large.veml", source.read_text().replace("Test", "T" * 9000))
    worldc("export", large, "-o", "site/index.veml", status=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)))
    write("site/a.js", "var a;\r\n")
    write("a.js", "var c;\n")
    publish(write("w.veml", with_scripts(veml(), "a.js")))
    assert files_in(tmp_path / "site").keys() == {"index.veml", "a.js"} and (tmp_path / "site/a.js").read_text() == "var c;\n"


def test_files_that_a_script_may_compute_are_published_or_named(worldc, publish, write, tmp_path):
    for name in ("one/m.glb", "two/m.glb", "two/n.glb"):
        write(name, glb(scene=0))
    source = write("w.veml", veml(placed("mesh", "a", model("one/m.glb")) + placed("mesh", "b", model("two/m.glb"))))
    assert "'two/m.glb' has another name in the site" in publish(source, "--embed-also", "two/*")
    assert (tmp_path / "site/two/n.glb").exists()
    assert "now the world uses it" in worldc("export", source, "-o", "site/index.veml", "--embed-also", "**/*.glb", status=2).stderr


def test_a_change_to_a_file_that_two_worlds_share_is_told(worldc, write):
    write("a.js", "var a;")
    source = write("w.veml", with_scripts(veml(terrain("0,0;0,0")), "a.js"))
    worldc("export", source, "-o", "site/one.veml")
    worldc("export", write("x.veml", source.read_text().replace('"ground"', '"other"')), "-o", "site/two.veml")
    write("a.js", "var b;")
    assert "another world in that folder uses it" in worldc("export", source, "-o", "site/one.veml").stderr


def test_a_list_of_files_cannot_make_an_export_remove_one_elsewhere(publish, write, tmp_path):
    write("lib/m.glb", glb(scene=0))
    write("m.glb", glb(scene=0))
    publish(write("w.veml", veml(placed("mesh", "e", model("m.glb")))))
    (tmp_path / "site/link").symlink_to(tmp_path / "lib")
    text = (tmp_path / "site/index.veml").read_text()
    write("site/index.veml", re.sub(r"(\w{32}) m.glb\n", r"\1 ../lib/m.glb\n\1 link/m.glb\n", text))
    publish(write("w.veml", veml()))
    assert (tmp_path / "lib/m.glb").exists()


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["-o", "w.veml"], "would overwrite a source"),
        (["-o", "site/hand-written.veml"], "would overwrite a source"),
        (["-o", "site/index.veml"], "lists it as exported"),
        (["-o", "site"], "is a folder"),
        (["-o", "new/index.veml", "--ticks", 5], "only as .glb"),
    ],
)
def test_a_refused_export_changes_nothing(worldc, write, tmp_path, arguments, message):
    write("a.glb", glb(scene=0))
    write("m.glb", glb(scene=0))
    write("site/m.glb", "mine")
    write("site/hand-written.veml", veml(entity()))
    write("w.veml", veml(placed("mesh", "a", model("a.glb")) + placed("mesh", "m", model("m.glb"))))
    before = files_in(tmp_path)
    assert message in worldc("export", "w.veml", *arguments, status=2).stderr
    assert files_in(tmp_path) == before
