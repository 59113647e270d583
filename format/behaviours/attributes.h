#pragma once

// Behaviours as people write them: in the elements of a source, and in `worldc run --set`.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/format/model/behaviours.h"

namespace worldc::behaviour {

/// What is wrong with something that a user wrote.
struct Complaint {
  std::string message;
  std::string help;  ///< May be empty.
};

/// `falling`, `dual-anchor` and so on, in the order of `Behaviour`.
std::vector<std::string_view> elementNames();
std::string_view elementName(const Behaviour& behaviour);
/// The behaviour of that element, with its defaults.
std::optional<Behaviour> behaviourOfElement(std::string_view element);

struct Attribute {
  std::string name;
  bool required = false;
  bool reference = false;  ///< It names an entity, which `setReference` stores.
};

const std::vector<Attribute>& attributesOf(const Behaviour& behaviour);
/// Null if the behaviour has no such attribute.
const Attribute* findAttribute(const Behaviour& behaviour, std::string_view name);

/// Reads an attribute that is no reference. If `text` has the wrong form, nothing is changed.
std::optional<Complaint> setAttribute(Behaviour& behaviour, std::string_view name,
                                      std::string_view text);
void setReference(Behaviour& behaviour, std::string_view name, EntityIndex target);

/// The entities that the behaviour keeps up with. A spawner's template is not one.
std::vector<EntityIndex> targetsOf(const Behaviour& behaviour);

/// Null unless it is an anchor.
std::optional<Fit>* fitOf(Behaviour& behaviour);

/// Three numbers, separated by commas or by spaces.
std::optional<Vec3> parsePoint(std::string_view text);

}  // namespace worldc::behaviour
