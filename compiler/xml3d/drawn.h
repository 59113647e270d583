#pragma once

// What resolving gives: meshes with their final data, still tied to the declarations that won.

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "worldc/compiler/xml3d/data.h"
#include "worldc/format/model/library.h"
#include "worldc/validator/xml3d/node.h"

namespace worldc::xml3d {

/// What becomes of all that is drawn.
enum class Keeping : std::uint8_t {
  Shared,
  Traced,   ///< Items from different declarations stay apart even if they are equal.
  Nothing,  ///< For a check, as storing can find no fault. Every reference is none.
};

struct DrawnMaterial {
  const Node* node;
  const Data* data;
};

/// A material or a transform, with the attribute that chose it.
template <class Choice>
struct Chosen {
  Choice value{};
  const Token* by = nullptr;
  const Channel* field = nullptr;  ///< That a transform is taken from, if it is.
};

struct DrawnMesh {
  std::string_view name;
  PrimitiveType type = PrimitiveType::Triangles;
  const Data* data = nullptr;
  Chosen<const DrawnMaterial*> material;
  Chosen<std::optional<Matrix>> transform;
  bool hidden = false;
  mutable Ref<Part> stored;  ///< Once it is in the library.
};

struct DrawnAsset {
  std::string_view name;
  Chosen<const DrawnMaterial*> material;
  Chosen<std::optional<Matrix>> transform;
  std::vector<const DrawnMesh*> meshes;
  std::vector<const DrawnAsset*> children;
  std::string_view gap;
  const Node* named = nullptr;  ///< The element that gives the name.
  mutable Ref<Asset> stored;    ///< Once it is in the library.
};

}  // namespace worldc::xml3d
