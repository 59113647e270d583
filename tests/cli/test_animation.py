"""What an export to glTF keeps of models, and of XML3D's materials, skins and keyframes."""

import json
import struct

import pytest
from conftest import SAMPLES, entity, veml
from geometry import Scene, flat
from media import TRIANGLE, Glb, data_url, gltf, png
from test_look import errors_of_khronos

CORNERS = '<float3 name="position">0 0 0  1 0 0  0 1 0</float3>'
KEY = '<float name="key">0.25</float>'
TURNS = '<float4 name="turn" key="0">0 0 0 1</float4><float4 name="turn" key="2">0 0 0.70710678 0.70710678</float4>'
MOVER = f'<data id="mover" compute="turn = xflow.slerpSeq(turn, key); transform = xflow.createTransform({{rotation: turn}})">{TURNS}{KEY}</data>'
FRAMES = '<float3 name="position" key="0">0 0 0 1 0 0 0 1 0</float3><float3 name="position" key="2">0 0 0 1 0 0 0 5 1</float3>'
PENNANT = (SAMPLES / "orchard/pennant.xml").read_text()
SCENES = {
    "skin": PENNANT,
    "frames": f'<mesh compute="position = xflow.lerpSeq(position, key)">{FRAMES}{KEY}</mesh>',
    "group": f'{MOVER}<group transform="#mover"><mesh>{CORNERS}</mesh></group>',
    "part": f'{MOVER}<asset id="a" style="transform: scale(2)"><assetmesh transform="#mover">{CORNERS}</assetmesh></asset><model src="#a"/>',
}


def scene(content):
    return content if "<xml3d" in content else f'<xml3d xmlns="http://www.xml3d.org/2009/xml3d">{content}</xml3d>'


def drawn_at(worldc, write, content, key):
    """The vertices that the compiler gives for that key."""
    source = write("posed.xml", scene(content).replace(KEY, f'<float name="key">{key}</float>'))
    for mesh in json.loads(worldc("dump", source, "--flatten").stdout)["meshes"]:
        values, m = mesh["fields"]["position"]["values"], mesh["matrix"]
        for at in range(0, len(values), 3):
            yield from (sum(m[4 * k + row] * values[at + k] for k in range(3)) + m[12 + row] for row in range(3))


@pytest.mark.parametrize("name", SCENES)
def test_an_animation_has_the_poses_that_xflow_gives_at_and_between_its_keys(worldc, write, tmp_path, name):
    assert worldc("export", write("s.xml", scene(SCENES[name])), "-o", "s.glb").stderr == ""
    assert errors_of_khronos(tmp_path / "s.glb") == []
    assert ("skins" in Glb(tmp_path / "s.glb").json) == (name == "skin")
    poses = {seconds: flat(Scene(tmp_path / "s.glb", seconds).vertices()) for seconds in (None, 0.7, 2)}
    assert poses[0.7] != pytest.approx(poses[None], abs=0.01)
    for seconds, pose in poses.items():
        assert pose == pytest.approx(list(drawn_at(worldc, write, SCENES[name], seconds or 0.25)), abs=1e-4)


def test_a_skin_that_gltf_cannot_hold_becomes_frames(worldc, write, tmp_path):
    heavy = PENNANT.replace("0.5 0.5 0 0", "0.5 0.9 0 0")
    assert "a skin is applied to its vertices" in worldc("export", write("s.xml", heavy), "-o", "s.glb").stderr
    assert flat(Scene(tmp_path / "s.glb", 1).vertices()) == pytest.approx(list(drawn_at(worldc, write, heavy, 1)), abs=1e-4)
    assert errors_of_khronos(tmp_path / "s.glb") == []


def test_keyframes_that_are_not_kept_are_named(worldc, write):
    colours = FRAMES.replace("position", "color")
    source = write("s.xml", scene(f'<mesh compute="color = xflow.lerpSeq(color, key)">{CORNERS}{colours}{KEY}</mesh>'))
    assert "the keyframes of 'color' are omitted" in worldc("export", source, "-o", "s.glb").stderr
    worldc("build", SAMPLES / "orchard/pennant.xml", "-o", "s.world")
    assert "export its source" in worldc("export", "s.world", "-o", "s.glb").stderr


def test_a_material_keeps_each_of_its_maps(worldc, write, tmp_path):
    names = ["diffuseTexture", "emissiveTexture", "specularTexture", "normalTexture", "dirtTexture"]
    maps = "".join(f'<texture name="{name}"><img src="{data_url(png(red))}"/></texture>' for red, name in enumerate(names))
    colours = '<float3 name="specularColor">1 1 1</float3><float3 name="emissiveColor">1 1 1</float3>'
    source = write("s.xml", scene(f'<mesh>{CORNERS}<float2 name="texcoord">0 0 1 0 0 1</float2>{colours}{maps}</mesh>'))
    assert "'dirtTexture' is omitted" in worldc("export", source, "-o", "s.glb").stderr
    model = Glb(tmp_path / "s.glb")
    (material,) = model.json["materials"]
    specular = material["extensions"]["KHR_materials_specular"]["specularColorTexture"]
    for red, use in enumerate([material["pbrMetallicRoughness"]["baseColorTexture"], material["emissiveTexture"], specular, material["normalTexture"]]):
        view = model.json["bufferViews"][model.json["images"][model.json["textures"][use["index"]]["source"]]["bufferView"]]
        assert model.binary[view["byteOffset"] :][: view["byteLength"]] == png(red)
    assert errors_of_khronos(tmp_path / "s.glb") == []


def write_rich_model(write, name, **changes):
    content = TRIANGLE + struct.pack("<8f", 0, 1, 0, 0, 0, 0, 7, 0)
    write("rich.bin", content)
    model = json.loads(gltf(buffer="rich.bin"))
    model["buffers"][0]["byteLength"] = len(content)
    model["bufferViews"] += [{"buffer": 0, "byteOffset": 36, "byteLength": 8}, {"buffer": 0, "byteOffset": 44, "byteLength": 24}]
    times = {"bufferView": 1, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [1]}
    model["accessors"] += [times, {"bufferView": 2, "componentType": 5126, "count": 2, "type": "VEC3"}]
    model["meshes"][0]["primitives"][0] |= {"material": 0, "extensions": {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}}}
    model["nodes"][0] |= {"camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}}
    pointer = {"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": "/materials/1/emissiveFactor"}}}
    channels = [{"sampler": 0, "target": {"node": 0, "path": "translation"}}, {"sampler": 0, "target": pointer}]
    model |= {
        "asset": {"version": "2.0", "copyright": f"The makers of {name}"},
        "materials": [{"name": f"{name} plain"}, {"name": f"{name} red"}],
        "cameras": [{"name": name, "type": "perspective", "perspective": {"yfov": 1, "znear": 1}}],
        "animations": [{"name": name, "samplers": [{"input": 1, "output": 2}], "channels": channels}],
        "extensionsUsed": ["KHR_lights_punctual", "KHR_materials_variants", "KHR_animation_pointer", "EXT_elsewhere"],
        "extensions": {
            "KHR_lights_punctual": {"lights": [{"name": name, "type": "point"}]},
            "KHR_materials_variants": {"variants": [{"name": name}]},
            "EXT_elsewhere": {},
        },
    }
    write(f"{name}.gltf", json.dumps(model | changes))


def world_of(*names):
    return veml(entity() + "".join(entity("mesh", f'tag="{name}"', f"<mesh-name>{name}.gltf</mesh-name><mesh-resource/>") for name in names))


def test_each_copy_of_a_model_keeps_its_animations_lights_cameras_and_variants(worldc, write, tmp_path):
    for name in "ab":
        write_rich_model(write, name)
    said = worldc("export", write("w.veml", world_of(*"abb")), "-o", "w.glb").stderr
    assert said.splitlines() == [f"worldc: warning: the model of '{name}' is shown without its extension 'EXT_elsewhere'" for name in "ab"]
    assert errors_of_khronos(tmp_path / "w.glb") == []
    root = Glb(tmp_path / "w.glb").json
    copies = [index for index, node in enumerate(root["nodes"]) if node["name"] == "shape"]
    for name, node in zip("abb", (root["nodes"][index] for index in copies), strict=True):
        mapping = root["meshes"][node["mesh"]]["primitives"][0]["extensions"]["KHR_materials_variants"]["mappings"][0]
        assert root["cameras"][node["camera"]]["name"] == name
        assert root["extensions"]["KHR_lights_punctual"]["lights"][node["extensions"]["KHR_lights_punctual"]["light"]]["name"] == name
        assert root["extensions"]["KHR_materials_variants"]["variants"][mapping["variants"][0]]["name"] == name
        assert root["materials"][mapping["material"]]["name"] == f"{name} red"
    pointed, *moved = (channel["target"] for channel in root["animations"][1]["channels"])
    assert [target["node"] for target in moved] == copies[1:]
    assert pointed["extensions"]["KHR_animation_pointer"]["pointer"] == "/materials/3/emissiveFactor"
    assert root["asset"]["copyright"] == "The makers of a\nThe makers of b"


def test_a_faulty_animation_or_camera_is_left_out_with_a_warning(worldc, write, tmp_path):
    write_rich_model(write, "a", cameras=[], animations=[{"samplers": [{"input": 9, "output": 2}], "channels": []}])
    said = worldc("export", write("w.veml", world_of("a")), "-o", "w.glb").stderr
    assert "a faulty animation" in said and "its cameras" in said
    assert errors_of_khronos(tmp_path / "w.glb") == []
