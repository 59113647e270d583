#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <unordered_map>

#include "worldc/compiler/lowered.h"
#include "worldc/compiler/request.h"
#include "worldc/compiler/xml3d/keyframe_builder.h"
#include "worldc/compiler/xml3d/side_table.h"
#include "worldc/format/content_index.h"
#include "worldc/format/model/origins.h"
#include "worldc/validator/diagnostics/line_index.h"

namespace worldc::xml3d {

/// Turns what is drawn into the world's library, holding each distinct item once.
class LibraryBuilder {
 public:
  LibraryBuilder(Keeping keeping, SideOutput sideOutput);

  /// Makes room for what so many entities mostly come to, which spares moving it all as it grows.
  void expect(std::size_t entities);

  AssetUse add(const DrawnAsset& asset);
  Ref<Material> add(const DrawnMaterial* material);
  /// An unresolved channel takes no place among the items.
  Fields add(const Data& data);
  /// An asset with nothing but one mesh, or one other asset under a matrix.
  Ref<Asset> wrap(const DrawnMesh& mesh);
  Ref<Asset> wrap(const AssetUse& inner, const Matrix& matrix);
  /// An asset whose one part has these fields, whatever they are.
  Ref<Asset> wrap(const Data& data);
  Ref<Field> addField(Field field, const Place& origin);

  /// Call it for each entity, in order.
  void traceEntity(const Node& node, const Token* material,
                   const Chosen<std::optional<Matrix>>& transform);

  const Library& library() const { return library_; }
  /// Hands over the library, and what was gathered beside it.
  void moveInto(Lowered& lowered);

 private:
  Ref<Part> add(const DrawnMesh& mesh);
  Ref<Asset> addAsset(Asset asset, const Token* material, const Token* transform);
  template <class Item>
  Ref<Item> intern(Item item, std::vector<Item>& items);
  Origin originOf(const Place& place);
  StyleOrigins originsOf(const Token* material, const Token* transform);

  Keeping keeping_;
  Library library_;
  std::optional<Origins> origins_;
  std::optional<SourceLines> lines_;
  std::optional<KeyframeBuilder> keyframes_;
  std::size_t entitiesTraced_ = 0;
  std::map<const Source*, LineIndex> lineIndexes_;
  std::tuple<ContentIndex<Field>, ContentIndex<Material>, ContentIndex<Part>, ContentIndex<Asset>>
      byContent_;
  // Items by what they were made from, which spares hashing them again.
  SideTable<Ref<Field>> fields_;  ///< Under the name that the channel last had.
  std::unordered_map<const DrawnMaterial*, Ref<Material>> materials_;
};

}  // namespace worldc::xml3d
