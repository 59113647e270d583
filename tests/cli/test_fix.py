import json
import os
import resource
import subprocess

import pytest
from conftest import BINARY, CANVAS_TRANSFORM, SAMPLES, TRANSFORM, entity, older, terrain, veml

ROOT = '<veml xmlns="http://www.fivesqd.com/schemas/veml/3.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">'

# «faulty|repaired»
WORLD = f"""<!-- Café -->
«<veml>|{ROOT}»
\t<metadata><title>T</title><controlflags><joystick-motion>«True|true»</joystick-motion></controlflags></metadata>
\t<environment>
\t\t<background>«<panorama>red</panorama>|<color>red</color>»</background>
\t\t<entity  xsi:type = 'mesh' tag="Art/Old Oak.OBJ">«
\t\t\t<!-- the model -->
\t\t\t<mesh-name>Art\\Old%20oak.obj</mesh-name> <!-- ours -->|»
\t\t\t{TRANSFORM}«|
\t\t\t<!-- the model -->
\t\t\t<mesh-name>art/old%20Oak.obj</mesh-name> <!-- ours -->»
\t\t\t<mesh-resource>« /art/old Oak.obj |art/old Oak.obj»</mesh-resource>
\t\t\t<mesh-resource>«Art/Old Oak.OBJ|art/old Oak.obj»?V=1</mesh-resource>
\t\t\t<!-- <mesh-resource>Art/Old Oak.OBJ</mesh-resource> -->
\t\t</entity>
\t\t<entity xsi:type="canvas" tag="c"><transform xsi:type="scaletransform">
\t\t\t«<scale/> <position/><rotation/>|<position/> <rotation/><scale/>»
\t\t\t</transform>
\t\t\t<entity xsi:type="text" tag="t" text="a &amp; b" «font_size|font-size»="9">{CANVAS_TRANSFORM}</entity>
\t\t</entity>
\t\t{terrain("0,1«,|»;1,2«;|»").replace("</layer-masks>", "«¦|»</layer-masks>")}
\t</environment>
</veml>"""


def form(marked, side):
    head, *rest = marked.split("«")
    return (head + "".join(part.split("»")[0].split("|")[side] + part.split("»")[1] for part in rest)).replace("¦", "|")


FAULTY, REPAIRED = form(WORLD, 0), form(WORLD, 1)


@pytest.fixture(autouse=True)
def model(write):
    write("art/old Oak.obj", "o oak")


def test_repairs_keep_all_else_and_a_second_run_changes_nothing(worldc, write):
    savers = {
        "plain": str.encode,
        "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        "old-mac": lambda text: text.replace("\n", "\r").encode(),
        "little": lambda text: ("\ufeff" + text).encode("utf-16-le"),
        "big": lambda text: ("\ufeff" + text).encode("utf-16-be"),
        "latin": lambda text: ('<?xml version="1.0" encoding="ISO-8859-1"?>' + text).encode("latin-1"),
    }
    files = {name: write(f"{name}.veml", save(FAULTY)) for name, save in savers.items()}
    files["plain"].chmod(0o640)
    assert worldc("fix", ".").stdout.endswith("passed: 0 errors and 0 warnings in 6 files\n")
    for name, save in savers.items():
        assert files[name].read_bytes() == save(REPAIRED), name
    before = files["plain"].stat()
    assert before.st_mode & 0o777 == 0o640
    assert "fixed" not in worldc("fix", ".").stdout
    assert files["plain"].stat().st_ino == before.st_ino


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_diff_is_a_patch_and_writes_nothing(worldc, write, tmp_path, line_end):
    faulty, repaired = (("\n" * 9 + text).replace("\n", line_end).encode() for text in (FAULTY, REPAIRED))
    file = write("my world.veml", faulty)
    patch = worldc("fix", "--diff", ".", status=1, encoding=None).stdout
    assert file.read_bytes() == faulty
    assert patch.startswith(b"--- my world.veml\t\n+++ my world.veml\t\n@@ -8,")
    subprocess.run(["patch", "-p0", "--binary", "--fuzz=0"], input=patch, cwd=tmp_path, check=True)
    assert file.read_bytes() == repaired
    assert worldc("fix", "--diff", ".").stdout == ""


def test_what_is_not_safe_or_not_wanted_is_left(worldc, write):
    write("twin.hdr", "")
    write("TWIN.hdr", "")
    sources = {
        "twins.veml": veml().replace("<color>blue</color>", "<panorama>Twin.hdr</panorama>"),
        "malformed.veml": FAULTY[:-3],
        "suppressed.veml": veml("<!-- worldc: allow terrain-trailing-separator -->" + terrain("0,0;0,0;")),
        "only-for-webverse.veml": '\ufeff<?xml version="1.0"?>' + veml(),
    }
    files = {name: write(name, source) for name, source in sources.items()}
    assert "fixed" not in worldc("fix", ".", status=1).stdout
    assert {name: file.read_text() for name, file in files.items()} == sources
    worldc("fix", "only-for-webverse.veml", "--target", "webverse")
    assert files["only-for-webverse.veml"].read_text() == '<?xml version="1.0" encoding="UTF-8"?>' + veml()


def test_a_librarys_name_is_respelt_in_every_reference(worldc, write):
    write("trees.xml", (SAMPLES / "orchard/trees.xml").read_bytes())
    page = "<xml3d>" + '<model src="{0}#tree"></model><model src={0}#apple-tree></model>' * 150 + "</xml3d>"
    file = write("page.html", page.format("Trees.xml"))
    worldc("fix", "page.html")
    assert file.read_text() == page.format("trees.xml")


def test_an_upgrade_passes_the_schema_and_builds_the_same_world(worldc, write):
    ground = f'<entity xsi:type="terrain" tag="g" length="8" width="8" height="4" heights="0,1;1,2">{TRANSFORM}</entity>'
    fog = '<effects><lite-fog enabled="true" color="red" density="1"/></effects>'
    sparse = entity("cubemesh") + entity("water") + entity("audio", content="<audio-file>https://example.org/a.ogg</audio-file>")
    sources = {
        "1.0.veml": older(veml(ground), "1.0"),
        "2.1.veml": older(veml(sparse), "2.1"),
        "2.3.veml": older(veml(fog + terrain("0,1;1,2")), "2.3"),
        "bare.veml": "<VEML>" + older(veml(entity())).split("\n", 2)[2].replace("</veml>", "</VEML>"),
    }
    write("worldc.toml", 'levels.missing-namespace = "allow"')
    files = [write(name, source) for name, source in sources.items()]
    worlds = [json.loads(worldc("dump", file).stdout) for file in files]
    assert worldc("fix", "--upgrade", ".").stdout.endswith("0 errors and 0 warnings in 4 files\n")
    subprocess.run(["xmllint", "--noout", "--schema", BINARY.parent / "schemas/veml-3.0.xsd", *files], check=True)
    assert [json.loads(worldc("dump", file).stdout) for file in files] == worlds
    worldc("fix", "--upgrade", "--diff", ".")


def test_an_upgrade_keeps_what_the_schema_has_no_place_for(worldc):
    source = veml(entity(attributes='tag="e" team="red"', content='<child xsi:type="lightentity"/><sim:falling/>'))
    done = worldc("fix", "-", "--upgrade", input=older(source))
    assert done.stdout == source
    assert "warning[unknown-attribute]" in done.stderr and "warning[upgrade-leftover]" in done.stderr


def test_a_full_disk_leaves_the_old_file_whole(worldc, write, tmp_path):
    file = write("a.veml", FAULTY)
    done = worldc("fix", "a.veml", status=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    assert "cannot write 'a.veml'" in done.stderr and "fixed" not in done.stdout
    assert file.read_text() == FAULTY
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.veml", "art"]


@pytest.mark.parametrize("call", ["write", "fsync", "/rename.*"])
def test_a_kill_leaves_the_old_file_whole(write, tmp_path, call):
    file = write("a.veml", FAULTY)
    killer = ["strace", "-f", "-o", "/dev/null", "-e", f"inject={call}:signal=KILL"]
    assert subprocess.run([*killer, BINARY, "fix", "a.veml"], cwd=tmp_path).returncode == -9
    assert file.read_text() == FAULTY


def test_no_namespace_is_written_that_webverse_would_refuse(worldc, write):
    bare = "<veml>" + veml().split(">", 1)[1].replace("</title>", "</title><capability>meshentity</capability>")
    source = write("a.veml", bare)
    worldc("fix", source)
    assert source.read_text() == bare


def test_an_edit_made_during_the_repair_survives(write, tmp_path):
    file = write("a.veml", FAULTY)
    os.mkfifo(tmp_path / "b.veml")
    with subprocess.Popen([BINARY, "fix", "-j1", "a.veml", "b.veml"], cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        # This opens once worldc has read the first file and turned to the second.
        with (tmp_path / "b.veml").open("w"):
            file.write_text(FAULTY + "<!-- later -->")
        assert "'a.veml' was not changed: it was edited" in process.communicate(timeout=120)[1]
    assert process.returncode == 2 and file.read_text() == FAULTY + "<!-- later -->"


@pytest.mark.parametrize("source", [veml(entity("lightentity")), older(veml(entity())).replace("lightentity", "light")], ids=["shrinks", "grows"])
@pytest.mark.parametrize("linked", [False, True])
def test_a_repair_keeps_owner_mode_and_hard_links(worldc, write, tmp_path, source, linked):
    def identity():
        return file.stat().st_uid, file.stat().st_gid, file.stat().st_mode, file.stat().st_nlink

    file = write("a.veml", source)
    file.chmod(0o640)
    if os.geteuid() == 0:
        os.chown(file, 4321, 8765)
    if linked:
        os.link(file, tmp_path / "b.veml")
    before = identity()
    worldc("fix", ".")
    assert file.read_text() == worldc("fix", "-", input=source).stdout != source
    assert identity() == before


def test_a_repair_keeps_extended_attributes(worldc, write):
    file = write("a.veml", veml(entity("lightentity")))
    try:
        os.setxattr(file, "user.label", b"draft")
    except OSError:
        pytest.skip("this file system has no extended attributes")
    worldc("fix", file)
    assert "lightentity" not in file.read_text() and os.getxattr(file, "user.label") == b"draft"


@pytest.mark.parametrize("written", ["art:light", ":light", "art:lightentity"])
def test_an_undeclared_prefix_of_a_type_is_named_and_removed(worldc, write, findings, written):
    file = write("a.veml", veml(entity(written)))
    assert findings("a.veml", status=1) == {"a.veml": "error:unknown-type"}
    assert f"the prefix '{written.split(':')[0]}' is not declared" in worldc("check", "a.veml", status=1).stdout
    worldc("fix", "a.veml")
    assert file.read_text() == veml(entity())
