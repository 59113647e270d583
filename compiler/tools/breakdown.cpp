#include "worldc/compiler/tools/breakdown.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "worldc/compiler/tools/export/shapes.h"
#include "worldc/format/behaviours/outline.h"
#include "worldc/format/model/drawing.h"
#include "worldc/format/model/walk.h"

namespace worldc {
namespace {

class Scales {
 public:
  void add(const std::string& name, std::uint64_t weight) {
    Load& load = loads_[name];
    load = {addCounts(load.weight, weight), load.count + 1};
  }

  enum class Counts : std::uint8_t { Hidden, Shown };

  Breakdown weights(Counts counts) const {
    Breakdown weights;
    for (const auto& [name, load] : loads_) {
      const bool counted = counts == Counts::Shown && load.count > 1;
      if (load.weight > 0) {
        weights.items.push_back(
            {counted ? fmt::format("{} x {}", load.count, name) : name, load.weight});
      }
      weights.total = addCounts(weights.total, load.weight);
    }
    std::ranges::stable_sort(weights.items, std::greater(), &BreakdownItem::weight);
    return weights;
  }

 private:
  struct Load {
    std::uint64_t weight = 0;
    std::uint64_t count = 0;
  };

  std::map<std::string, Load> loads_;
};

struct ArrayOwner {
  std::uint64_t ByteTotals::*share;
  std::string name;
  std::uint64_t unpacked;
};

/// The first user of each array.
class ArrayOwners {
 public:
  ArrayOwners(const World& world, const EntityTable& entities)
      : library_(world.library), paths_(entities), claimedAssets_(library_.assets.size()) {
    entities.forEach(
        [&](EntityIndex index, const Entity& entity) { claimForEntity(entity.kind, index); });
    claim(library_.fields, &ByteTotals::meshes, "materials and lights");
    for (const EmbeddedFile& file : world.files) {
      claim(file, &ByteTotals::files, "file " + file.name);
    }
  }

  const ArrayOwner& operator[](const Digest& digest) const {
    static const ArrayOwner nobody{&ByteTotals::scene, "scene", 1};
    const auto found = owners_.find(digest);
    return found == owners_.end() ? nobody : found->second;
  }

 private:
  template <class Holder>
  void claim(const Holder& holder, std::uint64_t ByteTotals::*share, const std::string& name) {
    forEachWithin<Array>(holder, [&](const Array& array) {
      owners_.try_emplace(array.digest(), ArrayOwner{share, name, array.byteCount()});
    });
  }

  void claimForEntity(const Kind& kind, EntityIndex index) {
    if (const auto* terrain = std::get_if<Terrain>(&kind)) {
      claim(*terrain, &ByteTotals::terrain, "terrain " + paths_.path(index));
    }
    for (std::vector pending{assetOf(kind).asset}; !pending.empty();) {
      const Ref<Asset> ref = pending.back();
      pending.pop_back();
      if (ref && !claimedAssets_[ref.offset()]) {
        claimedAssets_[ref.offset()] = true;
        const Asset& asset = library_[ref];
        claimForAsset(asset,
                      asset.name.empty() ? "mesh " + paths_.path(index) : "asset " + asset.name);
        std::ranges::transform(asset.children, std::back_inserter(pending), &AssetUse::asset);
      }
    }
  }

  void claimForAsset(const Asset& asset, const std::string& name) {
    for (const Ref<Part> part : asset.parts) {
      for (const Ref<Field> field : library_[part].fields.items) {
        claim(library_[field], &ByteTotals::meshes, name);
      }
    }
  }

  const Library& library_;
  EntityPaths paths_;
  std::vector<bool> claimedAssets_;
  std::map<Digest, ArrayOwner> owners_;
};

}  // namespace

ByteBreakdown breakDownBytes(const World& world, const EntityTable& entities,
                             const WorldFileSummary& file) {
  const ArrayOwners owners(world, entities);
  ByteTotals shares;
  Scales scales;
  std::uint64_t left = file.fileBytes;
  for (const SectionSize& section : file.sections) {
    double unpacked = 0;
    for (const Digest& digest : section.arrays) {
      unpacked += static_cast<double>(owners[digest].unpacked);
    }
    // Rounding the running sum makes the parts add up to the whole.
    double unpackedSoFar = 0;
    std::uint64_t storedSoFar = 0;
    for (const Digest& digest : section.arrays) {
      const ArrayOwner& owner = owners[digest];
      unpackedSoFar += static_cast<double>(owner.unpacked);
      const std::uint64_t stored =
          static_cast<std::uint64_t>(unpackedSoFar / std::max(unpacked, 1.0) *
                                     static_cast<double>(section.stored)) -
          storedSoFar;
      storedSoFar += stored;
      shares.*owner.share += stored;
      scales.add(owner.name, stored);
    }
    left -= storedSoFar;
  }
  shares.scene += left;
  scales.add("scene", left);
  return {shares, scales.weights(Scales::Counts::Hidden)};
}

Breakdown breakDownEntities(const World& world) {
  const behaviour::Outline outline(world.entities);
  const std::size_t count = world.entities.size();
  // A branch that holds all the rest explains nothing, so look below it.
  std::size_t first = 0;
  while (first + 1 < count && offsetOf(outline.endOf(entityAt(first))) == count) {
    ++first;
  }
  const std::string trunk = first == 0 ? "" : outline.paths().path(entityAt(first - 1));
  Scales scales;
  for (std::size_t top = first, end = 0; top < count; top = end) {
    end = offsetOf(outline.endOf(entityAt(top)));
    scales.add(trunk + "/" + encodePathName(pathName(world.entities[top])), end - top);
  }
  return {count, scales.weights(Scales::Counts::Shown).items};
}

Breakdown breakDownTriangles(const Library& library, const EntityTable& entities) {
  const EntityPaths paths(entities);
  const std::vector<std::uint64_t> ofAssets = countTriangles(library);
  Scales scales;
  entities.forEach([&](EntityIndex index, const Entity& entity) {
    const Kind& kind = entity.kind;
    const Ref<Asset> asset = assetOf(kind).asset;
    if (const MeshFiles* files = meshFilesOf(kind)) {
      scales.add("model " + files->main.text, asset ? ofAssets[asset.offset()] : files->triangles);
    } else if (asset) {
      const std::string& name = library[asset].name;
      scales.add(name.empty() ? "mesh " + paths.path(index) : "asset " + name,
                 ofAssets[asset.offset()]);
    } else if (const auto* primitive = std::get_if<Primitive>(&kind)) {
      scales.add(std::string(kindName(kind)), surfaceOfShape(primitive->shape).indices.size() / 3);
    } else if (const auto* terrain = std::get_if<Terrain>(&kind)) {
      const Grid& grid = terrain->heights;
      scales.add("terrain " + paths.path(index),
                 grid.values.empty() ? 2 : std::uint64_t{2} * (grid.rows - 1) * (grid.columns - 1));
    }
  });
  return scales.weights(Scales::Counts::Shown);
}

}  // namespace worldc
