"""Diffs of git revisions, with their lines, turns and pictures, and the preview's cameras."""

import hashlib
import json
import os
import re
import shutil
import subprocess

import pytest
import yaml
from conftest import PROJECT, SAMPLES, entity, terrain, veml, write_archive
from media import glb, pixels_of

TURNED = '<rotation y="-0.70710678" w="0.70710678"/>'
RED, GREEN, ORANGE = (0xE5, 0x17, 0x2F), (0x00, 0xB3, 0x41), (0xFF, 0x8C, 0x00)


def cube(tag, x=0, colour="white"):
    return entity("cubemesh", f'tag="{tag}"', f"<color>{colour}</color>").replace("<position/>", f'<position x="{x}"/>') + "\n"


def mesh(url):
    return entity("mesh", content=f"<mesh-name>{url}</mesh-name><mesh-resource/>")


@pytest.fixture
def git(tmp_path):
    def run(*arguments, cwd=tmp_path):
        settings = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "protocol.file.allow=always"]
        return subprocess.check_output(["git", *settings, *arguments], cwd=cwd, text=True, stderr=subprocess.STDOUT)

    def commit(cwd=tmp_path):
        run("add", "--all", cwd=cwd)
        run("commit", "-qm", "Change", cwd=cwd)

    run("init", "-qb", "main")
    run.commit = commit
    return run


@pytest.fixture
def revisions(worldc):
    def diff(*arguments, status=1, **options):
        report = json.loads(worldc("diff", "--format", "json", "--rev", *arguments, status=status, **options).stdout)
        return {world["path"]: world["change"] for world in report["worlds"]}, report["changes"]

    return diff


def test_a_folder_reports_each_world_that_changed_came_or_went(git, revisions, write, tmp_path):
    shutil.copytree(SAMPLES / "orchard", tmp_path / "w", ignore=shutil.ignore_patterns("*.html", "pennant.xml"))
    for name in ("same", "gone/old", "my café"):
        write(f"w/{name}.veml", veml(cube("a")))
    write("w/draft.veml", "<veml>")
    write("w/page.html", "<p>No scene</p>")
    git.commit()
    library = (tmp_path / "w/trees.xml").read_text()
    write("w/trees.xml", library.replace('"growth">0.5', '"growth">1.5'))
    write("w/same.veml", "<!-- Only a comment. -->" + veml(cube("a")))
    write("w/my café.veml", veml(cube("a", 2)))
    write("w/new.veml", veml())
    write("w/page.html", "<p>Still none</p>")
    shutil.rmtree(tmp_path / "w/gone")
    expected = {"garden.veml": "modified", "trees.xml": "modified", "my café.veml": "modified", "new.veml": "added", "gone/old.veml": "removed"}
    state = git("status", "--porcelain")
    assert revisions("HEAD", cwd=tmp_path / "w")[0] == expected
    assert git("status", "--porcelain") == state
    git.commit()
    shutil.rmtree(tmp_path / "w")
    assert revisions("HEAD~1..HEAD", "w")[0] == {f"w/{path}": change for path, change in expected.items()}
    assert revisions("HEAD..", "w", status=0) == ({}, [])


def test_each_version_has_its_own_models_through_links_submodules_and_lfs(git, revisions, write, tmp_path):
    def save(size):
        content = glb(scene=0, nodes=[{"mesh": 0, "scale": [size, 1, 1]}])
        digest = hashlib.sha256(content).hexdigest()
        write(f".git/lfs/objects/{digest[:2]}/{digest[2:4]}/{digest}", content)
        write("large.glb", f"version https://git-lfs.github.com/spec/v1\noid sha256:{digest}\nsize {len(content)}\n")
        write("real/m.glb", content)
        write("module/m.glb", content)
        git.commit(cwd=tmp_path / "module")
        git.commit()

    git("init", "-q", "module")
    (tmp_path / "link").symlink_to("real")
    write("w.veml", veml(mesh("link/m.glb") + mesh("module/m.glb") + mesh("large.glb")))
    save(1)
    save(2)
    changes = revisions("HEAD~..HEAD", "w.veml")[1]
    assert [(change["path"], change["instances"]) for change in changes] == [("large.glb", ["/e[3]"]), ("link/m.glb", ["/e"]), ("module/m.glb", ["/e[2]"])]
    assert all({"field": "extent", "old": [2, 4, 1], "new": [4, 4, 1]} in change["fields"] for change in changes)


def test_a_clean_tree_has_no_changes_whatever_git_converts_or_ignores(git, revisions, write):
    write(".gitattributes", "*.js text eol=crlf")
    write(".gitignore", "site/")
    write("a.js", "var a;\r\nvar b;\r\n")
    write("w.veml", veml().replace("</title>", "</title><script>a.js</script>"))
    git.commit()
    write("site/index.veml", veml())
    assert revisions("HEAD", status=0) == ({}, [])


def test_three_dots_leave_out_what_the_base_has_gained(git, revisions, write):
    write("a.veml", veml())
    git.commit()
    git("branch", "topic")
    write("b.veml", veml())
    git.commit()
    git("switch", "-q", "topic")
    write("c.veml", veml())
    git.commit()
    assert revisions("main..topic")[0] == {"b.veml": "removed", "c.veml": "added"}
    assert revisions("main...topic")[0] == {"c.veml": "added"}


def test_a_revision_cannot_reach_outside_the_root(git, worldc, write, tmp_path_factory, tmp_path):
    secret = tmp_path_factory.mktemp("outside") / "m.glb"
    secret.write_bytes(glb())
    (tmp_path / "m.glb").symlink_to(secret)
    write("w.veml", veml(mesh("m.glb")))
    git.commit()
    write("w.veml", veml())
    done = worldc("diff", "--rev", "HEAD", status=2)
    assert "error[outside-root]" in done.stderr and "not compared" in done.stdout


@pytest.mark.parametrize(
    "arguments, message",
    [(["nope"], "knows no revision 'nope'"), (["HEAD..--all"], "knows no revision"), (["HEAD", "x.veml"], "in neither"), (["HEAD", ".", ".."], "outside")],
)
def test_a_wrong_revision_or_path_is_named(git, worldc, write, arguments, message):
    write("w.veml", veml())
    git.commit()
    assert message in worldc("diff", "--rev", *arguments, status=2).stderr


def test_the_manuals_recipe_posts_the_report_and_the_picture(git, write, tmp_path, tmp_path_factory):
    runner = tmp_path_factory.mktemp("runner")
    write("w.veml", veml(cube("a")))
    git.commit()
    git("clone", "-q", "--bare", ".", runner / "origin")
    git("remote", "add", "origin", runner / "origin")
    git("fetch", "-q")
    write("w.veml", veml(cube("a", 2)))
    git.commit()
    write_archive(tmp_path / "tools/worldc.tar.gz")
    write("stubs/gh", '#!/bin/sh\ncp "$5" "posted-on-$3"').chmod(0o755)
    recipe = re.search(r"## Changes on a pull request.*?```yaml(.*?)```", (PROJECT / "man/worldc-ci.7.md").read_text(), re.DOTALL)[1]
    settings = {"RUNNER_TEMP": str(runner), "BASE": "origin/main", "NUMBER": "7", "PATH": f"{tmp_path}/stubs:{os.environ['PATH']}"}
    subprocess.run(["bash", "-ec", yaml.safe_load(recipe)["jobs"]["review"]["steps"][1]["run"]], cwd=tmp_path, env=os.environ | settings, check=True)
    comment = (tmp_path / "posted-on-7").read_text()
    assert "**modified** `/a`" in comment
    assert git("ls-tree", "--name-only", re.search(r"/raw/(\w+)/", comment)[1], cwd=runner / "origin") == "changes.png\n"


def test_a_change_has_its_line_and_a_turn_its_degrees(worldc, write):
    write("old.veml", veml(cube("gone") + cube("door", 5)).replace("white", "red", 1))
    write("new.veml", veml("\n\n" + cube("door", 5).replace("<rotation/>", TURNED)))
    assert worldc("diff", "old.veml", "new.veml", status=1).stdout.splitlines()[:3] == [
        "removed  /gone: cubemesh at old.veml:5",
        "modified /door at new.veml:7",
        "    transform.rotation: 0 degrees -> 90 degrees about -Y (a turn of 90 degrees)",
    ]


def test_an_edit_to_a_shared_material_has_its_line_in_the_library(worldc, write, tmp_path):
    for side in ("old", "new"):
        shutil.copytree(SAMPLES / "orchard", tmp_path / side)
    lines = (tmp_path / "new/trees.xml").read_text().split("\n")
    at = next(n for n, line in enumerate(lines) if 'id="bark"' in line)
    lines[at] = lines[at].replace(">", '><float name="opacity">0.5</float>', 1)
    write("new/trees.xml", "\n".join(lines))
    (change,) = json.loads(worldc("diff", "old/orchard.html", "new/orchard.html", "--format", "json", status=1).stdout)["changes"]
    assert (change["path"], change["file"], change["line"]) == ("#bark", "new/trees.xml", at + 1)


def columns_of(picture, colour):
    return sorted({x for row in picture for x, pixel in enumerate(row) if pixel == colour})


def test_a_picture_frames_and_marks_the_changes(worldc, write, tmp_path):
    far = cube("far", 500, "blue")
    write("old.veml", veml(cube("gone", -3, "gray") + cube("moved") + far))
    write("new.veml", veml(cube("moved", 1) + entity("spheremesh", 'tag="new"', "<color>white</color>").replace("<position/>", '<position x="4"/>') + far))
    worldc("diff", "old.veml", "new.veml", "--picture", "d.png", status=1)
    picture = pixels_of(tmp_path / "d.png")
    half = len(picture[0]) // 2
    red, green, orange = (columns_of(picture, colour) for colour in (RED, GREEN, ORANGE))
    before, after = [x for x in orange if x < half], [x - half for x in orange if x > half]
    assert red[-1] < before[0] < after[0] < green[0] - half and len(red) > 50


def test_a_picture_marks_only_the_part_of_a_terrain_that_changed(worldc, write, tmp_path):
    for name, peak in (("old", 0), ("new", 0.1)):
        heights = ";".join(",".join(str(peak if x == z == 8 else 0) for x in range(17)) for z in range(17))
        write(f"{name}.veml", veml(terrain(heights).replace(">1</layer-m", f">{heights.replace('0.1', '0')}</layer-m")))
    worldc("diff", "old.veml", "new.veml", "--picture", "d.png", status=1)
    picture = pixels_of(tmp_path / "d.png")
    assert columns_of(picture, ORANGE) and picture[-1][0] == picture[-1][-1] == picture[40][0] != (0xE9, 0xEE, 0xF3)


def test_a_picture_overwrites_no_input(worldc, write):
    assert "would overwrite" in worldc("diff", write("a.veml", veml()), write("b.veml", veml(entity())), "--picture", "a.veml", status=2).stderr


@pytest.fixture
def widths(worldc, write, tmp_path):
    """How many columns of a preview show the red cube at the origin, and the blue one far behind it."""

    def preview(*flags):
        behind = cube("blue", 4, "blue").replace('x="4"', 'x="4" z="20"')
        eye = entity("container", 'tag="eye"').replace("<position/>", '<position x="0.5" y="0.5" z="-5"/>')
        floor = entity("planemesh", 'tag="floor"', "<color>gray</color>").replace("<position/>", '<position x="-9" z="-9"/>')
        source = write("w.veml", veml(cube("red", 0, "red") + behind + eye + floor.replace("<scale/>", '<scale x="30" z="30"/>')))
        worldc("preview", source, "--size", "120x80", "-o", "p.png", *flags)
        picture = pixels_of(tmp_path / "p.png")
        return [len({x for row in picture for x, pixel in enumerate(row) if 2 * pixel[channel] > sum(pixel) + 40}) for channel in (0, 2)]

    return preview


def test_a_camera_has_perspective_and_a_focus_fills_the_picture(widths):
    # The front of a 1 m cube at 5 m, in 80 pixels and 45 degrees, is 19 pixels wide.
    assert widths("--camera", "eye") == widths("--camera", "0.5,0.5,-5", "--look-at", "0.5,0.5,0") == pytest.approx([19, 4], abs=1)
    assert widths("--camera", "0.5,0.5,10", "--focus", "blue")[0] == 0
    near, far = widths("--perspective", "--elevation", 10, "--azimuth", 0)
    assert near > far > 0
    assert widths("--focus", "/blue")[1] > 30


def test_a_preview_takes_an_authored_view(worldc, tmp_path):
    def picture(camera):
        worldc("preview", SAMPLES / "orchard/orchard.html", "--size", "65x47", "-o", "p.png", "--camera", *camera.split())
        return [pixel for row in pixels_of(tmp_path / "p.png") for pixel in row]

    authored = picture("gate")
    differences = [sum(a != b for a, b in zip(authored, picture(camera))) for camera in ("active", "0,2,9 --look-at 0,2,0", "0,2,-9 --look-at 0,2,0")]
    assert differences[0] == 0 and differences[1] < 10 and differences[2] > 100
    assert "did you mean 'gate'" in worldc("preview", SAMPLES / "orchard/orchard.html", "-o", "p.png", "--camera", "gat", status=2).stderr
