#include "worldc/format/model/paths.h"

#include <algorithm>
#include <functional>
#include <tuple>

#include <fmt/core.h>

namespace worldc {

std::string_view pathName(const Entity& entity) {
  return entity.name.empty() ? kindName(entity.kind) : entity.name;
}

std::string encodePathName(std::string_view name) {
  std::string encoded;
  for (const char c : name) {
    if (c == '/' || c == '[' || c == '#' || c == ':' || c == '%') {
      encoded += fmt::format("%{:02X}", static_cast<unsigned>(c));
    } else {
      encoded += c;
    }
  }
  return encoded;
}

EntityPaths::EntityPaths(std::span<const Entity> entities)
    : entities_(entities), ordinals_(entities.size(), 1) {
  struct Sibling {
    EntityIndex parent;
    std::uint32_t offset;
    std::size_t nameHash;  ///< Spares most comparisons a look at the names.
    std::string_view name;
  };
  std::vector<Sibling> siblings;
  siblings.reserve(entities.size());
  for (std::uint32_t offset = 0; offset < entities.size(); ++offset) {
    const std::string_view name = pathName(entities[offset]);
    siblings.push_back(
        {entities[offset].parent, offset, std::hash<std::string_view>()(name), name});
  }
  const auto key = [](const Sibling& one) { return std::tie(one.parent, one.nameHash, one.name); };
  std::ranges::stable_sort(siblings, {}, key);
  for (std::size_t i = 1; i < siblings.size(); ++i) {
    if (key(siblings[i]) == key(siblings[i - 1])) {
      ordinals_[siblings[i].offset] = ordinals_[siblings[i - 1].offset] + 1;
    }
  }
}

std::string EntityPaths::step(EntityIndex index) const {
  const std::string name = encodePathName(pathName(entities_[offsetOf(index)]));
  const std::uint32_t ordinal = ordinals_[offsetOf(index)];
  return ordinal == 1 ? name : fmt::format("{}[{}]", name, ordinal);
}

std::string EntityPaths::path(EntityIndex index) const {
  std::vector<EntityIndex> lineage;
  for (; index != EntityIndex::None; index = entities_[offsetOf(index)].parent) {
    lineage.push_back(index);
  }
  std::string joined;
  std::for_each(lineage.rbegin(), lineage.rend(),
                [&](EntityIndex ancestor) { joined.append("/").append(step(ancestor)); });
  return joined;
}

}  // namespace worldc
