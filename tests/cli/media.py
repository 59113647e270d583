"""Makes and reads small models and pictures."""

import base64
import json
import struct
import zlib

from PIL import Image

TRIANGLE = struct.pack("<9f", 0, 0, 0, 2, 0, 0, 0, 4, -1)


def png(red=0, green=0, blue=0):
    def chunk(kind, content):
        return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes([0, red, green, blue]))) + chunk(b"IEND", b"")


def data_url(image):
    return "data:image/png;base64," + base64.b64encode(image).decode()


def png_size(content):
    assert content.startswith(b"\x89PNG")
    return struct.unpack(">II", content[16:24])


def gltf(buffer="shape.bin", image=None, **changes):
    """One triangle, whose vertices are TRIANGLE."""
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "shape", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, -1], "max": [2, 4, 0]}],
        "bufferViews": [{"buffer": 0, "byteLength": len(TRIANGLE)}],
        "buffers": [{"byteLength": len(TRIANGLE)} | ({"uri": buffer} if buffer else {})],
    }
    return json.dumps(document | ({"images": [{"uri": image}]} if image else {}) | changes)


def glb(**changes):
    text = gltf(buffer=None, **changes).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(TRIANGLE), b"BIN") + TRIANGLE
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


class Glb:
    def __init__(self, path):
        content = path.read_bytes()
        end = 20 + struct.unpack_from("<I", content, 12)[0]
        self.json = json.loads(content[20:end])
        self.binary = content[end + 8 :]
        self.names = [node.get("name") for node in self.json.get("nodes", [])]

    def node(self, name):
        return self.json["nodes"][self.names.index(name)]

    def floats(self, index):
        accessor = self.json["accessors"][index]
        width = 1 if accessor["type"] == "SCALAR" else int(accessor["type"][-1])
        start = self.json["bufferViews"][accessor["bufferView"]].get("byteOffset", 0) + accessor.get("byteOffset", 0)
        return list(struct.iter_unpack(f"<{width}f", self.binary[start : start + 4 * width * accessor["count"]]))

    def keys(self, name, path):
        """The times and the values of one animated property."""
        animation = self.json["animations"][0]
        target = {"node": self.names.index(name), "path": path}
        sampler = next(animation["samplers"][channel["sampler"]] for channel in animation["channels"] if channel["target"] == target)
        return self.floats(sampler["input"]), self.floats(sampler["output"])


def pixels_of(path):
    """Rows of red, green and blue."""
    picture = Image.open(path).convert("RGB")
    pixels = list(picture.getdata())
    return [pixels[start : start + picture.width] for start in range(0, len(pixels), picture.width)]
