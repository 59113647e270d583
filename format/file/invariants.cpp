#include "worldc/format/file/invariants.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/format/file/damage.h"
#include "worldc/format/model/drawing.h"
#include "worldc/format/model/walk.h"

namespace worldc {
namespace {

void checkGrid(const Grid& grid) {
  if (grid.values.scalar() != Scalar::Float32 ||
      grid.values.size() != std::uint64_t{grid.rows} * grid.columns ||
      (grid.rows == 0) != (grid.columns == 0)) {
    throw Damage("a terrain grid does not match its array");
  }
}

void checkTerrain(const Terrain& terrain) {
  checkGrid(terrain.heights);
  for (const TerrainLayer& layer : terrain.layers) {
    checkGrid(layer.weights);
  }
  const Grid& heights = terrain.heights;
  if (terrain.length <= 0 || terrain.width <= 0 ||
      (!heights.values.empty() && (heights.rows < 2 || heights.columns < 2))) {
    throw Damage("a terrain has no area");
  }
}

template <class Item>
void checkRefs(const auto& holder, const Library& library) {
  forEachWithin<Ref<Item>>(holder, [&](Ref<Item> ref) {
    // Fields and parts are only referred to from lists, in which none has no place.
    const bool mayBeNone = std::is_same_v<Item, Material> || std::is_same_v<Item, Asset>;
    demand(ref ? ref.offset() < library.all<Item>().size() : mayBeNone,
           "it refers to something that its library does not hold");
  });
}

}  // namespace

void checkDocumentOrder(std::span<const Entity> entities) {
  std::vector<EntityIndex> ancestors{EntityIndex::None};
  for (std::size_t offset = 0; offset < entities.size(); ++offset) {
    while (!ancestors.empty() && ancestors.back() != entities[offset].parent) {
      ancestors.pop_back();
    }
    if (ancestors.empty()) {
      throw Damage("its entities are not in document order");
    }
    ancestors.push_back(entityAt(offset));
  }
}

void checkKind(const Kind& kind) {
  if (const auto* terrain = std::get_if<Terrain>(&kind)) {
    checkTerrain(*terrain);
  }
}

void checkField(const Field& field) {
  const auto fits = [&](const Frame& frame) {
    return frame.values.empty() || frame.values.scalar() == scalarOf(field.type);
  };
  demand(!field.frames.empty() && std::ranges::all_of(field.frames, fits),
         "a field does not match its type");
}

void checkFiles(std::span<const EmbeddedFile> files) {
  if (std::ranges::adjacent_find(files, std::greater_equal(), &EmbeddedFile::name) != files.end()) {
    throw Damage("its files are not in order of name");
  }
  for (const auto& [name, content] : files) {
    if (name.empty() || name.find('\0') != std::string::npos ||
        (!content.empty() && content.scalar() != Scalar::Byte)) {
      throw Damage("an embedded file has no proper name, or is not bytes");
    }
  }
}

void checkPartReferences(const Library& library) {
  checkRefs<Part>(library.assets, library);
  checkRefs<Field>(library.parts, library);
}

std::vector<std::uint64_t> checkNesting(std::span<const Asset* const> assets) {
  std::vector<std::uint64_t> counts;
  counts.reserve(assets.size());
  for (const Asset* asset : assets) {
    std::uint64_t count = asset->parts.size();
    for (const AssetUse& child : asset->children) {
      demand(
          child.asset && child.asset.offset() < counts.size() && counts[child.asset.offset()] > 0,
          "its assets do not nest");
      count = addCounts(count, counts[child.asset.offset()]);
    }
    counts.push_back(count);
  }
  return counts;
}

void checkEntityCount(std::uint64_t count, const Limits& limits) {
  if (count > limits.entities) {
    throw Failure(
        fmt::format("the world has {} entities, which exceeds the limit of {} (--max-entities)",
                    count, limits.entities));
  }
}

void checkDrawnCount(std::uint64_t count, const Limits& limits) {
  if (count > limits.entities) {
    throw Failure(
        fmt::format("it draws more meshes than the limit of {} (--max-entities)", limits.entities));
  }
}

void checkInvariants(const World& world, const Limits& limits) {
  const Library& library = world.library;
  checkRefs<Field>(world, library);
  checkRefs<Material>(world, library);
  checkRefs<Part>(world, library);
  checkRefs<Asset>(world, library);
  std::ranges::for_each(library.fields, checkField);
  std::vector<const Asset*> assets;
  for (const Asset& asset : library.assets) {
    assets.push_back(&asset);
  }
  checkNesting(assets);
  checkFiles(world.files);
  checkDocumentOrder(world.entities);
  std::ranges::for_each(world.entities, checkKind, &Entity::kind);
  checkDrawnCount(countParts(world), limits);
}

}  // namespace worldc
