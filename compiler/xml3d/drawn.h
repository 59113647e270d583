#pragma once

// What resolving gives: meshes with their final data, still tied to the declarations that won.

#include <optional>
#include <string_view>
#include <vector>

#include "worldc/compiler/xml3d/data.h"
#include "worldc/validator/xml3d/node.h"

namespace worldc::xml3d {

struct DrawnMaterial {
  const Node* node;
  const Data* data;
};

/// A material or a transform, with the attribute that chose it.
template <class Choice>
struct Chosen {
  Choice value{};
  const Token* by = nullptr;
};

struct DrawnMesh {
  std::string_view name;
  PrimitiveType type = PrimitiveType::Triangles;
  const Data* data = nullptr;
  Chosen<const DrawnMaterial*> material;
  Chosen<std::optional<Matrix>> transform;
  bool hidden = false;
  std::size_t serial = 0;
};

struct DrawnAsset {
  std::string_view name;
  Chosen<const DrawnMaterial*> material;
  Chosen<std::optional<Matrix>> transform;
  std::vector<const DrawnMesh*> meshes;
  std::vector<const DrawnAsset*> children;
  std::string_view gap;
  std::size_t serial = 0;
};

}  // namespace worldc::xml3d
