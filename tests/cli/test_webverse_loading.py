"""What --target webverse says of models, names, sizes and places."""

import json

import pytest
from conftest import CANVAS_TRANSFORM, entity, terrain, veml
from media import TRIANGLE, glb, gltf, png

ACTIVATE = 'Entity.GetByTag("ground").SetInteractionState(InteractionState.Physical);'
WATER_NUMBERS = "deep-start deep-end distortion smoothness num-waves wave-amplitude wave-steepness wave-speed wave-length wave-scale wave-intensity"
RIGID = {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}
FILES = {
    "a.glb": glb(scene=0),
    "A.glb": glb(scene=0),
    "a b.glb": glb(scene=0),
    "more/a.glb": glb(scene=0),
    "a.vrm": glb(scene=0),
    "a.gltf": gltf(scene=0),
    "text.glb": gltf(scene=0),
    "a.mesh": "v 0 0 0",
    "shape.bin": TRIANGLE,
    "skin.png": png(),
    "no-scene.glb": glb(),
    "outside.glb": glb(scene=0, image="skin.png"),
    "webp.glb": glb(scene=0, extensionsRequired=["EXT_texture_webp"]),
    "read.glb": glb(scene=0, extensionsUsed=["EXT_texture_webp"], extensionsRequired=["KHR_texture_transform"]),
    "scaled.glb": glb(scene=0, nodes=[{"mesh": 0, "scale": [0.01, 0.01, 0.01]}]),
    "offset.glb": glb(scene=0, accessors=[RIGID | {"min": [1, 0, 0], "max": [2, 1, 1]}]),
    "morphing.glb": glb(scene=0, meshes=[{"primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}]}]}]),
    "activate.js": ACTIVATE,
    "idle.js": "start();",
}


def placed(kind, content="", position="", rotation="", scale="", size=None):
    how, last = ("scale", f"<scale {scale}/>") if size is None else ("size", f"<size {size}/>")
    transform = f'<transform xsi:type="{how}transform"><position {position}/><rotation {rotation}/>{last}</transform>'
    return f'<entity xsi:type="{kind}" tag="{kind}">{transform}{content}</entity>'


def files(url, *resources):
    return f"<mesh-name>{url}</mesh-name>" + "".join(f"<mesh-resource>{one}</mesh-resource>" for one in resources or [url])


def mesh(url, *resources, **transform):
    return placed("mesh", files(url, *resources), **transform)


def shape(kind, **transform):
    return placed(kind, "<color/>", **transform)


def character(url, **transform):
    return placed("character", files(url) + "<mesh-offset/><mesh-rotation/><label-offset/>", **transform)


def water(shallow):
    colors = "".join(f"<{name}-color>blue</{name}-color>" for name in ("deep", "specular", "scattering"))
    return entity("water", content=shallow + colors + "".join(f"<{name}>1</{name}>" for name in WATER_NUMBERS.split()))


def with_metadata(content, entities=""):
    return veml(entities).replace("</title>", "</title>" + content)


def service(address, used=True):
    user = entity(content="<synchronizer>s</synchronizer>") if used else ""
    return with_metadata(f'<synchronizationservice type="vss" id="s" address="{address}"/>', user)


def fog(color, enabled="true"):
    return veml(f'<effects><lite-fog fog-enabled="{enabled}" color="{color}"/></effects>')


def grid(rows, columns, cell="1"):
    return ";".join([",".join([cell] * columns)] * rows)


def ground(rows, columns, layers=1, texture=""):
    source = terrain(grid(rows, columns), 'type="hybrid"').replace("<diffuse-texture/>", f"<diffuse-texture>{texture}</diffuse-texture>")
    layer = source[source.index("<layer>") : source.index("<layer-masks>")]
    masks = "|".join([grid(rows - 1, columns - 1)] * layers)
    return with_metadata("<script>activate.js</script>", source.replace(layer, layer * layers).replace(">1</layer-masks>", f">{masks}</layer-masks>"))


TURNED = 'y="1" w="0"'
LABEL = f'<entity xsi:type="text" tag="t" text="Hi" font-size="9">{CANVAS_TRANSFORM}</entity>'
FLAT = terrain("0,0;0,0")

# Each source, with its findings and some words of one of them.
CASES = {
    "glb": (veml(mesh("a.glb") * 2 + mesh("a.vrm") + mesh("read.glb") + mesh("https://example.org/get.php")), "", ""),
    "gltf": (veml(mesh("a.gltf") * 2), "error:webverse-model", "only binary glTF"),
    "remote-gltf": (veml(mesh("https://example.org/a.GLTF")), "error:webverse-model", "only binary glTF"),
    "text-as-glb": (veml(mesh("text.glb")), "warning:misnamed-resource error:webverse-model", "only binary glTF"),
    "remote-fbx": (veml(mesh("https://example.org/a.fbx")), "error:webverse-model", "is not glTF"),
    "other-content": (veml(mesh("a.mesh")), "error:webverse-model", "is not glTF"),
    "no-scene": (veml(mesh("no-scene.glb")), "error:webverse-model", "no default scene"),
    "outside-image": (veml(mesh("outside.glb", "outside.glb", "skin.png")), "error:webverse-model", "'skin.png'"),
    "required-extension": (veml(mesh("webp.glb")), "error:webverse-model", "EXT_texture_webp"),
    "no-resource": (veml(placed("mesh", "<mesh-name>a.glb</mesh-name>")), "warning:default-assumed error:webverse-missing-value", "<mesh-resource>"),
    "repeated-resource": (veml(mesh("a.glb", "a.glb", "a.glb")), "error:webverse-repeated-resource", "'a.glb'"),
    "space": (veml(mesh("a b.glb", "a%20b.glb")), "error:webverse-url", "twice"),
    "character-url": (veml(character("a b.glb")), "", ""),
    "same-name": (veml(mesh("a.glb") + mesh("./a.glb") + mesh("more/a.glb") * 2), "warning:webverse-file-name", "same file name"),
    "letter-case": (veml(mesh("a.glb") + mesh("A.glb")), "warning:webverse-file-name", "letter case"),
    "query": (veml(mesh("a.glb?v=2")), "warning:webverse-file-name", "Windows"),
    "still-parent": (veml(placed("container", mesh("a.glb", position='x="3"', rotation=TURNED, scale='x="2"'))), "", ""),
    "moved-parent": (veml(placed("container", placed("light", position='y="1"'), position='x="10"')), "warning:webverse-placement", "at (0, 1, 0), not at (10, 1, 0)"),
    "turned-parent": (veml(placed("container", placed("light"), rotation=TURNED)), "warning:webverse-placement", "(0, 0, 0, 1), not (0, 1, 0, 0)"),
    "scaled-parent": (veml(placed("container", placed("light") + mesh("a.glb"), scale='x="2"')), "warning:webverse-placement", "scale (1, 1, 1), not (2, 1, 1)"),
    "all-at-once": (veml(placed("container", mesh("a.glb"), 'x="1"', TURNED, 'x="2"')), "warning:webverse-placement",
                    "not at (1, 0, 0), and gives it the rotation (0, 0, 0, 1), not (0, 1, 0, 0), and gives it the scale (1, 1, 1), not (2, 1, 1)"),
    "mirroring-parent": (veml(placed("container", mesh("a.glb"), scale='z="-1"')), "warning:webverse-placement", "not (-1, 1, 1)"),
    "sized-child": (veml(placed("container", mesh("scaled.glb", size='x="4"'), scale='x="2"')), "warning:webverse-placement warning:webverse-size",
                    "size (0.04, 0.01, 0.01), not (8, 1, 1)"),
    "sized-arch": (veml(shape("archmesh", size='x="4" y="4" z="4"')), "warning:webverse-placement warning:webverse-size", "(-0.644, -1, 8.096)"),
    "sized-parent": (veml(placed("mesh", placed("light", position='x="1"') + files("a.glb"), size='x="2" y="4" z="1"')), "", ""),
    "on-canvas": (veml(placed("canvas", LABEL, position='x="10"')), "", ""),
    "character": (veml(character("a.glb", position='z="5"')), "warning:webverse-placement", "at (0, 0, 0), not at (0, 0, 5)"),
    "arch": (veml(shape("archmesh", position='y="1"')), "warning:webverse-placement", "(-0.644, 0.5, 2.024)"),
    "right-sizes": (veml(mesh("a.glb", size='x="3"') + shape("cubemesh", size='x="3"') + mesh("scaled.glb")), "", ""),
    "node-scale": (veml(mesh("scaled.glb", size='x="3"')), "warning:webverse-size", "(0.03, 0.01, 0.01), not (3, 1, 1)"),
    "off-origin": (veml(mesh("offset.glb", size='x="3"')), "warning:webverse-size", "(1.5, 1, 1), not (3, 1, 1)"),
    "unmeasured": (veml(mesh("morphing.glb", size="")), "warning:webverse-size", "by zero"),
    "cylinder": (veml(shape("cylindermesh", size='y="3"')), "warning:webverse-size", "(0.5, 1.5, 0.5), not (1, 3, 1)"),
    "blocker": (veml(placed("waterblocker", scale='x="2"')), "warning:webverse-size", "ignores the scale"),
    "scaled-light": (veml(placed("light", scale='x="2"')), "note:webverse-ignores", "scale"),
    "hidden": (with_metadata("<script>idle.js</script>", FLAT), "warning:webverse-hidden-terrain", "'ground'"),
    "shown-inline": (with_metadata(f"<script>{ACTIVATE}</script>", FLAT), "", ""),
    "remote-script": (with_metadata("<script>https://example.org/a.js</script>", FLAT), "", ""),
    "not-resampled": (ground(33, 33), "", ""),
    "oblong-masks": (ground(3, 4), "note:webverse-differs warning:webverse-terrain-data", "2 by 3"),
    "small-masks": (ground(33, 33, layers=2), "warning:webverse-terrain-data", "corner"),
    "webp-texture": (ground(33, 33, texture="https://example.org/a.webp"), "warning:webverse-terrain-data", "a.webp"),
    "water": (veml(water("<shallow-color>red</shallow-color>")), "", ""),
    "no-water-colour": (veml(water("")), "warning:default-assumed error:webverse-missing-value", "<shallow-color>"),
    "padded-colour": (veml(water("<shallow-color> red </shallow-color>")), "note:webverse-differs", "grey"),
    "fatal-padding": (veml(water("<shallow-color> cyan </shallow-color>")), "error:webverse-color", "' cyan '"),
    "commas": (fog("color(200, 0, 16)"), "warning:bad-color error:webverse-color", "stops loading"),
    "fractions": (fog("color(0.5 0.5 0.5)"), "warning:bad-color error:webverse-color", "stops loading"),
    "one-part": (fog("color(200,0,16)"), "warning:bad-color", ""),
    "unread-colour": (fog("color(200, 0, 16)", "false"), "warning:bad-color", ""),
    "address": (service("vsss:example.org:5555"), "", ""),
    "address-scheme": (service("ws://example.org:80"), "error:webverse-synchronizer", "never finishes"),
    "unused-address": (service("example.org", used=False), "warning:webverse-synchronizer", "skips"),
    "address-port": (service("ws://example.org", used=False), "error:webverse-synchronizer", "stops loading"),
}


@pytest.fixture(autouse=True)
def named_files(write):
    for name, content in FILES.items():
        write(name, content)


def test_each_difference_is_reported_with_its_outcome_and_only_for_the_target(worldc, write):
    for name, (source, _, _) in CASES.items():
        write(f"{name}.veml", source)
    found = json.loads(worldc("check", ".", "--target", "webverse", "--format", "json", status=1).stdout)["diagnostics"]
    by_case = {name: [one for one in found if one["file"] == f"{name}.veml"] for name in CASES}
    assert {name: sorted(f"{one['severity']}:{one['code']}" for one in own) for name, own in by_case.items()} == {
        name: sorted(codes.split()) for name, (_, codes, _) in CASES.items()
    }
    assert [name for name, (_, _, words) in CASES.items() if words and not any(words in one["message"] for one in by_case[name])] == []
    assert "[webverse-" not in worldc("check", ".").stdout


@pytest.mark.parametrize(
    "name, mended",
    [
        ("no-resource", veml(mesh("a.glb"))),
        ("repeated-resource", veml(mesh("a.glb"))),
        ("space", veml(mesh("a%20b.glb"))),
        ("cylinder", veml(shape("cylindermesh", scale='y="3"'))),
        ("fatal-padding", veml(water("<shallow-color>cyan</shallow-color>"))),
        ("commas", fog("#c80010ff")),
    ],
)
def test_a_fix_writes_what_was_meant(worldc, write, name, mended):
    source = write("w.veml", CASES[name][0])
    worldc("fix", source, "--target", "webverse")
    assert source.read_text() == mended
