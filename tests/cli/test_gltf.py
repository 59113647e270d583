"""Models whose extents depend on their buffers, through the files that hold them."""

import json
import struct

from conftest import entity, veml
from media import TRIANGLE, Glb, gltf


def world_of(*urls):
    return veml("".join(entity("mesh", content=f"<mesh-name>{url}</mesh-name><mesh-resource/>") for url in urls))


def write_instanced(write, uri="data.bin", sparse_index=1):
    """The triangle, once at the origin and once 6 higher."""
    content = TRIANGLE + struct.pack("<3fI", 0, 6, 0, sparse_index)
    write(f"site/models/{uri}", content)
    model = json.loads(gltf(nodes=[{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}}}]))
    model["buffers"] = [{"uri": uri, "byteLength": len(content)}]
    model["bufferViews"] += [{"buffer": 0, "byteOffset": 36, "byteLength": 12}, {"buffer": 0, "byteOffset": 48, "byteLength": 4}]
    sparse = {"count": 1, "values": {"bufferView": 1}, "indices": {"bufferView": 2, "componentType": 5125}}
    model["accessors"].append({"componentType": 5126, "type": "VEC3", "count": 2, "sparse": sparse})
    write("site/models/a.gltf", json.dumps(model))
    return write("site/w.veml", world_of("models/a.gltf"))


def mesh_of(worldc, *arguments):
    return json.loads(worldc("dump", *arguments).stdout)["entities"][0]["mesh"]


def test_an_extent_follows_instances_in_a_buffer_file(worldc, write):
    mesh = mesh_of(worldc, write_instanced(write))
    assert (mesh["extent"], mesh["triangles"]) == ({"x": 2, "y": 10, "z": 1}, 2)


def test_a_buffer_outside_the_root_has_no_say_in_an_extent(worldc, write):
    source = write_instanced(write, "../../data.bin")
    assert mesh_of(worldc, source, "--root", ".")["extent"]["y"] == 10
    assert mesh_of(worldc, source, "--root", "site", "--allow", "outside-root")["extent"]["y"] == 4


def test_sparse_indices_in_a_buffer_file_are_checked(worldc, write):
    assert "sparse accessor lies outside" in worldc("check", write_instanced(write, sparse_index=2), status=1).stdout


def test_an_export_holds_a_shared_buffer_once(worldc, write, tmp_path):
    write("shape.bin", TRIANGLE)
    for name in "abc":
        write(f"{name}.gltf", gltf(nodes=[{"name": name, "mesh": 0}]))
    worldc("export", write("w.veml", world_of("a.gltf", "b.gltf", "c.gltf")), "-o", "w.glb")
    model = Glb(tmp_path / "w.glb")
    assert model.binary == TRIANGLE
    assert [model.floats(index)[1] for index in range(3)] == 3 * [(2, 0, 0)]
