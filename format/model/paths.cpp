#include "worldc/format/model/paths.h"

#include <algorithm>
#include <functional>
#include <tuple>

#include <fmt/core.h>

#include "worldc/format/content_index.h"
#include "worldc/format/support/digest.h"
#include "worldc/format/support/url.h"

namespace worldc {

std::string_view pathName(const Entity& entity) {
  return entity.name.empty() ? kindName(entity.kind) : entity.name;
}

std::string encodePathName(std::string_view name) {
  return percentEncode(
      name, [](char c) { return c == '/' || c == '[' || c == '#' || c == ':' || c == '%'; });
}

EntityPaths::EntityPaths(std::span<const Entity> entities)
    : ownTable_(tableOf(entities)), entities_(ownTable_.get()) {
  numberSiblings();
}

EntityPaths::EntityPaths(const EntityTable& entities) : entities_(&entities) { numberSiblings(); }

void EntityPaths::numberSiblings() {
  using SiblingName = std::pair<EntityIndex, std::string_view>;
  const std::size_t count = entities_->size();
  std::vector<SiblingName> names;
  std::vector<std::uint32_t> uses;
  ContentIndex<SiblingName> numbers(count);
  names.reserve(count);
  ordinals_.reserve(count);
  for (std::size_t offset = 0; offset < count; ++offset) {
    const SiblingName name{entities_->parent(entityAt(offset)),
                           entities_->pathName(entityAt(offset))};
    const std::uint64_t hash = checksumOf(std::as_bytes(std::span(name.second))) +
                               offsetOf(name.first) * 0x9e3779b97f4a7c15U;
    std::uint32_t& number = numbers.numberOf(name, hash, names);
    if (number == 0) {
      names.push_back(name);
      uses.push_back(0);
      number = static_cast<std::uint32_t>(names.size());
    }
    ordinals_.push_back(++uses[number - 1]);
  }
}

std::string EntityPaths::step(EntityIndex index) const {
  std::string name = encodePathName(entities_->pathName(index));
  const std::uint32_t ordinal = ordinals_[offsetOf(index)];
  if (ordinal > 1) {
    name.append("[").append(std::to_string(ordinal)).append("]");
  }
  return name;
}

std::string EntityPaths::path(EntityIndex index) const {
  std::vector<EntityIndex> lineage;
  for (; index != EntityIndex::None; index = entities_->parent(index)) {
    lineage.push_back(index);
  }
  std::string joined;
  std::for_each(lineage.rbegin(), lineage.rend(),
                [&](EntityIndex ancestor) { joined.append("/").append(step(ancestor)); });
  return joined;
}

}  // namespace worldc
