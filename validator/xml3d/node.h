#pragma once

// One element of an XML3D document, with its attributes read. Nothing here is resolved.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "worldc/format/model/geometry.h"
#include "worldc/validator/xml3d/expressions.h"
#include "worldc/validator/xml3d/values.h"

namespace worldc::xml3d {

struct Document;

enum class Tag : std::uint8_t {
  Scene,
  Definitions,
  Group,
  Mesh,
  Model,
  Light,
  View,
  Transform,
  Material,
  Shader,
  LightShader,
  Asset,
  AssetData,
  AssetMesh,
  Data,
  Dataflow,
  Compute,
  Value,  ///< `<float3>` and its kin, `<string>` and `<texture>`.
  Other,  ///< Known, but with no meaning of its own: `<img>`, `<script>`, `<proto>`, a behaviour.
  Custom,
};

Tag tagNamedBy(const syntax::Element& element);

/// Whether meshes, models, lights and views within such an element are part of the scene.
/// xml3d.js takes any element for a group unless it has a better use for it.
constexpr bool passesSceneOn(Tag tag) {
  return tag == Tag::Scene || tag == Tag::Definitions || tag == Tag::Group || tag == Tag::View ||
         tag == Tag::Light || tag == Tag::Custom;
}

constexpr bool isSceneNode(Tag tag) { return tag >= Tag::Group && tag <= Tag::View; }

/// Where a thing stands, and how it looks. A fixed matrix wins over a reference to a transform.
struct Appearance {
  std::optional<Matrix> matrix;
  /// The text of the matrix if there is one, and otherwise the URL of a transform.
  std::optional<Token> transform;
  std::optional<Token> material;
  bool hidden = false;
};

/// How an element derives its table of fields.
struct Recipe {
  std::optional<Token> source;
  std::vector<Statement> compute;
  std::unique_ptr<Filter> filter;
  bool unreadable = false;     ///< Its compute or filter is faulty, so the result is unknown.
  std::vector<Token> outputs;  ///< Of a dataflow.

  bool derivesNothing() const { return compute.empty() && !filter && !unreadable; }
};

/// What an `<asset>`, a `<model>` or one of their entries declares.
struct Declaration {
  std::optional<Token> name;
  std::optional<Token> source;       ///< The asset that an asset or a model extends.
  std::optional<Selector> selector;  ///< `pick` on an asset, or `match` on an entry.
  std::vector<Token> includes;
  std::vector<std::string_view> classes;
};

struct Node {
  const Document* document = nullptr;
  const syntax::Element* element = nullptr;
  Tag tag = Tag::Other;
  std::string_view id;
  // Each is present only for the tags that have it.
  /// A mesh's `type`, or the `model` or `script` of a material, light or view, if it gives one.
  std::unique_ptr<Token> type;
  std::unique_ptr<Appearance> appearance;
  std::unique_ptr<Recipe> recipe;
  std::unique_ptr<Declaration> declaration;
  std::unique_ptr<Values> values;
  Faults faults;  ///< Whether they matter is known only once the scene is resolved.

  Place place() const;
  /// `phong` for `urn:xml3d:material:phong` and its like; anything else as it is.
  std::string_view shortModelName() const;
  /// Nodes lie in one array in document order, like their elements.
  std::span<const Node> subtree() const { return {this, element->subtree().size()}; }
  syntax::Siblings<Node> children() const { return syntax::Siblings<Node>(subtree().subspan(1)); }
};

}  // namespace worldc::xml3d
