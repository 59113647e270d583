#include "worldc/format/behaviours/references.h"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "worldc/format/support/numbers.h"
#include "worldc/format/support/text.h"

namespace worldc::behaviour {
namespace {

constexpr std::size_t kMostMatches = 4;

/// Undoes `encodePathName`. A `%` that starts no escape stands for itself.
std::string decodePathName(std::string_view encoded) {
  std::string name;
  while (!encoded.empty()) {
    std::uint8_t byte = 0;
    const bool escape =
        encoded.size() >= 3 && encoded[0] == '%' &&
        std::from_chars(&encoded[1], &encoded[1] + 2, byte, 16).ptr == &encoded[1] + 2;
    name += escape ? static_cast<char>(byte) : encoded[0];
    encoded.remove_prefix(escape ? 3 : 1);
  }
  return name;
}

/// The `[2]` that ends a step, or else nothing.
std::string_view ordinalOf(std::string_view step) {
  const std::size_t open = step.rfind('[');
  if (open == std::string_view::npos || !step.ends_with(']')) {
    return {};
  }
  const std::string_view digits = step.substr(open + 1, step.size() - open - 2);
  return !digits.empty() && std::ranges::all_of(digits, isDigit) ? step.substr(open) : "";
}

/// 0, which no entity has, unless the ordinal is written as a path would have it.
std::uint32_t numberOfOrdinal(std::string_view ordinal) {
  return ordinal.starts_with("[0")
             ? 0
             : parseNumber<std::uint32_t>(ordinal.substr(1, ordinal.size() - 2)).value_or(0);
}

std::string nameOfStep(std::string_view step) {
  return decodePathName(step.substr(0, step.size() - ordinalOf(step).size()));
}

std::span<const EntityIndex> between(std::span<const EntityIndex> sorted, EntityIndex begin,
                                     EntityIndex end) {
  return {std::ranges::lower_bound(sorted, begin), std::ranges::lower_bound(sorted, end)};
}

}  // namespace

ReferenceFinder::ReferenceFinder(const Outline& outline) : outline_(outline) {
  for (std::size_t offset = 0; offset < outline.entities().size(); ++offset) {
    const Entity& entity = outline.entities()[offset];
    std::vector<EntityIndex>& named = byName_[pathName(entity)].all;
    if (named.empty()) {
      names_.push_back(pathName(entity));
    }
    named.push_back(entityAt(offset));
    byId_.emplace_back(entity.id, entityAt(offset));
  }
  std::ranges::sort(byId_);
  for (auto& [name, namesakes] : byName_) {
    namesakes.byParent = namesakes.all;
    std::ranges::sort(namesakes.byParent, {}, [&](EntityIndex index) {
      return std::pair(outline.table().parent(index), index);
    });
    namesakes.byOrdinal = namesakes.all;
    std::ranges::sort(namesakes.byOrdinal, {}, [&](EntityIndex index) {
      return std::pair(outline.paths().ordinal(index), index);
    });
  }
}

std::vector<EntityIndex> ReferenceFinder::find(std::string_view reference, EntityIndex from) const {
  reference = trim(reference);
  if (const std::optional<Uuid> id = parseUuid(reference)) {
    const auto found = std::ranges::lower_bound(byId_, std::pair(*id, entityAt(0)));
    if (found != byId_.end() && found->first == *id) {
      return {found->second};
    }
  }
  if (reference.starts_with('/')) {
    return findWholePath(reference);
  }
  std::vector<Step> steps;
  for (const std::string_view text : split(reference, '/')) {
    steps.push_back(readStep(text));
  }
  std::vector<EntityIndex> matches = findBelow(from, steps);
  while (matches.empty() && from != EntityIndex::None) {
    from = outline_[from].parent;
    matches = findBelow(from, steps);
  }
  return matches;
}

ReferenceFinder::Step ReferenceFinder::readStep(std::string_view text) const {
  const auto found = byName_.find(nameOfStep(text));
  if (found == byName_.end()) {
    return {};
  }
  const std::string_view ordinal = ordinalOf(text);
  if (ordinal.empty()) {
    return found->second.all;
  }
  const auto numbered =
      std::ranges::equal_range(found->second.byOrdinal, numberOfOrdinal(ordinal), {},
                               [&](EntityIndex index) { return outline_.paths().ordinal(index); });
  return {numbered.begin(), numbered.end()};
}

ReferenceFinder::Range ReferenceFinder::below(EntityIndex scope) const {
  return scope == EntityIndex::None ? Range{entityAt(0), entityAt(outline_.entities().size())}
                                    : Range{entityAt(offsetOf(scope) + 1), outline_.endOf(scope)};
}

std::vector<EntityIndex> ReferenceFinder::findWholePath(std::string_view path) const {
  EntityIndex reached = EntityIndex::None;
  for (const std::string_view step : split(path.substr(1), '/')) {
    const auto found = byName_.find(nameOfStep(step));
    if (found == byName_.end()) {
      return {};
    }
    const auto siblings =
        std::ranges::equal_range(found->second.byParent, reached, {},
                                 [&](EntityIndex index) { return outline_.table().parent(index); });
    const std::uint32_t number = ordinalOf(step).empty() ? 1 : numberOfOrdinal(ordinalOf(step));
    if (number == 0 || number > siblings.size()) {
      return {};
    }
    reached = siblings[number - 1];
  }
  return {reached};
}

std::vector<EntityIndex> ReferenceFinder::findBelow(EntityIndex scope,
                                                    std::span<const Step> steps) const {
  // A match lies at or below an entity of each step, so only the rarest step need be tried.
  auto [searched, end] = below(scope);
  std::span<const EntityIndex> rarest = between(steps.back(), searched, end);
  for (const Step& step : steps) {
    const std::span<const EntityIndex> named = between(step, searched, end);
    rarest = named.size() < rarest.size() ? named : rarest;
  }
  std::vector<EntityIndex> matches;
  for (const EntityIndex top : rarest) {
    if (top < searched) {
      continue;
    }
    searched = outline_.endOf(top);
    for (const EntityIndex candidate : between(steps.back(), top, searched)) {
      if (leadsTo(candidate, scope, steps)) {
        matches.push_back(candidate);
      }
      if (matches.size() == kMostMatches) {
        return matches;
      }
    }
  }
  return matches;
}

bool ReferenceFinder::leadsTo(EntityIndex index, EntityIndex scope,
                              std::span<const Step> steps) const {
  if (!std::ranges::binary_search(steps.back(), index)) {
    return false;
  }
  std::size_t unmet = steps.size() - 1;
  for (index = outline_[index].parent; unmet > 0 && index != scope;
       index = outline_[index].parent) {
    unmet -= std::ranges::binary_search(steps[unmet - 1], index) ? 1U : 0U;
  }
  return unmet == 0;
}

Complaint ReferenceFinder::explain(std::string_view reference, std::span<const EntityIndex> matches,
                                   Suggest suggest) const {
  if (matches.empty()) {
    const std::string suggestion =
        suggest == Suggest::Nearest ? suggestionFor(trim(reference)) : "";
    return {fmt::format("{} does not match any entity", quote(reference)),
            suggestion.empty() ? "give an entity's name, path or id"
                               : fmt::format("did you mean {}?", quote(suggestion))};
  }
  std::vector<std::string> paths;
  for (const EntityIndex match : matches) {
    paths.push_back(paths.size() + 1 < kMostMatches ? quote(outline_.paths().path(match)) : "more");
  }
  return {fmt::format("{} is ambiguous: it could be {}", quote(reference),
                      listWords(std::vector<std::string_view>(paths.begin(), paths.end()))),
          "give the full path, or the entity's id"};
}

std::string ReferenceFinder::suggestionFor(std::string_view reference) const {
  const bool whole = reference.starts_with('/');
  std::string mended;
  std::string last;
  for (const std::string_view step : split(reference.substr(whole ? 1 : 0), '/')) {
    const std::string name = nameOfStep(step);
    last = encodePathName(byName_.contains(name) ? name : nearestWord(name, names_).value_or(name));
    mended.append(mended.empty() && !whole ? "" : "/").append(last).append(ordinalOf(step));
  }
  if (!find(mended).empty()) {
    return mended;
  }
  // The way there is wrong, but the name may be right.
  const std::vector<EntityIndex> namesakes = find(last);
  return namesakes.empty() ? "" : outline_.paths().path(namesakes.front());
}

}  // namespace worldc::behaviour
