"""Input at the default limits is refused by name, with little memory and processor time."""

import ctypes
import ctypes.util
import os
import resource
import struct

import pytest
from conftest import BINARY, SAMPLES, TRANSFORM, entity, veml

MIB, GIB = 1 << 20, 1 << 30
DEEP = 100_000
PASTURE = SAMPLES / "behaviours/pasture.veml"
TRIANGLE = '<float3 name="position">0 0 0 1 0 0 0 1 0</float3>'

pytestmark = pytest.mark.skipif(b"san_init" in BINARY.read_bytes(), reason="a sanitiser reserves terabytes")


@pytest.fixture
def confined(worldc):
    """Runs worldc as under `ulimit -v` and `ulimit -t`."""

    def run(*arguments, memory=512 * MIB, **options):
        def confine():
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
            resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

        return worldc(*arguments, preexec_fn=confine, **options)

    return run


def chain(first, link, last):
    return "<xml3d>" + first + "".join(link.format(n, n - 1) for n in range(1, 61)) + last + "</xml3d>"


def assets(link):
    seed = f'<asset id="a0"><assetdata name="d">{TRIANGLE}</assetdata><assetmesh includes="d"/></asset>'
    return chain(seed, link, '<model src="#a60"/>')


def dataflows(meshes):
    link = "<dataflow id='f{0}'><compute>dataflow['#f{1}']; dataflow['#f{1}']</compute></dataflow>"
    return chain(f"<dataflow id='f0'>{TRIANGLE}</dataflow>", link, meshes)


def cubes_of_cubes():
    step = "xflow.debug.createSkinCubes(m); m = xflow.createTransform(position);"
    return f'<xml3d><mesh compute="{step * 9}"><float4x4 name="m">{"1 " * 16 * 2}</float4x4></mesh></xml3d>'


def terrain(rows, cells):
    heights = ";".join([",".join("0" * cells)] * rows)
    return veml(entity("terrain", f'tag="t" length="1" width="1" height="1" heights="{heights}"'))


def heirs():
    links = "".join(f'<asset id="a{n}" src="#a{n + 1}"/>' for n in range(DEEP))
    return f'<xml3d><model src="#a0"/>{links}</xml3d>'


SOURCES = {
    "nested.veml": (lambda: veml(f'<entity xsi:type="light" tag="e">{TRANSFORM}' * DEEP + "</entity>" * DEEP), "--max-depth"),
    "nested.xml": (lambda: "<xml3d>" + "<group>" * DEEP + "</group>" * DEEP + "</xml3d>", "--max-depth"),
    "nested.html": (lambda: "<div>" * DEEP * 5 + "<xml3d></xml3d>", "--max-depth"),
    "nested.xhtml": (lambda: "<html>" + "<div>" * DEEP + "<xml3d/>" + "</div>" * DEEP + "</html>", "--max-depth"),
    "heirs.xml": (heirs, "--max-depth"),
    "doubling.xml": (lambda: assets('<asset id="a{0}"><asset src="#a{1}"/><asset src="#a{1}"/></asset>'), "--max-entities"),
    "dataflow.xml": (lambda: dataflows("""<mesh compute="dataflow['#f60']"/>"""), "--max-entities"),
    "dataflows.xml": (lambda: dataflows("""<mesh compute="dataflow['#f15']"/>""" * 9000), "--max-entities"),
    "cubes.xml": (cubes_of_cubes, "--max-entities"),
    "wide.veml": (lambda: terrain(2, 16_386), "--max-terrain-side"),
    "long.veml": (lambda: terrain(16_386, 2), "--max-terrain-side"),
}


@pytest.mark.parametrize("name", SOURCES)
def test_a_source_past_a_limit_is_refused_with_its_flag(confined, write, tmp_path, name):
    make, flag = SOURCES[name]
    said = confined("build", write(name, make()), "-o", "w.world", status=1).stderr
    assert "error[limit-exceeded]" in said and flag in said
    assert not (tmp_path / "w.world").exists()


def test_a_huge_source_is_refused_unread(confined, write):
    os.truncate(write("huge.veml", "<veml>"), 2 * GIB + 1)
    said = confined("check", "huge.veml", status=1).stdout
    assert "the limit of 2 GiB" in said and "--max-source-size" in said


@pytest.mark.parametrize("name, body", [("w.veml", veml(title="&e30;")), ("p.xhtml", '<html><xml3d id="&e30;"/></html>')], ids=["veml", "xhtml"])
def test_no_entity_is_ever_expanded(confined, write, name, body):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(30))
    write(name, f'<!DOCTYPE x [<!ENTITY e0 "ha">{entities}]>{body}')
    assert "'&e30;' is not one of XML's five predefined entities" in confined("check", name, status=1).stdout


def world_of_zeros(header, size):
    """A file with sound checksums whose one section truly unpacks to `size` bytes."""
    xxh3 = ctypes.CDLL(ctypes.util.find_library("xxhash")).XXH3_64bits
    xxh3.argtypes, xxh3.restype = [ctypes.c_char_p, ctypes.c_size_t], ctypes.c_uint64
    block = 128 << 10
    run_of_zeros = lambda last: (block << 3 | 2 | last).to_bytes(3, "little") + b"\0"
    frame = struct.pack("<IBBQ", 0xFD2FB528, 0xC0, 7 << 3, size) + run_of_zeros(0) * (size // block - 1) + run_of_zeros(1)
    head = header[:12] + struct.pack("<I16xQQQII", 1, len(frame), size, xxh3(frame, len(frame)), 1, 1)
    return head + struct.pack("<Q", xxh3(head, len(head))) + frame


@pytest.mark.parametrize("command", [["dump"], ["info"], ["run", "--ticks", 1]])
def test_a_small_world_that_unpacks_to_a_huge_one_is_refused(confined, write, command):
    header = confined("build", PASTURE, "-o", "-", encoding=None).stdout
    said = confined(*command, write("bomb.world", world_of_zeros(header, 9 * GIB)), status=2).stderr
    assert "the limit of 8 GiB (--max-world-size)" in said


@pytest.mark.parametrize(
    "content",
    [
        '<sim:spawn template="drop" min-interval="1e-9" max-interval="1e-9"/>',
        '<sim:spawn template="drop" min-interval="1e-6" max-interval="2e-5"/>',
        '<sim:spawn template="cell"/>',
    ],
    ids=["flood", "trickle", "doubling"],
)
def test_a_runaway_spawner_is_refused_before_it_fills_memory(confined, write, content):
    templates = entity(attributes='tag="drop"', content="<sim:template/>")
    templates += entity(attributes='tag="cell"', content='<sim:template/><sim:spawn template="cell"/>')
    write("w.veml", veml(templates + entity(attributes='tag="source"', content=content)))
    said = confined("run", "w.veml", "--seconds", 600, status=1).stderr
    assert "'/source' would pass the limit of 20000000 entities" in said and "--max-entities" in said


def test_running_out_of_memory_is_one_message(confined, write):
    write("crowd.veml", veml(entity() * 500_000))
    said = confined("build", "crowd.veml", "-o", "w.world", memory=256 * MIB, status=2).stderr
    assert said == "worldc: error: out of memory\n"


@pytest.mark.parametrize("jobs", [1, 64])
def test_ordinary_work_needs_little_address_space(confined, jobs):
    options = {"memory": 256 * MIB}
    confined("check", SAMPLES, "-j", jobs, **options)
    confined("build", PASTURE, "-o", "w.world", "-j", jobs, **options)
    confined("run", "w.world", "--ticks", 30, "--seeds", "1..100", "-j", jobs, **options)
