"""Terrain as images, in and out."""

import json
import shutil
import struct
import zlib

import pytest
from conftest import SAMPLES, entity, terrain, veml
from media import png_size

COLOR_TYPES = {1: 0, 3: 2, 4: 6}


def image(rows, bits=8, channels=1):
    def chunk(kind, content):
        return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))

    header = struct.pack(">IIBBBBB", len(rows[0]) // channels, len(rows), bits, COLOR_TYPES[channels], 0, 0, 0)
    data = b"".join(b"\0" + struct.pack(f">{len(row)}{'B' if bits == 8 else 'H'}", *row) for row in rows)
    gamma = chunk(b"gAMA", struct.pack(">I", 45455))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + gamma + chunk(b"IDAT", zlib.compress(data)) + chunk(b"IEND", b"")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_import_changes_only_that_grid_and_keeps_its_layout(worldc, write, encoding):
    other = terrain("1,1;1,1").replace('"ground"', '"other"')
    text = veml(other + "<!-- café -->" + entity("container", 'tag="c"', terrain("0.123456, 0;\n  0, 0"))).replace("\n", "\r\n")
    source = write("w.veml", text.encode(encoding))
    worldc("terrain", "import", source, "--entity", "c/ground", write("h.png", image([[255, 51], [8, 102]])))
    assert source.read_bytes() == text.replace("0.123456, 0;\r\n  0, 0", "0.123456, 1.6;\r\n  4, 0.8").encode(encoding)


def test_raw_starts_at_the_near_edge_and_survives_a_trip_through_the_source(worldc, write, tmp_path):
    source = write("w.veml", veml(terrain("").replace('heights=""', "")))
    levels = [(i * 7919) % 65536 for i in range(256 * 256)]
    raw = write("h.raw", struct.pack(f"<{len(levels)}H", *levels))
    worldc("terrain", "import", source, raw)
    assert ' heights="0,0.48334,' in source.read_text()
    worldc("terrain", "export", source, "-o", "h.png")
    fresh = write("fresh.veml", veml(terrain("0,0;0,0")))
    worldc("terrain", "import", fresh, "h.png")
    worldc("terrain", "export", fresh, "-o", "again.r16")
    assert (tmp_path / "again.r16").read_bytes() == raw.read_bytes()


@pytest.mark.parametrize("bits", [8, 16])
def test_importing_an_export_changes_nothing(worldc, tmp_path, bits):
    source = shutil.copytree(SAMPLES / "valley", tmp_path / "valley") / "valley.veml"
    worldc("terrain", "export", source, "-o", "h.png", "--masks", "m.png", "--bits", bits)
    assert worldc("terrain", "import", source, "h.png", "--masks", "m.png").stdout.startswith("kept")
    assert source.read_bytes() == (SAMPLES / "valley/valley.veml").read_bytes()


def layered(count):
    one = terrain("0,0;0,4")
    layer = one[one.index("<layer>") : one.index("<layer-masks>")]
    return veml(one.replace(layer, layer * count).replace(">1</layer-masks>", f">{' | '.join('1' * count)}</layer-masks>"))


def test_each_channel_is_a_layer_whatever_the_opacity(worldc, write):
    source = write("w.veml", layered(5))
    worldc("terrain", "import", source, "--masks", write("a.png", image([[255, 51, 0, 0]], channels=4)), "--masks", write("b.png", image([[102]])))
    assert "<layer-masks>1 | 0.2 | 0 | 0 | 0.4</layer-masks>" in source.read_text()


def test_resampling_keeps_the_shape_and_refits_the_masks(worldc, write, tmp_path):
    source = write("w.veml", layered(2))
    assert "masks were resampled to 2 by 2" in worldc("terrain", "import", source, "--resample", 3).stderr
    assert 'heights="0,0,0;0,1,2;0,2,4"' in source.read_text()
    worldc("terrain", "import", source, "--resample", "webverse")
    worldc("terrain", "export", source, "-o", "h.png", "--masks", "m.png")
    assert [png_size((tmp_path / name).read_bytes()) for name in ("h.png", "m.png")] == [(33, 33), (32, 32)]
    assert json.loads(worldc("check", source, "--format", "json").stdout)["diagnostics"] == []


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["import", "w.veml", "colour.png"], "must be grey"),
        (["import", "w.veml", "cut.png"], "truncated"),
        (["import", "w.veml", "odd.raw"], "not a square"),
        (["import", "w.veml", "w.veml"], "not a PNG"),
        (["import", "w.veml", "grey.png", "--masks", "grey.png"], "no channel for layer 2"),
        (["import", "w.veml", "grey.png", "--entity", "grund"], "did you mean 'ground'"),
        (["import", "w.veml", "grey.png", "--resample", 300, "--max-source-size", "10K"], "was not changed"),
        (["export", "w.veml", "-o", "w.veml"], "w.veml"),
        (["export", "w.veml", "-o", "grey.png", "--masks", "grey.png"], "named twice"),
        (["w.veml"], "write 'terrain export"),
    ],
)
def test_bad_input_is_named_and_changes_no_file(worldc, write, tmp_path, arguments, message):
    grey = image([[1, 2], [3, 4]])
    files = {"w.veml": layered(2).encode(), "grey.png": grey, "cut.png": grey[:-30], "odd.raw": bytes(10), "colour.png": image([[1, 2, 3] * 2] * 2, channels=3)}
    for name, content in files.items():
        write(name, content)
    assert message in worldc("terrain", *arguments, status=2).stderr
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == files


def test_raw_of_the_other_byte_order_is_refused_until_that_is_named(worldc, write, tmp_path):
    source = write("w.veml", veml(terrain("").replace('heights=""', "")))
    raw = write("h.raw", struct.pack(">1089H", *(20000 + 97 * (i % 33) + 61 * (i // 33) for i in range(1089))))
    assert "looks big-endian" in worldc("terrain", "import", source, raw, status=2).stderr
    worldc("terrain", "import", source, raw, "--byte-order", "big")
    assert ' heights="1.22072,' in source.read_text()
    worldc("terrain", "export", source, "-o", "again.raw", "--byte-order", "big")
    assert (tmp_path / "again.raw").read_bytes() == raw.read_bytes()


def test_a_new_layer_gets_its_mask_from_a_splat_map(worldc, write):
    one = terrain("0,0;0,0").replace(">1</layer-m", ">1,1;1,1|0</layer-m")
    source = write("w.veml", veml(one.replace("</layer>", "</layer>" + one[one.index("<layer>") : one.index("<layer-masks")])))
    worldc("terrain", "import", source, "--masks", write("s.png", image(2 * [[255, 0, 0, 0, 255, 0]], channels=3)))
    assert ">1,0;1,0|0,1;0,1<" in source.read_text()
