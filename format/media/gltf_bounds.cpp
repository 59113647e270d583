#include <algorithm>

#include "worldc/format/media/gltf_pose.h"

namespace worldc {
namespace gltf {
namespace {

struct DeclaredMesh {
  ModelMeasures measures;
  bool hasMorphTargets = false;
  bool lacksBounds = false;  ///< Some positions lack the `min` and `max` that glTF requires.
};

DeclaredMesh measureMesh(const Json& root, const Json& mesh) {
  DeclaredMesh declared;
  for (const Json& primitive : listIn(mesh, "primitives")) {
    const Json& attributes = primitive.at("attributes");
    if (!attributes.contains("POSITION")) {
      continue;
    }
    declared.hasMorphTargets = declared.hasMorphTargets || primitive.contains("targets");
    const Json& positions = follow(root, attributes, "POSITION", "accessors");
    const std::uint64_t corners = countIn(
        primitive.contains("indices") ? follow(root, primitive, "indices", "accessors") : positions,
        "count");
    if (const Mode mode = modeOf(primitive); mode >= Mode::Triangles) {
      declared.measures.triangles +=
          mode == Mode::Triangles ? corners / 3 : std::max<std::uint64_t>(corners, 2) - 2;
    }
    for (const char* corner : {"min", "max"}) {
      if (positions.contains(corner)) {
        const auto [x, y, z] = positions[corner].get<std::array<double, 3>>();
        include(declared.measures.bounds, Vec3{x, y, z} * layoutOf(root, positions).unit);
      } else {
        declared.lacksBounds = true;
      }
    }
  }
  return declared;
}

std::vector<DeclaredMesh> measureMeshes(const Json& root) {
  std::vector<DeclaredMesh> meshes;
  for (const Json& mesh : listIn(root, "meshes")) {
    meshes.push_back(measureMesh(root, mesh));
  }
  return meshes;
}

/// It stops at a number that a whole world of such models can still be summed from.
std::uint64_t withCopies(std::uint64_t sum, std::uint64_t each, std::uint64_t copies) {
  constexpr std::uint64_t kMost = std::uint64_t{1} << 38;
  return copies > 0 && each > (kMost - sum) / copies ? kMost : sum + each * copies;
}

std::optional<Bounds> boundsOfVertices(const Json& node, DataReader& data, Poser& poser) {
  std::optional<Bounds> bounds;
  for (const Json& json : listIn(follow(data.root(), node, "mesh", "meshes"), "primitives")) {
    PrimitiveData primitive(json, data);
    Surface surface{.positions = primitive.attribute("POSITION").toVectors()};
    poser.deform(node, primitive, surface);
    for (const Float3 position : surface.positions) {
      include(bounds, widened(position));
    }
  }
  return bounds;
}

std::optional<Bounds> decodeBounds(const GltfDocument& document) {
  const Json& root = document.root;
  const std::vector<DeclaredMesh> meshes = measureMeshes(root);
  DataReader data(document);
  Poser poser(document, data);
  std::optional<Bounds> all;
  for (const PlacedNode& placed : document.placed) {
    const Json& node = root["nodes"][placed.index];
    if (!node.contains("mesh")) {
      continue;
    }
    const DeclaredMesh& mesh = meshes[countIn(node, "mesh")];
    if (const auto box = mesh.lacksBounds || deformsMesh(document, node)
                             ? boundsOfVertices(node, data, poser)
                             : mesh.measures.bounds) {
      for (const Matrix& matrix : poser.instancesOf(placed)) {
        include(all, *box, matrix);
      }
    }
  }
  return all;
}

}  // namespace

void measureDeclared(GltfDocument& document) {
  const Json& root = document.root;
  ModelOutline& outline = document.outline;
  outline.namesScene = root.contains("scene");
  outline.requiredExtensions = listIn(root, "extensionsRequired").get<std::vector<std::string>>();
  outline.hasSparseData = std::ranges::any_of(
      listIn(root, "accessors"), [](const Json& accessor) { return accessor.contains("sparse"); });

  for (const Json& mesh : listIn(root, "meshes")) {
    document.morphedMeshes.push_back(hasMorphWeight(mesh));
  }
  const std::vector<DeclaredMesh> meshes = measureMeshes(root);
  ModelMeasures& all = document.measures;
  for (const PlacedNode& placed : document.placed) {
    const Json& node = root["nodes"][placed.index];
    if (!node.contains("mesh")) {
      continue;
    }
    const DeclaredMesh& mesh = meshes[countIn(node, "mesh")];
    outline.needsDecoding = outline.needsDecoding || mesh.lacksBounds ||
                            deformsMesh(document, node) || instanceAttributesOf(node) != nullptr;
    all.triangles = withCopies(all.triangles, mesh.measures.triangles, instanceCountOf(root, node));
    if (const std::optional<Bounds>& box = mesh.measures.bounds) {
      include(all.bounds, *box, meshMatrixOf(root, placed));
      if (!node.contains("skin") && !mesh.hasMorphTargets) {
        include(outline.rigidVertices, *box, Matrix());
      }
    }
  }
}

}  // namespace gltf

std::optional<Bounds> GltfModel::posedBounds() const {
  try {
    return gltf::guardingJson([&] { return gltf::decodeBounds(*document_); });
  } catch (const BadMedia&) {
    return document_->measures.bounds;
  }
}

}  // namespace worldc
