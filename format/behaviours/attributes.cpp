#include "worldc/format/behaviours/attributes.h"

#include <algorithm>
#include <array>
#include <type_traits>
#include <utility>

#include <fmt/core.h>

#include "worldc/format/support/numbers.h"
#include "worldc/format/support/text.h"

namespace worldc::behaviour {
namespace {

/// One alternative of `Behaviour`, under the names that XML gives it.
struct Element {
  std::string name;
  Behaviour defaults;
  std::vector<Attribute> attributes;  ///< In the order of the fields.
};

template <class Sort>
Element describeElement() {
  // The other behaviours have a default for everything but their references.
  constexpr bool kLacksDefaults = std::is_same_v<Sort, Patrol> || std::is_same_v<Sort, Lifetime>;
  const Sort defaults;
  Element element{.name = kebabCase(Sort::kName), .defaults = defaults};
  forEachField(defaults, [&]<class Field>(std::string_view field, const Field& /*value*/) {
    constexpr bool kReference = std::is_same_v<Field, EntityIndex>;
    element.attributes.push_back(
        {.name = field == "original" ? "template" : kebabCase(field),
         .required = kReference || (kLacksDefaults && !std::is_enum_v<Field>),
         .reference = kReference});
  });
  return element;
}

const auto& allElements() {
  static const auto kElements = []<class... Sorts>(std::type_identity<std::variant<Sorts...>>) {
    return std::array{describeElement<Sorts>()...};
  }(std::type_identity<Behaviour>());
  return kElements;
}

template <class Visit>
void visitAttribute(Behaviour& behaviour, std::string_view name, Visit visit) {
  auto attribute = attributesOf(behaviour).begin();
  const auto visitIfNamed = [&](std::string_view /*field*/, auto& value) {
    if (attribute++->name == name) {
      visit(value);
    }
  };
  std::visit([&](auto& sort) { forEachField(sort, visitIfNamed); }, behaviour);
}

Complaint isNot(std::string_view text, std::string_view expected, std::string help = {}) {
  return {fmt::format("{} is not {}", quote(text), expected), std::move(help)};
}

template <class Value, class Field>
std::optional<Complaint> storeOr(const std::optional<Value>& value, Field& field,
                                 std::string_view text, std::string_view expected) {
  if (!value) {
    return isNot(text, expected);
  }
  field = *value;
  return std::nullopt;
}

std::optional<Complaint> readValue(std::string_view text, double& number) {
  return storeOr(parseNumber<double>(text), number, text, "a finite number");
}

std::optional<Complaint> readValue(std::string_view text, std::optional<std::uint32_t>& count) {
  return storeOr(parseNumber<std::uint32_t>(text), count, text,
                 "a whole number from 0 to 4294967295");
}

std::optional<Complaint> readValue(std::string_view text, Vec3& point) {
  return storeOr(parsePoint(text), point, text, "three numbers, as in '1,0,2.5'");
}

std::optional<Complaint> readValue(std::string_view text, Floor& floor) {
  if (trim(text) == "terrain") {
    floor = {.terrain = true};
  } else if (const auto height = parseNumber<double>(text)) {
    floor = {.height = *height};
  } else {
    return isNot(text, "a height or 'terrain'");
  }
  return std::nullopt;
}

std::optional<Complaint> readValue(std::string_view text, Footing& footing) {
  return storeOr(meaningOf<Footing>(trim(text)), footing, text, "'terrain' or 'none'");
}

std::optional<Complaint> readValue(std::string_view text, std::optional<Fit>& fit) {
  if (trim(text) == "bounds") {
    fit = fit.value_or(Fit());
  } else if (trim(text) == "origin") {
    fit.reset();
  } else {
    return isNot(text, "'bounds' or 'origin'");
  }
  return std::nullopt;
}

std::optional<Complaint> readValue(std::string_view text, Axes& axes) {
  Axes named;
  for (const std::string_view word : splitWords(text)) {
    if (word != "x" && word != "y" && word != "z") {
      return isNot(word, "x, y or z", "separate the axes with spaces, as in 'x z'");
    }
    named = {named.x || word == "x", named.y || word == "y", named.z || word == "z"};
  }
  axes = named;
  return std::nullopt;
}

std::optional<Complaint> readValue(std::string_view text, std::vector<Vec3>& route) {
  std::vector<std::string_view> parts = split(text, ';');
  if (trim(parts.back()).empty()) {
    parts.pop_back();
  }
  std::vector<Vec3> points;
  for (const std::string_view part : parts) {
    const std::optional<Vec3> point = parsePoint(part);
    if (!point) {
      return Complaint{
          fmt::format("point {}, {}, is not three numbers", points.size() + 1, quote(trim(part))),
          "separate the points with semicolons, as in '0,0,0; 4,0,0'"};
    }
    points.push_back(*point);
  }
  route = std::move(points);
  return std::nullopt;
}

}  // namespace

std::vector<std::string_view> elementNames() {
  std::vector<std::string_view> names;
  for (const Element& element : allElements()) {
    names.emplace_back(element.name);
  }
  return names;
}

std::string_view elementName(const Behaviour& behaviour) {
  return allElements()[behaviour.index()].name;
}

std::optional<Behaviour> behaviourOfElement(std::string_view element) {
  const auto* found = std::ranges::find(allElements(), element, &Element::name);
  return found == allElements().end() ? std::nullopt : std::optional(found->defaults);
}

const std::vector<Attribute>& attributesOf(const Behaviour& behaviour) {
  return allElements()[behaviour.index()].attributes;
}

const Attribute* findAttribute(const Behaviour& behaviour, std::string_view name) {
  const std::vector<Attribute>& attributes = attributesOf(behaviour);
  const auto found = std::ranges::find(attributes, name, &Attribute::name);
  return found == attributes.end() ? nullptr : &*found;
}

std::optional<Complaint> setAttribute(Behaviour& behaviour, std::string_view name,
                                      std::string_view text) {
  std::optional<Complaint> complaint;
  visitAttribute(behaviour, name, [&]<class Field>(Field& field) {
    if constexpr (!std::is_same_v<Field, EntityIndex>) {
      complaint = readValue(text, field);
    }
  });
  if (complaint) {
    complaint->message = fmt::format("{} {}", name, complaint->message);
  }
  return complaint;
}

void setReference(Behaviour& behaviour, std::string_view name, EntityIndex target) {
  visitAttribute(behaviour, name, [&]<class Field>(Field& field) {
    if constexpr (std::is_same_v<Field, EntityIndex>) {
      field = target;
    }
  });
}

std::vector<EntityIndex> targetsOf(const Behaviour& behaviour) {
  std::vector<EntityIndex> targets;
  const auto collect = [&]<class Field>(std::string_view /*name*/, const Field& field) {
    if constexpr (std::is_same_v<Field, EntityIndex>) {
      targets.push_back(field);
    }
  };
  if (!std::holds_alternative<Spawn>(behaviour)) {
    std::visit([&](const auto& sort) { forEachField(sort, collect); }, behaviour);
  }
  return targets;
}

std::optional<Fit>* fitOf(Behaviour& behaviour) {
  if (auto* rod = std::get_if<DualAnchor>(&behaviour)) {
    return &rod->fit;
  }
  auto* panel = std::get_if<TripleAnchor>(&behaviour);
  return panel ? &panel->fit : nullptr;
}

std::optional<Vec3> parsePoint(std::string_view text) {
  const std::vector<std::string_view> parts =
      text.find(',') == std::string_view::npos ? splitWords(text) : split(text, ',');
  if (parts.size() != 3) {
    return std::nullopt;
  }
  const auto x = parseNumber<double>(parts[0]);
  const auto y = parseNumber<double>(parts[1]);
  const auto z = parseNumber<double>(parts[2]);
  return x && y && z ? std::optional(Vec3{*x, *y, *z}) : std::nullopt;
}

}  // namespace worldc::behaviour
