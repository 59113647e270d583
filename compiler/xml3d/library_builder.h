#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "worldc/compiler/xml3d/drawn.h"
#include "worldc/format/model/origins.h"
#include "worldc/validator/diagnostics/line_index.h"

namespace worldc::xml3d {

/// Turns what is drawn into the world's library, holding each distinct item once.
class LibraryBuilder {
 public:
  /// While origins are traced, items from different declarations stay apart even if they are equal.
  explicit LibraryBuilder(bool traceOrigins);

  AssetUse add(const DrawnAsset& asset);
  Ref<Material> add(const DrawnMaterial* material);
  Fields add(const Data& data);
  /// An asset with nothing but one mesh, or one other asset under a matrix.
  Ref<Asset> wrap(const DrawnMesh& mesh);
  Ref<Asset> wrap(const AssetUse& inner, const Matrix& matrix);
  Ref<Field> addField(Field field, const Place& origin);

  /// Call it for each entity, in order.
  void traceEntity(const Token* material, const Token* transform);

  const Library& library() const { return library_; }
  Library takeLibrary() { return std::move(library_); }
  std::optional<Origins> takeOrigins() { return std::move(origins_); }

 private:
  Ref<Part> add(const DrawnMesh& mesh);
  Ref<Asset> addAsset(Asset asset, const Token* material, const Token* transform);
  template <class Item>
  Ref<Item> intern(Item item, std::vector<Item>& items);
  Origin originOf(const Place& place);
  StyleOrigins originsOf(const Token* material, const Token* transform);

  Library library_;
  std::optional<Origins> origins_;
  std::map<const Source*, LineIndex> lines_;
  /// Numbers of items by a hash of their type and content.
  std::unordered_multimap<std::size_t, std::uint32_t> byContent_;
  /// Numbers of items by what they were made from, which spares hashing them again.
  std::unordered_map<const void*, std::uint32_t> bySource_;
  std::map<std::pair<const Channel*, std::string_view>, Ref<Field>> fields_;
};

/// `phong` for `urn:xml3d:material:phong` and its like; anything else as it is.
std::string_view shortModelName(const Node& node);

}  // namespace worldc::xml3d
