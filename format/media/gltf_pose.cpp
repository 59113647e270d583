#include "worldc/format/media/gltf_pose.h"

#include <algorithm>

namespace worldc::gltf {
namespace {

const Json& morphWeightsOf(const Json& root, const Json& node) {
  return listIn(node.contains("weights") ? node : follow(root, node, "mesh", "meshes"), "weights");
}

/// One set of up to four joints for each vertex.
struct Influences {
  Elements joints;
  Elements weights;
};

std::vector<Influences> influencesOf(PrimitiveData& primitive, std::size_t vertices) {
  std::vector<Influences> sets;
  while (true) {
    const std::string number = std::to_string(sets.size());
    Influences set{primitive.attribute("JOINTS_" + number),
                   primitive.attribute("WEIGHTS_" + number)};
    if (set.joints.size() == 0) {
      return sets;
    }
    if (std::min(set.joints.size(), set.weights.size()) < vertices) {
      throw BadMedia("a skinned mesh has fewer joints or weights than vertices");
    }
    sets.push_back(std::move(set));
  }
}

Matrix blendJoints(std::span<const Influences> sets, std::span<const Matrix> joints,
                   std::size_t vertex) {
  constexpr std::size_t kJointsPerSet = 4;
  Matrix sum{{}};
  double total = 0;
  for (const Influences& set : sets) {
    for (std::size_t k = 0; k < kJointsPerSet; ++k) {
      const double weight = set.weights.at(vertex, k);
      const double joint = set.joints.at(vertex, k);
      if (weight <= 0) {
        continue;
      }
      if (joint < 0 || joint >= static_cast<double>(joints.size())) {
        throw BadMedia("a vertex refers to a joint that its skin does not have");
      }
      for (std::size_t i = 0; i < sum.values.size(); ++i) {
        sum.values[i] += joints[static_cast<std::size_t>(joint)].values[i] * weight;
      }
      total += weight;
    }
  }
  if (total == 0) {
    return {};
  }
  // Quantised weights seldom sum to exactly 1.
  std::ranges::for_each(sum.values, [&](double& value) { value /= total; });
  return sum;
}

void applySkin(std::span<const Matrix> joints, PrimitiveData& primitive, Surface& surface) {
  const std::vector<Influences> sets = influencesOf(primitive, surface.positions.size());
  for (std::size_t i = 0; i < surface.positions.size(); ++i) {
    const Matrix matrix = blendJoints(sets, joints, i);
    surface.positions[i] = narrowed(transformPoint(matrix, widened(surface.positions[i])));
    if (!surface.normals.empty()) {
      const Vec3 turned = transformPoint(matrix, widened(surface.normals[i])) - columnOf(matrix, 3);
      surface.normals[i] = narrowed(turned / length(turned));
    }
  }
}

}  // namespace

bool hasMorphWeight(const Json& holder) {
  return std::ranges::any_of(listIn(holder, "weights"),
                             [](const Json& weight) { return weight != 0; });
}

bool deformsMesh(const GltfDocument& document, const Json& node) {
  return node.contains("skin") ||
         (node.contains("weights") ? hasMorphWeight(node)
                                   : document.morphedMeshes[countIn(node, "mesh")]);
}

Matrix meshMatrixOf(const Json& root, const PlacedNode& placed) {
  return root["nodes"][placed.index].contains("skin") ? Matrix() : placed.toScene;
}

const Json* instanceAttributesOf(const Json& node) {
  const Json* extension = extensionOf(node, "EXT_mesh_gpu_instancing");
  const Json* attributes =
      extension && extension->contains("attributes") ? &(*extension)["attributes"] : nullptr;
  return attributes && attributes->is_object() && !attributes->empty() ? attributes : nullptr;
}

std::uint64_t instanceCountOf(const Json& root, const Json& node) {
  const Json* attributes = instanceAttributesOf(node);
  if (!attributes) {
    return 1;
  }
  const auto countAt = [&](const Json& index) {
    return countIn(root["accessors"][index.get<std::size_t>()], "count");
  };
  const std::uint64_t count = countAt(attributes->front());
  if (!std::ranges::all_of(*attributes,
                           [&](const Json& index) { return countAt(index) == count; })) {
    throw BadMedia("the accessors of a node's instances differ in count");
  }
  return count;
}

Poser::Poser(const GltfDocument& document, DataReader& data)
    : root_(document.root), data_(data), toScene_(listIn(root_, "nodes").size()) {
  for (const PlacedNode& placed : document.placed) {
    toScene_[placed.index] = &placed.toScene;
  }
}

std::vector<Matrix> Poser::instancesOf(const PlacedNode& placed) {
  const Json& node = root_["nodes"][placed.index];
  const std::uint64_t count = instanceCountOf(root_, node);
  data_.reserve(count, sizeof(Matrix));
  std::vector<Matrix> matrices(count, meshMatrixOf(root_, placed));
  const Json* attributes = instanceAttributesOf(node);
  if (!attributes) {
    return matrices;
  }
  const Elements translations = data_.elementsOf(*attributes, "TRANSLATION");
  const Elements rotations = data_.elementsOf(*attributes, "ROTATION");
  const Elements scales = data_.elementsOf(*attributes, "SCALE");
  for (std::size_t i = 0; i < count; ++i) {
    Pose pose;
    if (translations.size() > 0) {
      pose.position = translations.vectorAt(i);
    }
    if (rotations.size() > 0) {
      const Vec3 axis = rotations.vectorAt(i);
      pose.rotation = normalized({axis.x, axis.y, axis.z, rotations.at(i, 3)});
    }
    if (scales.size() > 0) {
      pose.scale = scales.vectorAt(i);
    }
    matrices[i] = matrices[i] * matrixOf(pose);
  }
  return matrices;
}

void Poser::morph(const Json& node, const Json& primitive, Surface& surface) {
  const Json& weights = morphWeightsOf(root_, node);
  const Json& targets = listIn(primitive, "targets");
  data_.reserve(targets.size(), sizeof(Elements));
  for (std::size_t target = 0; target < std::min(weights.size(), targets.size()); ++target) {
    const auto weight = weights[target].get<double>();
    const Elements shifts =
        weight != 0 ? data_.elementsOf(targets[target], "POSITION") : Elements();
    for (std::size_t i = 0; i < std::min(shifts.size(), surface.positions.size()); ++i) {
      surface.positions[i] = narrowed(widened(surface.positions[i]) + shifts.vectorAt(i) * weight);
    }
  }
}

const std::vector<Matrix>& Poser::jointMatricesOf(std::size_t skin) {
  const auto [known, added] = skins_.try_emplace(skin);
  if (!added) {
    return known->second;
  }
  const Json& json = root_["skins"][skin];
  const Elements inverseBinds = data_.elementsOf(json, "inverseBindMatrices");
  std::vector<Matrix>& matrices = known->second;
  for (const Json& joint : listIn(json, "joints")) {
    Matrix inverseBind;
    for (std::size_t k = 0; k < inverseBind.values.size() && matrices.size() < inverseBinds.size();
         ++k) {
      inverseBind.values[k] = inverseBinds.at(matrices.size(), k);
    }
    // A joint outside the scene has no place, so its vertices stay as they were bound.
    const Matrix* toScene = toScene_[joint.get<std::size_t>()];
    matrices.push_back(toScene ? *toScene * inverseBind : Matrix());
  }
  return matrices;
}

void Poser::deform(const Json& node, PrimitiveData& primitive, Surface& surface) {
  morph(node, primitive.json(), surface);
  if (node.contains("skin")) {
    applySkin(jointMatricesOf(countIn(node, "skin")), primitive, surface);
  }
}

}  // namespace worldc::gltf
