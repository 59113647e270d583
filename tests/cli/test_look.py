import csv
import json
import os
import shutil
import subprocess

import pytest
from conftest import PROJECT, SAMPLES, entity, veml
from media import Glb, data_url, glb, png, png_size

SOURCES = sorted([*SAMPLES.glob("*/*.veml"), *SAMPLES.glob("*/*.html")])
VALLEY = SAMPLES / "valley/valley.veml"
NPM_FOLDER = PROJECT / "build/npm"


def errors_of_khronos(*files):
    assert (NPM_FOLDER / "node_modules/gltf-validator").exists(), "./dev test installs gltf-validator"
    environment = os.environ | {"NODE_PATH": str(NPM_FOLDER / "node_modules")}
    return json.loads(subprocess.check_output(["node", PROJECT / "tests/cli/validate_gltf.js", *files], env=environment))


def test_khronos_finds_no_error_in_any_sample_still_or_running(worldc, write, tmp_path):
    assert errors_of_khronos(write("faulty.glb", glb(nodes=[{"mesh": 7}])))
    for number, source in enumerate([*SOURCES, f"{SAMPLES}/orchard/trees.xml#tree", write("empty.veml", veml())]):
        assert worldc("export", source, "-o", f"still{number}.glb").stderr == ""
        worldc("export", source, "--ticks", 200, "-o", f"run{number}.glb")
    assert errors_of_khronos(*tmp_path.glob("still*.glb"), *tmp_path.glob("run*.glb")) == []


def test_an_export_has_hierarchy_models_and_lights_without_the_sources(worldc, tmp_path):
    copy = shutil.copytree(SAMPLES / "fairground", tmp_path / "source")
    worldc("build", copy / "fairground.veml", "--embed", "-o", "baked.world")
    worldc("build", copy / "fairground.veml", "-o", "bare.world")
    shutil.rmtree(copy)
    assert "models/tent.gltf" in worldc("export", "bare.world", "-o", "w.glb").stderr
    assert worldc("export", "baked.world", "-o", "w.glb").stderr == ""
    model = Glb(tmp_path / "w.glb")
    assert "prism" in [model.names[child] for child in model.node("prizes")["children"]]
    assert model.names.count("tent") > 1  # The entity, and the node within its model.
    assert model.json["extensions"]["KHR_lights_punctual"]["lights"]


def test_an_xml3d_export_has_its_materials_and_camera(worldc, tmp_path):
    worldc("export", SAMPLES / "orchard/orchard.html", "-o", "w.glb")
    model = Glb(tmp_path / "w.glb").json
    assert {"bark", "leaves"} <= {material.get("name") for material in model["materials"]}
    assert model["cameras"][0]["type"] == "perspective"


def test_what_cannot_be_exported_is_named(worldc, write, tmp_path):
    def mesh(image):
        return (
            '<mesh><float3 name="position">0 0 0 1 0 0 0 1 0</float3><float2 name="texcoord">0 0 1 0 0 1</float2>'
            f'<texture name="diffuseTexture"><img src="{image}"/></texture></mesh>'
        )

    parallel = '<view model="urn:xml3d:view:projective"><float4x4 name="projectionMatrix">.1 0 0 0 0 .2 0 0 0 0 -.02 0 0 0 -1 1</float4x4></view>'
    scene = mesh(data_url(png())) + mesh("https://example.com/a.png") + 2 * '<mesh compute="position = xflow.mine()"/>' + parallel
    said = worldc("export", write("s.xml", f'<xml3d xmlns="http://www.xml3d.org/2009/xml3d">{scene}</xml3d>'), "-o", "w.glb").stderr
    assert "'https://example.com/a.png' is omitted: it is remote" in said and "xflow.mine' (2 times)" in said
    model = Glb(tmp_path / "w.glb").json
    assert len(model["images"]) == 1 and model["cameras"][0]["orthographic"]["ymag"] == pytest.approx(5)
    assert errors_of_khronos(tmp_path / "w.glb") == []


def test_an_animation_follows_the_run_mirrored_into_gltfs_axes(worldc, tmp_path):
    pasture = SAMPLES / "behaviours/pasture.veml"
    run = ["--ticks", 400, "--seed", 3]
    worldc("export", pasture, *run, "-o", "w.glb")
    model = Glb(tmp_path / "w.glb")
    last = [row for row in csv.DictReader(worldc("run", pasture, *run, "--trace", "-").stdout.splitlines()) if row["tick"] == "400"]
    copies = [row for row in last if "#" in row["entity"] and row["entity"].count("/") == 1]
    assert copies
    for row in copies:
        name = row["entity"][1:]
        assert model.keys(name, "translation")[1][-1] == pytest.approx([-float(row["x"]), float(row["y"]), float(row["z"])], abs=1e-4)
        assert model.keys(name, "scale")[1][0] == (0, 0, 0)


def test_a_preview_is_the_same_picture_until_its_subject_changes(worldc, write):
    def picture(source, *flags):
        return worldc("preview", source, "--size", "64x48", "-o", "-", *flags, encoding=None).stdout

    still = picture(VALLEY)
    assert png_size(still) == (64, 48)
    assert picture(VALLEY, "-j", 1) == still
    cube = write("cube.veml", veml(entity("cubemesh", content="<color>red</color>")))
    assert len({still, picture(VALLEY, "--view", "top"), picture(VALLEY, "--seconds", 5), picture(cube), picture(write("none.veml", veml()))}) == 5
