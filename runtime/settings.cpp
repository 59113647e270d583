#include "worldc/runtime/settings.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "worldc/format/behaviours/family_bounds.h"
#include "worldc/format/behaviours/rules.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"
#include "worldc/runtime/experiment/path_pattern.h"
#include "worldc/runtime/scene.h"

namespace worldc::sim {
namespace {

[[noreturn]] void refuseSetting(std::string_view what, const behaviour::Complaint& complaint) {
  throw Failure(fmt::format("cannot set {}: {}{}{}", what, complaint.message,
                            complaint.help.empty() ? "" : "; ", complaint.help));
}

std::string offer(std::string_view word, std::span<const std::string_view> choices) {
  if (const auto nearest = nearestWord(word, choices)) {
    return fmt::format("did you mean '{}'?", *nearest);
  }
  return choices.empty() ? "it has none" : fmt::format("choose {}", listWords(choices));
}

struct SettingKey {
  std::string_view entity;
  std::string_view element;
  std::string_view attribute;
};

SettingKey splitKey(std::string_view key) {
  const std::size_t colon = key.rfind(':');
  const std::size_t dot = key.find('.', colon);
  if (dot == std::string_view::npos) {
    refuseSetting(quote(key), {"a key is ENTITY:BEHAVIOUR.ATTRIBUTE, such as guard:patrol.speed"});
  }
  return {key.substr(0, colon), key.substr(colon + 1, dot - colon - 1), key.substr(dot + 1)};
}

}  // namespace

SettingsReader::SettingsReader(const Scene& scene)
    : scene_(scene), outline_(scene.outline()), finder_(outline_) {}

Overrides SettingsReader::read(std::vector<Setting> settings) const {
  Overrides overrides{.settings = std::move(settings)};
  for (const Setting& setting : overrides.settings) {
    for (const EntityIndex owner : ownersOf(setting)) {
      apply(setting, owner, overrides);
    }
  }
  // Only now, so that a minimum and a maximum can move together.
  for (const auto& [owner, behaviours] : overrides.behaviours) {
    for (const Behaviour& changed : behaviours) {
      if (const auto faults = behaviour::parameterFaults(changed); !faults.empty()) {
        refuseSetting(fmt::format("the {} of {}", behaviour::elementName(changed),
                                  quote(outline_.paths().path(owner))),
                      faults.front().complaint);
      }
    }
  }
  return overrides;
}

std::string SettingsReader::wholeKey(const std::string& key) const {
  return wholeKeys(key).front();
}

std::vector<std::string> SettingsReader::wholeKeys(const std::string& key) const {
  const SettingKey parts = splitKey(key);
  std::vector<std::string> keys;
  for (const EntityIndex owner : ownersOf({.key = key})) {
    keys.push_back(
        fmt::format("{}:{}.{}", outline_.paths().path(owner), parts.element, parts.attribute));
  }
  return keys;
}

std::vector<EntityIndex> SettingsReader::ownersOf(const Setting& setting) const {
  const SettingKey key = splitKey(setting.key);
  // A name may have these characters in it.
  if (key.entity.find_first_of("*?") == std::string_view::npos ||
      !finder_.find(key.entity, EntityIndex::None).empty()) {
    return {resolve(setting, key.entity, EntityIndex::None)};
  }
  const PathPattern pattern(key.entity);
  std::vector<EntityIndex> owners;
  for (std::size_t offset = 0; offset < outline_.table().size(); ++offset) {
    const std::span<const Behaviour> behaviours = outline_.table().behaviours(entityAt(offset));
    if (std::ranges::count(behaviours, key.element, behaviour::elementName) != 0 &&
        pattern.matches(outline_.paths().path(entityAt(offset)))) {
      owners.push_back(entityAt(offset));
    }
  }
  if (owners.empty()) {
    refuseSetting(quote(setting.key), {fmt::format("no entity that matches {} has a behaviour {}",
                                                   quote(key.entity), quote(key.element))});
  }
  return owners;
}

std::optional<behaviour::Complaint> SettingsReader::measureFit(Behaviour& changed,
                                                               EntityIndex owner) const {
  std::optional<behaviour::Fit>* fit = behaviour::fitOf(changed);
  if (!fit || *fit != behaviour::Fit()) {
    return std::nullopt;
  }
  return behaviour::storeBox(
      **fit, behaviour::FamilyMeasurer(outline_, scene_.world().library).measure(owner));
}

void SettingsReader::apply(const Setting& setting, EntityIndex owner, Overrides& overrides) const {
  const SettingKey key = splitKey(setting.key);
  std::vector<Behaviour>& behaviours =
      overrides.behaviours.try_emplace(owner, outline_[owner].behaviours).first->second;

  const auto changed = std::ranges::find(behaviours, key.element, behaviour::elementName);
  if (changed == behaviours.end()) {
    std::vector<std::string_view> present(behaviours.size());
    std::ranges::transform(behaviours, present.begin(), behaviour::elementName);
    refuseSetting(quote(setting.key),
                  {fmt::format("{} has no behaviour {}", quote(outline_.paths().path(owner)),
                               quote(key.element)),
                   offer(key.element, present)});
  }

  const behaviour::Attribute* attribute = behaviour::findAttribute(*changed, key.attribute);
  std::optional<behaviour::Complaint> complaint;
  if (!attribute) {
    std::vector<std::string_view> names;
    for (const behaviour::Attribute& known : behaviour::attributesOf(*changed)) {
      names.emplace_back(known.name);
    }
    complaint = {fmt::format("{} has no attribute {}", key.element, quote(key.attribute)),
                 offer(key.attribute, names)};
  } else if (attribute->reference) {
    const EntityIndex target = resolve(setting, setting.value, owner);
    behaviour::setReference(*changed, key.attribute, target);
    if (!behaviour::targetsOf(*changed).empty()) {
      complaint = behaviour::targetFault(outline_, owner, target);
    }
  } else {
    complaint = behaviour::setAttribute(*changed, key.attribute, setting.value);
    complaint = complaint ? complaint : measureFit(*changed, owner);
  }
  if (complaint) {
    refuseSetting(quote(setting.key), *complaint);
  }
}

EntityIndex SettingsReader::resolve(const Setting& setting, std::string_view reference,
                                    EntityIndex from) const {
  const std::vector<EntityIndex> matches = finder_.find(reference, from);
  if (matches.size() != 1) {
    refuseSetting(quote(setting.key), finder_.explain(reference, matches));
  }
  return matches.front();
}

}  // namespace worldc::sim
