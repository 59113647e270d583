import json
import resource
import shutil

import pytest
from conftest import SAMPLES, entity, terrain, veml

FAIRGROUND = SAMPLES / "fairground/fairground.veml"
DECLARATION = '<?xml version="1.0" encoding="{}"?>\n'
ACCENTED = veml(entity(attributes='tag="Åse\nø"'), title="Café\nau lait")


@pytest.mark.parametrize(
    "saved",
    [
        ACCENTED.encode("utf-8-sig"),
        ACCENTED.replace("\n", "\r\n").encode(),
        ACCENTED.encode("utf-16"),
        b"\xfe\xff" + (DECLARATION.format("UTF-8") + ACCENTED).encode("utf-16-be"),
        (DECLARATION.format("UTF-16") + ACCENTED).encode("utf-16-le"),
        (DECLARATION.format("utf-16") + ACCENTED).encode(),
        (DECLARATION.format("ISO-8859-1") + ACCENTED).encode("latin-1"),
        (DECLARATION.format("windows-1252") + ACCENTED).encode("cp1252"),
        ACCENTED.replace("><", ">\n\t<!-- c -->\n<").replace('"', "'").encode(),
    ],
    ids=["bom", "crlf", "utf-16", "mislabelled", "no-bom", "not-utf-16", "latin-1", "cp1252", "layout"],
)
def test_a_file_gives_the_same_world_however_it_was_saved(worldc, write, tmp_path, saved):
    worldc("build", write("clean.veml", ACCENTED), "-o", "clean.world")
    worldc("build", write("elsewhere/saved.veml", saved), "-o", "saved.world", "-j", "1")
    assert (tmp_path / "saved.world").read_bytes() == (tmp_path / "clean.world").read_bytes()


@pytest.mark.parametrize(
    ("encoding", "word"),
    [
        ("Shift_JIS", "牧場ｶ"),
        ("EUC-JP", "牧場"),
        ("GBK", "牧场"),
        ("GB18030", "牧场🐑\ufffd"),
        ("Big5", "牧場"),
        ("EUC-KR", "목장"),
        ("windows-1251", "Луг"),
        ("UTF-16", "牧🐑\ufffd"),
    ],
)
def test_a_long_text_reads_and_is_repaired_in_any_encoding(worldc, write, encoding, word):
    title = f"{word} a" * 9000
    clean = DECLARATION.format(encoding) + veml(terrain("0,1;1,2"), title=title)
    source = write("a.veml", clean.replace("0,1;1,2", "0,1;1,2;").encode(encoding))
    worldc("fix", source)
    assert source.read_bytes() == clean.encode(encoding)
    assert json.loads(worldc("dump", source).stdout)["metadata"]["title"] == title


@pytest.mark.parametrize("encoding", ["Shift_JIS", "GBK", "EUC-KR"])
def test_bytes_that_mean_nothing_in_their_encoding_are_refused(worldc, write, encoding):
    text = (DECLARATION.format(encoding) + veml(title="a@b")).encode()
    source = write("a.veml", text.replace(b"@", b"\x98\xff"))
    assert "[bad-encoding]" in worldc("check", source, status=1).stdout


def test_a_world_dumps_like_its_source(worldc):
    worldc("build", FAIRGROUND, "-o", "w.world")
    assert worldc("dump", "w.world").stdout == worldc("dump", FAIRGROUND).stdout
    assert worldc("info", "w.world").stdout == worldc("info", FAIRGROUND).stdout


@pytest.mark.parametrize("version, pinned", [("1", "e2db5902ccd8c75fe1f485a69c29bbf4"), ("2", "8b58910861bfa32e0cbf4d7d44855765")])
def test_the_hash_of_a_sample_never_changes(worldc, version, pinned):
    info = worldc("info", FAIRGROUND, "--format", "json", "--format-version", version)
    assert json.loads(info.stdout)["hash"] == pinned


def test_each_kind_has_its_fields(worldc):
    world = json.loads(worldc("dump", FAIRGROUND).stdout)
    at = {item["path"]: item for item in world["entities"]}
    assert len({item["kind"] for item in at.values()}) == 28
    assert not world["extras"] and not any(item["extras"] for item in at.values())
    assert world["metadata"]["controlFlags"]["joystickMotion"] is False
    assert world["metadata"]["controlFlags"]["leftVrPoker"] is None
    assert world["environment"]["fog"] == {"enabled": True, "color": "#ffffffff", "density": 0.01}
    assert at["/tent"]["transform"]["size"] == {"x": 8, "y": 5, "z": 8}
    assert at["/tent"]["placementSockets"][0]["connectingOffset"]["y"] == 0.1
    assert (at["/tent"]["idDerived"], at["/sun"]["idDerived"]) == (False, True)
    assert at["/lawn"]["heights"] == [[0, 0, 0], [0, 0.5, 0], [0, 0, 0]]
    assert at["/prizes/prism"]["color"] == "#22aa8880"
    assert at["/juggler"]["labelOffset"]["y"] == 2
    assert at["/dodgem"]["wheels"] == [{"submesh": "front", "radius": 0.2}]
    assert (at["/organ"]["loop"], at["/organ"]["stereoPan"]) == (False, -0.25)
    assert (at["/pond"]["scatteringColor"], at["/pond"]["waveIntensity"]) == ("#28788cff", 0.7)
    assert (at["/board/greeting"]["text"], at["/board/greeting"]["textWrap"]) == ("Café & rides", "no-wrap")
    assert at["/board/bell/icon"]["parent"] == "/board/bell"
    assert at["/board/bell/icon"]["imageFile"] == "pictures/flag.png"


def test_info_sums_a_world_up(worldc):
    info = json.loads(worldc("info", SAMPLES / "valley/valley.veml", "--format", "json").stdout)
    assert (info["entities"], info["depth"], info["resources"], info["terrainSamples"]) == (6, 2, 3, 33 * 33)
    assert info["bounds"]["max"] == {"x": 128, "y": 80, "z": 128}


def test_a_world_passes_through_pipes(worldc):
    world = worldc("build", "-", "-o", "-", input=veml(entity()).encode(), encoding=None).stdout
    assert json.loads(worldc("dump", "-", input=world, encoding=None).stdout)["entities"][0]["path"] == "/e"


def test_a_failed_build_leaves_the_old_world_whole(worldc, write, tmp_path):
    old = write("out/w.world", "old")
    worldc("build", write("bad.veml", "<veml"), "-o", old, status=1)
    full_disk = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
    assert "cannot write" in worldc("build", FAIRGROUND, "-o", old, status=2, preexec_fn=full_disk).stderr
    assert old.read_text() == "old"
    assert list(old.parent.iterdir()) == [old]


def test_the_input_is_never_overwritten(worldc, tmp_path):
    source = shutil.copy(FAIRGROUND, tmp_path)
    assert "would overwrite a source" in worldc("build", source, "-o", "./fairground.veml", status=2).stderr


@pytest.mark.parametrize("command", [["dump"], ["info"]])
@pytest.mark.parametrize("damage", [lambda b: b[:-1], lambda b: b[:3], lambda b: b"", lambda b: b[:99] + b"?" + b[100:]])
def test_a_damaged_world_is_one_message(worldc, write, tmp_path, command, damage):
    worldc("build", FAIRGROUND, "-o", "w.world")
    write("w.world", damage((tmp_path / "w.world").read_bytes()))
    done = worldc(*command, "w.world", status=2)
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)
    assert "'w.world'" in done.stderr
