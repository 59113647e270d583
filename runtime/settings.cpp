#include "worldc/runtime/settings.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "worldc/format/behaviours/rules.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"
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

SettingsReader::SettingsReader(const Scene& scene) : outline_(scene.outline()), finder_(outline_) {}

Overrides SettingsReader::read(std::vector<Setting> settings) const {
  Overrides overrides{.settings = std::move(settings)};
  for (const Setting& setting : overrides.settings) {
    apply(setting, overrides);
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
  const auto [entity, element, attribute] = splitKey(key);
  const EntityIndex owner = resolve({.key = key}, entity, EntityIndex::None);
  return fmt::format("{}:{}.{}", outline_.paths().path(owner), element, attribute);
}

void SettingsReader::apply(const Setting& setting, Overrides& overrides) const {
  const SettingKey key = splitKey(setting.key);
  const EntityIndex owner = resolve(setting, key.entity, EntityIndex::None);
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
