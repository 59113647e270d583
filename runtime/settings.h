#pragma once

// Changes the parameters of behaviours without building the world again.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "worldc/format/behaviours/attributes.h"
#include "worldc/format/behaviours/references.h"

namespace worldc::sim {

class Scene;

struct Setting {
  /// `ENTITY:BEHAVIOUR.ATTRIBUTE`, such as `guard:patrol.speed`. The entity may be a `PathPattern`.
  std::string key;
  std::string value;  ///< As the attribute would be written in a source.
  WORLDC_RECORD(Setting, key, value)
};

/// Settings, and the behaviours of each entity that they change. `SettingsReader` makes them.
struct Overrides {
  std::vector<Setting> settings;
  std::map<EntityIndex, std::vector<Behaviour>> behaviours;
};

class SettingsReader {
 public:
  /// The scene must outlive it.
  explicit SettingsReader(const Scene& scene);

  /// Of two settings of one attribute, the later holds. Throws `Failure` if a key names nothing, or
  /// if a behaviour would break a rule.
  Overrides read(std::vector<Setting> settings) const;

  /// The key with its entity's whole path, which is equal for all keys of one attribute.
  std::string wholeKey(const std::string& key) const;
  /// The same for each entity that a pattern matches.
  std::vector<std::string> wholeKeys(const std::string& key) const;

 private:
  std::vector<EntityIndex> ownersOf(const Setting& setting) const;
  void apply(const Setting& setting, EntityIndex owner, Overrides& overrides) const;
  std::optional<behaviour::Complaint> measureFit(Behaviour& changed, EntityIndex owner) const;
  EntityIndex resolve(const Setting& setting, std::string_view reference, EntityIndex from) const;

  const Scene& scene_;
  const behaviour::Outline& outline_;
  behaviour::ReferenceFinder finder_;
};

}  // namespace worldc::sim
