#include "worldc/format/file/stored_assets.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>

#include "worldc/format/file/damage.h"
#include "worldc/format/model/walk.h"
#include "worldc/format/support/large_buffers.h"

namespace worldc {
namespace {

template <class Visit>
void forEachTarget(const FieldOverride& change, std::size_t partCount, const Visit& visit) {
  std::ranges::for_each(change.parts, visit);
  for (std::size_t position = 0; change.parts.empty() && position < partCount; ++position) {
    visit(position);
  }
}

void applyOverride(const FieldOverride& change, const Library& library,
                   std::vector<Ref<Field>>& fields) {
  const std::string& name = library[change.field].name;
  const auto at =
      std::ranges::find_if(fields, [&](Ref<Field> field) { return library[field].name >= name; });
  const bool found = at != fields.end() && library[*at].name == name;
  if (!found && !change.removed) {
    fields.insert(at, change.field);
  } else if (found && change.removed) {
    fields.erase(at);
  } else if (found) {
    *at = change.field;
  }
}

/// For each part of the base, the part that takes its place, if one does.
void applyAll(std::span<const FieldOverride> overrides, const Asset& base, const Library& library,
              std::vector<std::optional<Part>>& changed) {
  changed.assign(base.parts.size(), std::nullopt);
  for (const FieldOverride& change : overrides) {
    forEachTarget(change, base.parts.size(), [&](std::size_t position) {
      std::optional<Part>& part = changed[position];
      applyOverride(change, library,
                    (part ? *part : part.emplace(library[base.parts[position]])).fields.items);
    });
  }
}

std::uint32_t highestPartOf(const Asset& asset) {
  return asset.parts.empty() ? 0 : std::ranges::max(asset.parts).number;
}

class AssetStorer {
 public:
  explicit AssetStorer(const Library& library) : library_(library) {}

  StoredAssets store() && {
    stored_.assets.reserve(library_.assets.size());
    for (const Asset& asset : library_.assets) {
      add(asset);
    }
    storePartsUpTo(library_.parts.size());
    return std::move(stored_);
  }

 private:
  struct Group {
    Ref<AssetGroup> ref;
    const Asset* base = nullptr;
    std::size_t fieldCount = 0;
  };

  struct Difference {
    Ref<Field> field;
    bool removed;
    std::uint32_t position;

    auto operator<=>(const Difference&) const = default;
  };

  void add(const Asset& asset) {
    Group& group = groupOf(asset);
    std::size_t fieldCount = 0;
    for (const Ref<Part> part : asset.parts) {
      fieldCount += library_[part].fields.items.size();
    }
    // The asset with the fewest fields is most likely the one that the others were made from.
    StoredAsset stored = group.base && fieldCount >= group.fieldCount ? derive(asset, group)
                                                                      : StoredAsset{group.ref};
    if (stored.isBase()) {
      group = {group.ref, &asset, fieldCount};
      stored_.bases.push_back(asset);
      storePartsUpTo(highestPartOf(asset));
    }
    partCount_ = std::max<std::size_t>(partCount_, highestPartOf(asset));
    stored_.assets.push_back(std::move(stored));
  }

  Group& groupOf(const Asset& asset) {
    key_ = asset.name;
    for (const Ref<Part> ref : asset.parts) {
      const Part& part = library_[ref];
      key_.append("/").append(part.name).append("/").append(std::to_string(part.material.number));
    }
    for (const AssetUse& child : asset.children) {
      key_.append("/").append(std::to_string(child.asset.number));
    }
    const Group fresh{{static_cast<std::uint32_t>(groups_.size() + 1)}};
    return groups_.try_emplace(key_, fresh).first->second;
  }

  void storePartsUpTo(std::size_t count) {
    for (; partCount_ < count; ++partCount_) {
      stored_.parts.push_back(library_.parts[partCount_]);
    }
  }

  /// A base, unless the group's gives exactly this asset, with its numbers for the new parts.
  StoredAsset derive(const Asset& asset, const Group& group) {
    const Asset& base = *group.base;
    if (asset.parts.size() != base.parts.size() ||
        std::tie(asset.name, asset.matrix, asset.children, asset.unresolved) !=
            std::tie(base.name, base.matrix, base.children, base.unresolved)) {
      return {group.ref};
    }
    StoredAsset stored{.group = group.ref, .overrides = differences(asset, base)};
    applyAll(stored.overrides, base, library_, changed_);
    std::size_t last = partCount_;
    for (std::uint32_t position = 0; position < asset.parts.size(); ++position) {
      const Ref<Part> part = asset.parts[position];
      if (isNew(part) && (part.number != ++last || changed_[position] != library_[part])) {
        return {group.ref};
      }
      if (!isNew(part) && part != base.parts[position]) {
        stored.reused.push_back({position, part});
      }
    }
    return stored;
  }

  bool isNew(Ref<Part> part) const { return part.number > partCount_; }

  std::vector<FieldOverride> differences(const Asset& asset, const Asset& base) {
    differences_.clear();
    for (std::uint32_t position = 0; position < asset.parts.size(); ++position) {
      if (isNew(asset.parts[position])) {
        compare(library_[asset.parts[position]].fields.items,
                library_[base.parts[position]].fields.items, position);
      }
    }
    std::ranges::sort(differences_);
    std::vector<FieldOverride> overrides;
    for (const auto& [field, removed, position] : differences_) {
      if (overrides.empty() || overrides.back().field != field ||
          overrides.back().removed != removed) {
        overrides.push_back({field, removed});
      }
      overrides.back().parts.push_back(position);
    }
    for (FieldOverride& change : overrides) {
      if (change.parts.size() == asset.parts.size()) {
        change.parts = std::vector<std::uint32_t>();
      }
    }
    return overrides;
  }

  /// Both lists are in order of name.
  void compare(std::span<const Ref<Field>> own, std::span<const Ref<Field>> inherited,
               std::uint32_t position) {
    while (!own.empty() || !inherited.empty()) {
      const int order = own.empty() ? 1
                        : inherited.empty()
                            ? -1
                            : library_[own[0]].name.compare(library_[inherited[0]].name);
      if (order > 0) {
        differences_.push_back({inherited[0], true, position});
      } else if (order < 0 || own[0] != inherited[0]) {
        differences_.push_back({own[0], false, position});
      }
      own = own.subspan(order <= 0 ? 1 : 0);
      inherited = inherited.subspan(order >= 0 ? 1 : 0);
    }
  }

  const Library& library_;
  StoredAssets stored_;
  std::unordered_map<std::string, Group> groups_;
  std::size_t partCount_ = 0;  ///< Of the library's parts, those that are stored or made so far.

  // Reused to avoid allocations.
  std::string key_;
  std::vector<Difference> differences_;
  std::vector<std::optional<Part>> changed_;
};

/// About what a copy takes.
template <class Item>
std::uint64_t weightOf(const Item& item) {
  constexpr std::uint64_t kBytesPerItem = 16;
  std::uint64_t weight = kBytesPerItem;
  forEachWithin<std::string>(item, [&](const std::string& text) { weight += 1 + text.size(); });
  forEachWithin<Ref<Field>>(item, [&](Ref<Field>) { weight += 4; });
  forEachWithin<Ref<Part>>(item, [&](Ref<Part>) { weight += 4; });
  forEachWithin<AssetUse>(item, [&](const AssetUse&) { weight += 8; });
  return weight;
}

class AssetChecker {
 public:
  AssetChecker(const StoredAssets& stored, const ChargeBytes& charge)
      : stored_(stored), charge_(charge) {}

  std::vector<const Asset*> check() && {
    std::vector<const Asset*> bases;
    bases.reserve(stored_.assets.size());
    for (const StoredAsset& asset : stored_.assets) {
      asset.isBase() ? checkBase(asset) : checkOverrides(asset);
      bases.push_back(groups_[asset.group.offset()].base);
    }
    demand(basesUsed_ == stored_.bases.size(), kMismatch);
    return bases;
  }

 private:
  static constexpr const char* kMismatch = "its assets do not match their bases";

  struct Group {
    const Asset* base = nullptr;
    std::uint64_t weight = 0;
  };

  void checkBase(const StoredAsset& asset) {
    demand(basesUsed_ < stored_.bases.size() && asset.group.offset() <= groups_.size(), kMismatch);
    const Asset& base = stored_.bases[basesUsed_++];
    groups_.resize(std::max(groups_.size(), asset.group.offset() + 1));
    groups_[asset.group.offset()] = {&base, weightOf(base)};
    while (partWeights_.size() < highestPartOf(base)) {
      demand(partsUsed_ < stored_.parts.size(),
             "it refers to something that its library does not hold");
      partWeights_.push_back(weightOf(stored_.parts[partsUsed_++]));
    }
  }

  void checkOverrides(const StoredAsset& asset) {
    demand(asset.group.offset() < groups_.size(), kMismatch);
    const auto& [base, weight] = groups_[asset.group.offset()];
    std::vector<Ref<Part>> parts = base->parts;
    for (const auto& [position, part] : asset.reused) {
      demand(position < parts.size() && part.offset() < partWeights_.size(), kMismatch);
      parts[position] = part;
    }
    added_.assign(parts.size(), 0);
    for (const FieldOverride& change : asset.overrides) {
      charge_(4 * (change.parts.empty() ? parts.size() : 0));
      forEachTarget(change, parts.size(), [&](std::size_t position) {
        demand(position < parts.size(), kMismatch);
        added_[position] += 4;
      });
    }
    charge_(weight);
    for (std::size_t position = 0; position < parts.size(); ++position) {
      if (added_[position] > 0) {
        partWeights_.push_back(partWeights_[parts[position].offset()] + added_[position]);
        charge_(partWeights_.back());
      }
    }
  }

  const StoredAssets& stored_;
  const ChargeBytes& charge_;
  std::vector<Group> groups_;
  std::size_t basesUsed_ = 0;
  std::size_t partsUsed_ = 0;
  std::vector<std::uint64_t> partWeights_;  ///< For each of the library's parts so far.
  std::vector<std::uint64_t> added_;        ///< For each part of one asset.
};

}  // namespace

StoredAssets storeAssets(const Library& library) { return AssetStorer(library).store(); }

std::vector<const Asset*> checkAssets(const StoredAssets& stored, const ChargeBytes& charge) {
  return AssetChecker(stored, charge).check();
}

void expandAssets(const StoredAssets& stored, Library& library) {
  auto nextPart = stored.parts.begin();
  auto nextBase = stored.bases.begin();
  std::vector<const Asset*> bases;
  std::vector<std::optional<Part>> changed;
  reserveLarge(library.assets, stored.assets.size());
  reserveLarge(library.parts, stored.parts.size() + stored.assets.size() - stored.bases.size());
  for (const StoredAsset& item : stored.assets) {
    const auto& [group, reused, overrides] = item;
    if (item.isBase()) {
      bases.resize(std::max(bases.size(), group.offset() + 1));
      bases[group.offset()] = &*nextBase++;
    }
    Asset& asset = library.assets.emplace_back(*bases[group.offset()]);
    while (library.parts.size() < highestPartOf(asset)) {
      library.parts.push_back(*nextPart++);
    }
    for (const auto& [position, part] : reused) {
      asset.parts[position] = part;
    }
    applyAll(overrides, asset, library, changed);
    for (std::size_t position = 0; position < changed.size(); ++position) {
      if (std::optional<Part>& part = changed[position]) {
        library.parts.push_back(std::move(*part));
        asset.parts[position] = {static_cast<std::uint32_t>(library.parts.size())};
      }
    }
  }
  library.parts.insert(library.parts.end(), nextPart, stored.parts.end());
}

}  // namespace worldc
