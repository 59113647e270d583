import json
import os
import subprocess

import pytest
from conftest import BINARY, SAMPLES

ORCHARD = SAMPLES / "orchard/orchard.html"
TRIANGLE = '<float3 name="position">0 0 0 1 0 0 0 1 0</float3>'


def flatten(worldc, source):
    return json.loads(worldc("dump", source, "--flatten").stdout)["meshes"]


def test_the_orchard_resolves_as_the_manual_says(worldc):
    meshes = flatten(worldc, ORCHARD)
    assert [mesh["entity"] for mesh in meshes] == ["/tall"] * 3 + ["/golden"] * 2 + ["/windfall"]
    tall, golden = (mesh for mesh in meshes if mesh["name"] == "crown")
    assert (tall["material"], tall["fields"]["position"]["values"][13]) == ("leaves", 4)
    assert (golden["material"], golden["fields"]["position"]["values"][13]) == ("autumn", 2.5)
    assert golden["matrix"][12:15] == [2, 1, 0]


def test_flatten_tells_which_declaration_won(worldc):
    tall, golden = (mesh for mesh in flatten(worldc, ORCHARD) if mesh["name"] == "crown")
    page, library = str(ORCHARD), str(ORCHARD.with_name("trees.xml"))
    assert tall["fields"]["growth"]["origin"] == {"file": page, "line": 11}
    assert golden["fields"]["growth"]["origin"] == {"file": library, "line": 30}
    assert tall["materialOrigin"] == {"file": library, "line": 21}
    assert golden["materialOrigin"] == {"file": page, "line": 16}
    assert tall["transformOrigins"] == [{"file": page, "line": 9}, {"file": library, "line": 22}]


def test_a_stored_world_flattens_like_its_source(worldc):
    worldc("build", ORCHARD, "-o", "w.world")
    traced = flatten(worldc, ORCHARD)
    for mesh in traced:
        del mesh["materialOrigin"], mesh["transformOrigins"]
        for field in mesh["fields"].values():
            del field["origin"]
    assert flatten(worldc, "w.world") == traced
    assert worldc("dump", "w.world").stdout == worldc("dump", ORCHARD).stdout


def test_info_bounds_the_meshes(worldc):
    info = json.loads(worldc("info", SAMPLES / "orchard/garden.veml", "--format", "json").stdout)
    assert (info["meshes"], info["bounds"]) == (3, {"min": {"x": 9, "y": 0, "z": -1}, "max": {"x": 11, "y": 7, "z": 1}})


def test_an_xml3d_scene_runs(worldc, tmp_path):
    worldc("run", ORCHARD, "--seconds", "2", "--trace", "t.csv", "--every", "120")
    rows = [row.split(",") for row in (tmp_path / "t.csv").read_text().splitlines() if "/windfall" in row]
    assert [[float(n) for n in row[3:6]] for row in rows] == [[2, 1, 1], [2, 0, 1]]


def test_check_takes_every_scene_and_build_takes_one(worldc, write):
    write("p.html", f'<xml3d><mesh>{TRIANGLE}</mesh></xml3d><xml3d id="b"><mesh></mesh></xml3d>')
    assert "missing-position" in worldc("check", "p.html", status=1).stdout
    worldc("build", "p.html", "-o", "w.world")
    worldc("build", "p.html#b", "-o", "w.world", status=1)


def test_a_folder_check_passes_over_other_markup_and_reports_a_shared_fault_once(worldc, write):
    write("site/index.html", "<p>Hello")
    write("site/pom.xml", "<project/>")
    assert "contains no VEML or XML3D source" in worldc("check", "site", status=2).stderr
    write("site/lib.xml", '<xml3d><data id="d" src="#none"/></xml3d>')
    for name in "ab":
        write(f"site/{name}.html", '<xml3d><mesh src="lib.xml#d"></mesh></xml3d>')
    assert worldc("check", "site", status=1).stdout.endswith("1 error and 0 warnings in 3 files\n")


@pytest.mark.parametrize("padding", [0, 2000], ids=["as small as an LFS pointer", "larger"])
def test_a_shared_library_is_opened_once(write, tmp_path, padding):
    def xml3d(body):
        return f'<xml3d xmlns="http://www.xml3d.org/2009/xml3d">{body}</xml3d>'

    write("worlds/library.xml", xml3d(f'<data id="shape">{TRIANGLE}</data>' + " " * padding))
    for scene in ("a", "z", "inner/b"):
        write(f"worlds/{scene}.xml", xml3d(f'<mesh src="{"../" * scene.count("/")}library.xml#shape"/>'))
    write("worlds/inner/worldc.toml", "")
    command = ["strace", "-f", "-e", "trace=/^open", "-o", "calls", BINARY, "check", "worlds", "--root", ".", "-j4"]
    # LeakSanitizer cannot work under strace.
    environment = os.environ | {"ASAN_OPTIONS": "detect_leaks=0"}
    assert "in 4 files" in subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
    assert (tmp_path / "calls").read_text().count("library.xml") == 1


def test_a_behaviour_is_validated_in_an_element_that_is_out_of_place(worldc, write):
    page = '<xml3d><asset id="a"></asset><light><model src="#a"><sim:patrol speed="1" {}></sim:patrol></model></light></xml3d>'
    assert "has no 'route'" in worldc("check", write("bad.html", page.format("")), status=1).stdout
    worldc("run", write("good.html", page.format('route="0,0,0; 1,0,0"')), "--ticks", "1")
