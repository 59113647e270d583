import json
import os
import re
import shutil
import subprocess

import pytest
from conftest import BINARY, PROJECT, SAMPLES, entity, veml
from media import glb, png, png_size

VALLEY = SAMPLES / "valley/valley.veml"


@pytest.fixture
def edited(tmp_path):
    """Copies a sample's folder, and replaces some text in one of its files."""

    def edit(file, old, new):
        copy = shutil.copytree(file.parent, tmp_path / "edited") / file.name
        assert old in copy.read_text()
        copy.write_text(copy.read_text().replace(old, new, 1))
        return copy

    return edit


def changes(worldc, *arguments):
    return json.loads(worldc("diff", *arguments, "--format", "json", status=1).stdout)["changes"]


@pytest.mark.parametrize("flags", [[], ["--embed"]])
def test_a_world_equals_its_source(worldc, flags):
    worldc("build", VALLEY, *flags, "-o", "w.world")
    assert worldc("diff", "w.world", VALLEY).stdout == ""
    assert json.loads(worldc("diff", VALLEY, "-", "--format", "json", input=worldc("build", VALLEY, *flags, "-o", "-", encoding=None).stdout, encoding=None).stdout) == {"changes": []}


def test_a_change_has_its_field_and_both_values(worldc, write):
    old = write("old.veml", veml(entity()))
    new = write("new.veml", veml(entity().replace("<position/>", '<position x="0.5"/>'), title="New"))
    assert worldc("diff", old.name, new.name, status=1).stdout.splitlines() == [
        "modified the world at new.veml:3",
        '    metadata.title: "Test" -> "New"',
        "modified /e at new.veml:5",
        "    transform.position: [0, 0, 0] -> [0.5, 0, 0]",
        "the world modified, 1 entity modified",
    ]
    assert changes(worldc, old, new)[1]["fields"] == [{"field": "transform.position", "old": [0, 0, 0], "new": [0.5, 0, 0]}]
    assert [change["path"] for change in changes(worldc, old, new, "--tolerance", "0.5")] == ["/"]
    assert "0.5" not in worldc("diff", old, new, "--stat", status=1).stdout
    assert "\x1b[1;32m[0.5, 0, 0]" in worldc("diff", old, new, "--color", "always", status=1).stdout


def test_an_edit_to_a_base_asset_is_shown_once_with_its_instances(worldc, edited):
    page = SAMPLES / "orchard/orchard.html"
    library = edited(SAMPLES / "orchard/trees.xml", "scale3d(0.2, 1, 0.2)", "scale3d(0.3, 1, 0.3)")
    [change] = changes(worldc, page, library.with_name(page.name))
    drawn = json.loads(worldc("dump", page, "--flatten").stdout)["meshes"]
    assert change["instances"] == [mesh["entity"] for mesh in drawn if mesh["name"] == "trunk"]
    assert len(change["instances"]) > 1
    assert change["fields"] == [{"field": "parts[trunk].matrix.scale", "old": [0.2, 1, 0.2], "new": [0.3, 1, 0.3]}]


SCENE = """<xml3d xmlns="http://www.xml3d.org/2009/xml3d">
<data id="t"><float3 name="position">0 0 0 1 0 0 0 1 0</float3></data>
<material id="paint" model="urn:xml3d:material:diffuse"><float3 name="diffuseColor">1 0 0</float3></material>
<asset id="A"><assetmesh name="p" src="#t" material="#paint"/><assetmesh name="q" src="#t"/></asset>
{}</xml3d>"""
MODELS = SCENE.format('<model id="x" src="#A"></model><model id="y" src="#A"></model><model id="z" src="#A"/>')


@pytest.mark.parametrize(
    "old, new, expected",
    [
        (MODELS, MODELS.replace("0 1 0<", "0 2 0<"), {"#A": ["parts[p].fields[position]", "parts[q].fields[position]"]}),
        (MODELS, MODELS.replace("paint", "dye").replace(">1 0 0<", ">0 1 0<"), {"#dye": ["name", "fields[diffuseColor]"]}),
        (
            MODELS,
            MODELS.replace("</model>", '<assetdata name="q"><float name="opacity">0.5</float></assetdata></model>'),
            {"/x": ["parts[q].fields[opacity]"], "/y": ["parts[q].fields[opacity]"]},
        ),
        (SCENE.format(""), SCENE.format("").replace('name="q"', 'name="q" type="points"'), {"/A": ["#A.parts[q].type"]}),
    ],
    ids=["data", "renamed-material", "overrides", "library"],
)
def test_an_xml3d_edit_is_laid_where_it_belongs(worldc, write, old, new, expected):
    found = changes(worldc, write("old.xml", old), write("new.xml", new))
    assert {change["path"]: [field["field"] for field in change["fields"]] for change in found} == expected


def test_a_replaced_model_is_one_change(worldc, write):
    for side, scene in (("old", [0]), ("new", [])):
        write(f"{side}/m.glb", glb(scenes=[{"nodes": scene}]))
        write(f"{side}/w.veml", veml(3 * entity("mesh", content="<mesh-name>m.glb</mesh-name><mesh-resource>m.glb</mesh-resource>")))
    [change] = changes(worldc, "old/w.veml", "new/w.veml", "--embed")
    assert ([field["field"] for field in change["fields"]], len(change["instances"])) == (["content", "extent", "triangles"], 3)


def test_embedded_files_are_compared(worldc, edited):
    copy = edited(VALLEY, "", "")
    (copy.parent / "textures/rock.png").write_bytes(png())
    worldc("diff", VALLEY, copy)
    [change] = changes(worldc, VALLEY, copy, "--embed")
    assert (change["change"], change["subject"], change["path"]) == ("modified", "file", "textures/rock.png")


def test_a_heat_map_is_written(worldc, edited, tmp_path):
    [change] = changes(worldc, VALLEY, edited(VALLEY, "21,21.6,", "20,21.6,"), "--heatmap", "map.png")
    assert change["fields"][0]["place"] == "row 1, cell 1"
    assert png_size((tmp_path / "map.png").read_bytes()) == (512, 512)


def test_an_authors_text_stays_text(worldc, write):
    hostile = "`` &lt;img src=x&gt; @team [a](b)&#10;# head &#x202e;&#x9b;`"
    arguments = write("a.veml", veml()), write("b.veml", veml(entity(attributes=f'tag="{hostile}"'), title=hostile))
    markdown = worldc("diff", *arguments, "--format", "markdown", status=1).stdout
    assert len(markdown.splitlines()) == 5
    assert not re.search("img|@team|head", re.sub(r"(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)", "", markdown))
    assert not re.search("[\u202e\x9b]", markdown + worldc("diff", *arguments, status=1).stdout)


def test_markdown_fits_a_comment(worldc, write):
    many = "".join(entity(attributes=f'tag="{"long name " * 9}{number}"') for number in range(700))
    markdown = worldc("diff", write("a.veml", veml()), write("b.veml", veml(many)), "--format", "markdown", status=1).stdout
    assert len(markdown) < 65_536 and markdown.startswith("**700 changes:**") and "omitted for length" in markdown


def test_a_source_with_errors_is_trouble(worldc, write):
    assert worldc("diff", VALLEY, write("bad.veml", "<veml"), status=2).stdout == ""


def test_git_shows_worlds_as_the_manual_sets_it_up(worldc, write, tmp_path):
    environment = os.environ | {"PATH": f"{BINARY.parent}:{os.environ['PATH']}", "HOME": str(tmp_path), "GIT_CONFIG_NOSYSTEM": "1"}

    def shell(script):
        return subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout

    def bake(entities):
        worldc("build", write("w.veml", veml(entities)), "-o", "a b.world")

    manual = (PROJECT / "man/worldc-diff.1.md").read_text().split("# GIT")[1].split("\n# ")[0]
    shell("git init -q; git config user.name Test; git config user.email test@example.com")
    shell("\n".join(re.findall(r"^    (.*)", manual, re.M)))
    bake(entity(attributes='tag="lamp"'))
    shell("git add 'a b.world'")
    assert "added    /lamp: light" in shell("git diff --cached; git commit -qm one")
    bake(entity(attributes='tag="torch"'))
    assert "renamed  /lamp -> /torch" in shell("git diff; git commit -qam two")
    assert "-/lamp  kind = light\n+/torch  kind = light" in shell("git log -p")
    assert "renamed  /lamp -> /torch" in shell("git log -p --ext-diff")
    assert "b/c.world" in shell("git mv 'a b.world' c.world; git diff --cached; git commit -qm three")
    assert "removed  /torch" in shell("git rm -q c.world; git diff --cached")


def test_git_goes_on_past_a_version_that_does_not_compile(worldc, write):
    def shown(old):
        write("old", old)
        write("new.veml", veml(entity()))
        return worldc("diff", "--git", "--", "new.veml", "old", "0", "100644", "new.veml", "1", "100644").stdout

    assert "not compared: the old version has errors" in shown(veml(entity("lamp")))
    assert "gone.js" in shown(veml().replace("</title>", "</title><script>./gone.js</script>"))
