#include "worldc/format/file/invariants.h"

#include <algorithm>
#include <vector>

#include "worldc/format/file/damage.h"
#include "worldc/format/model/walk.h"

namespace worldc {
namespace {

void checkDocumentOrder(const std::vector<Entity>& entities) {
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
void checkRefs(const World& world) {
  forEachWithin<Ref<Item>>(world, [&](Ref<Item> ref) {
    // Fields and parts are only referred to from lists, in which none has no place.
    const bool mayBeNone = std::is_same_v<Item, Material> || std::is_same_v<Item, Asset>;
    if (ref ? ref.offset() >= world.library.all<Item>().size() : !mayBeNone) {
      throw Damage("it refers to something that its library does not hold");
    }
  });
}

void checkLibrary(const World& world) {
  checkRefs<Field>(world);
  checkRefs<Material>(world);
  checkRefs<Part>(world);
  checkRefs<Asset>(world);
  for (const Field& field : world.library.fields) {
    const auto fits = [&](const Frame& frame) {
      return frame.values.empty() || frame.values.scalar() == scalarOf(field.type);
    };
    if (field.frames.empty() || !std::ranges::all_of(field.frames, fits)) {
      throw Damage("a field does not match its type");
    }
  }
  const std::vector<Asset>& assets = world.library.assets;
  for (std::size_t offset = 0; offset < assets.size(); ++offset) {
    for (const AssetUse& child : assets[offset].children) {
      if (!child.asset || child.asset.offset() >= offset ||
          (world.library[child.asset].parts.empty() &&
           world.library[child.asset].children.empty())) {
        throw Damage("its assets do not nest");
      }
    }
  }
}

void checkFiles(const std::vector<EmbeddedFile>& files) {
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

}  // namespace

void checkInvariants(const World& world) {
  checkLibrary(world);
  checkFiles(world.files);
  checkDocumentOrder(world.entities);
  for (const Entity& entity : world.entities) {
    if (const auto* terrain = std::get_if<Terrain>(&entity.kind)) {
      checkTerrain(*terrain);
    }
  }
}

}  // namespace worldc
