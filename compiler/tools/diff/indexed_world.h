#pragma once

#include <span>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "worldc/compiler/tools/diff/fingerprint.h"
#include "worldc/format/model/paths.h"
#include "worldc/format/model/world.h"

namespace worldc::diff {

/// The fingerprints by which an entity is recognised.
struct Traits {
  Fingerprint name = 0;
  Fingerprint sort = 0;  ///< Which kind it is.
  Fingerprint id = 0;    ///< 0 if it is derived.
  Fingerprint transform = 0;
  Fingerprint content = 0;   ///< Each field of its own but those above.
  Fingerprint children = 0;  ///< All that lies below it.

  Fingerprint own() const { return mix(mix(transform, content), id); }
  Fingerprint whole() const { return mix(mix(own(), children), name); }
};

/// One of the two worlds, made ready for comparing. The world must outlive it.
class IndexedWorld {
 public:
  explicit IndexedWorld(const World& world);

  const World& world() const { return world_; }
  const Fingerprints& prints() const { return prints_; }
  const EntityPaths& paths() const { return paths_; }

  std::size_t size() const { return world_.entities.size(); }
  const Entity& operator[](EntityIndex index) const { return world_.entities[offsetOf(index)]; }
  const Traits& traitsOf(EntityIndex index) const { return traits_[offsetOf(index)]; }
  /// The children of none are the entities at the top.
  std::span<const EntityIndex> childrenOf(EntityIndex parent) const {
    return children_[slotOf(parent)];
  }

  /// Of the library's assets and materials. No name at all counts as one that it has.
  bool hasItemNamed(std::string_view name) const { return itemNames_.contains(name); }
  bool hasAsset(Fingerprint asset) const { return assets_.contains(asset); }

 private:
  std::size_t slotOf(EntityIndex index) const { return std::min(offsetOf(index), size()); }

  const World& world_;
  Fingerprints prints_;
  EntityPaths paths_;
  std::unordered_set<std::string_view> itemNames_{""};
  std::unordered_set<Fingerprint> assets_;
  std::vector<Traits> traits_;
  std::vector<std::vector<EntityIndex>> children_;
};

}  // namespace worldc::diff
