"""Matrices, as lists of rows, and the vertices that a GLB file draws."""

import math
import struct

from media import Glb

IDENTITY = [[float(row == column) for column in range(4)] for row in range(4)]


def product(a, b):
    return [[sum(a[row][k] * b[k][column] for k in range(4)) for column in range(4)] for row in range(4)]


def apply(matrix, point):
    return tuple(sum(row[k] * point[k] for k in range(3)) + row[3] for row in matrix[:3])


def matrix_of(position=(0, 0, 0), rotation=(0, 0, 0, 1), scale=(1, 1, 1)):
    x, y, z, w = rotation
    turn = [
        [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
        [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
        [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
    ]
    return [[turn[row][k] * scale[k] for k in range(3)] + [position[row]] for row in range(3)] + [[0, 0, 0, 1]]


def inverse_of(position, rotation, scale):
    back = matrix_of(rotation=(-rotation[0], -rotation[1], -rotation[2], rotation[3]))
    return product(product(matrix_of(scale=[1 / s for s in scale]), back), matrix_of([-p for p in position]))


def mirrored(points):
    return [(-x, y, z) for x, y, z in points]


def flat(points):
    return [number for point in points for number in point]


def between(a, b, share):
    """Along the shorter arc for rotations, which alone have four numbers."""
    cosine = sum(p * q for p, q in zip(a, b))
    if len(a) != 4 or abs(cosine) > 0.999999:
        return [p + (q - p) * share for p, q in zip(a, b)]
    angle = math.acos(abs(cosine))
    return [(p * math.sin((1 - share) * angle) + math.copysign(1, cosine) * q * math.sin(share * angle)) / math.sin(angle) for p, q in zip(a, b)]


class Scene(Glb):
    """A GLB file at rest, or at a time of all of its animations."""

    def __init__(self, path, seconds=None):
        super().__init__(path)
        self.nodes = self.json.get("nodes", [])
        self.parents = {child: index for index, node in enumerate(self.nodes) for child in node.get("children", [])}
        for animation in self.json.get("animations", []) if seconds is not None else []:
            for channel in animation["channels"]:
                self.nodes[channel["target"]["node"]][channel["target"]["path"]] = self.sample(animation["samplers"][channel["sampler"]], seconds)

    def sample(self, sampler, seconds):
        times, numbers = flat(self.floats(sampler["input"])), flat(self.floats(sampler["output"]))
        width = len(numbers) // len(times)
        later = next((i for i in range(1, len(times)) if times[i] >= seconds), len(times) - 1)
        share = min(max((seconds - times[later - 1]) / (times[later] - times[later - 1]), 0), 1)
        return between(numbers[(later - 1) * width : later * width], numbers[later * width : (later + 1) * width], share)

    def matrix(self, index):
        node = self.nodes[index]
        own = matrix_of(node.get("translation", (0, 0, 0)), node.get("rotation", (0, 0, 0, 1)), node.get("scale", (1, 1, 1)))
        return product(self.matrix(self.parents[index]), own) if index in self.parents else own

    def unpack(self, index, layout):
        accessor = self.json["accessors"][index]
        start = self.json["bufferViews"][accessor["bufferView"]]["byteOffset"]
        return list(struct.iter_unpack(layout, self.binary[start : start + struct.calcsize(layout) * accessor["count"]]))

    def skinned(self, skin, attributes, points):
        binds = [[list(numbers[row::4]) for row in range(4)] for numbers in self.unpack(skin["inverseBindMatrices"], "<16f")]
        poses = [product(self.matrix(joint), bind) for joint, bind in zip(skin["joints"], binds)]
        for point, joints, weights in zip(points, self.unpack(attributes["JOINTS_0"], "<4H"), self.floats(attributes["WEIGHTS_0"])):
            yield tuple(sum(weight * apply(poses[joint], point)[k] for joint, weight in zip(joints, weights)) for k in range(3))

    def vertices_of(self, index):
        node = self.nodes[index]
        for primitive in self.json["meshes"][node["mesh"]]["primitives"] if "mesh" in node else []:
            points = self.floats(primitive["attributes"]["POSITION"])
            for weight, target in zip(node.get("weights", []), primitive.get("targets", [])):
                points = [[p + weight * s for p, s in zip(point, shift)] for point, shift in zip(points, self.floats(target["POSITION"]))]
            if "skin" in node:
                yield from self.skinned(self.json["skins"][node["skin"]], primitive["attributes"], points)
            else:
                yield from (apply(self.matrix(index), point) for point in points)

    def vertices(self):
        return [point for index in range(len(self.nodes)) for point in self.vertices_of(index)]

    def vertices_by_owner(self, owners):
        """Each node's vertices belong to the nearest node above it that has one of these names."""
        owned = {}
        for index in range(len(self.nodes)):
            above = index
            while self.names[above] not in owners and above in self.parents:
                above = self.parents[above]
            owned.setdefault(self.names[above], []).extend(self.vertices_of(index))
        return owned
