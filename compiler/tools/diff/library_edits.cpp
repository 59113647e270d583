#include "worldc/compiler/tools/diff/library_edits.h"

#include <algorithm>
#include <ranges>

#include <fmt/core.h>

namespace worldc::diff {

void LibraryEdits::follow(EntityIndex entity, const Link& link) {
  // If others still draw the asset as it was, what changed is this entity's overrides.
  const auto* assets = std::get_if<RefPair<Asset>>(&link.items);
  const bool overridden =
      assets && comparison_.after.hasAsset(comparison_.before.prints().of(assets->first));
  for (const std::size_t edit : editsBehind(link)) {
    if (overridden) {
      overrides_.emplace(entity, edits_[edit].change);
    } else if (std::vector<EntityIndex>& instances = edits_[edit].instances;
               instances.empty() || instances.back() != entity) {
      instances.push_back(entity);
    }
  }
}

const std::vector<std::size_t>& LibraryEdits::editsBehind(const Link& link) {
  const auto [entry, isNew] = followed_.try_emplace({link.items, link.field});
  std::vector<std::pair<Link, Owner>> open;
  if (isNew) {
    // An entity has one asset, so the field that holds it tells nothing.
    const bool toAsset = std::holds_alternative<RefPair<Asset>>(link.items);
    open.emplace_back(Link{toAsset ? "" : link.field, link.items}, Owner());
  }
  for (std::set<ItemPair> seen; !open.empty();) {
    auto [step, owner] = std::move(open.back());
    open.pop_back();
    // Nested assets may double with each level.
    if (std::holds_alternative<RefPair<Asset>>(step.items) && !seen.insert(step.items).second) {
      continue;
    }
    if (std::optional<Owner> named = asOwner(step.items)) {
      owner = std::move(*named);
      step.field.clear();
    }
    const Edits& edits = editsOf(step.items);
    for (FieldChange change : edits.fields) {
      change.field = joinFields(step.field, change.field);
      entry->second.push_back(enter(std::move(change), owner));
    }
    for (const Link& next : std::views::reverse(edits.links)) {
      open.emplace_back(Link{joinFields(step.field, next.field), next.items}, owner);
    }
  }
  return entry->second;
}

const Edits& LibraryEdits::editsOf(const ItemPair& items) {
  const auto [entry, isNew] = compared_.try_emplace(items);
  if (isNew) {
    entry->second = editsOfItem(comparison_, items);
  }
  return entry->second;
}

std::optional<LibraryEdits::Owner> LibraryEdits::asOwner(const ItemPair& items) const {
  const Library& library = comparison_.after.world().library;
  Owner owner;
  if (const auto* assets = std::get_if<RefPair<Asset>>(&items)) {
    owner = {Subject::Asset, library[assets->second].name};
  } else if (const auto* materials = std::get_if<RefPair<Material>>(&items)) {
    owner = {Subject::Material, library[materials->second].name};
  }
  return owner.name.empty() ? std::nullopt : std::optional(owner);
}

std::size_t LibraryEdits::enter(FieldChange change, const Owner& owner) {
  const std::string delta =
      change.delta ? fmt::format("{} {}", change.delta->count, change.delta->place) : "";
  const auto [entry, isNew] = editsByContent_.try_emplace(
      {change.field, change.before, change.after, delta}, edits_.size());
  if (isNew) {
    edits_.push_back({std::move(change), owner.subject});
  }
  if (!owner.name.empty()) {
    edits_[entry->second].owners.insert("#" + encodePathName(owner.name));
  }
  return entry->second;
}

LibraryEdits::Sorted LibraryEdits::sort() const {
  Sorted sorted{overrides_};
  std::map<std::string, std::size_t> changeOfPath;
  std::vector<std::set<EntityIndex>> instances;
  for (const Edit& edit : edits_) {
    if (edit.instances.empty()) {
      continue;
    }
    const std::string owner = edit.owners.empty() ? "" : *edit.owners.begin();
    if (edit.instances.size() == 1) {
      sorted.ofOneEntity.emplace(edit.instances.front(), edit.change)->second.field =
          joinFields(owner, edit.change.field);
      continue;
    }
    // What has no name is known by the first entity that draws it.
    const std::string path =
        owner.empty() ? comparison_.after.paths().path(edit.instances.front()) : owner;
    const auto [entry, isNew] = changeOfPath.try_emplace(path, sorted.shared.size());
    if (isNew) {
      sorted.shared.push_back({.subject = edit.subject, .path = path});
      instances.emplace_back();
    }
    std::vector<std::string>& others = sorted.shared[entry->second].others;
    std::set<std::string> owners = edit.owners;
    owners.insert(others.begin(), others.end());
    owners.erase(owner);
    others.assign(owners.begin(), owners.end());
    sorted.shared[entry->second].fields.push_back(edit.change);
    instances[entry->second].insert(edit.instances.begin(), edit.instances.end());
  }
  for (std::size_t i = 0; i < instances.size(); ++i) {
    for (const EntityIndex instance : instances[i]) {
      sorted.shared[i].instances.push_back(comparison_.after.paths().path(instance));
      sorted.shared[i].entities.push_back({comparison_.matching.oldOf(instance).value(), instance});
    }
  }
  return sorted;
}

}  // namespace worldc::diff
