#include "worldc/validator/veml/transforms.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/validator/schema/violations.h"

namespace worldc::veml {
namespace {

constexpr double kRotationTolerance = 0.001;

/// Whether every component that is present could be read.
template <Record Components>
bool readComponents(const syntax::Element& element, Components& components, ValueReader& values) {
  bool readable = true;
  forEachField(components, [&](std::string_view name, double& component) {
    const auto value = syntax::attributeValue(element, name);
    readable = (!value || values.read(*value, component)) && readable;
  });
  return readable;
}

Vec3 readScale(const syntax::Element& parent, std::string_view name, ValueReader& values) {
  Vec3 scale{1, 1, 1};
  if (const syntax::Element* element = values.claimChild(parent, name)) {
    readComponents(*element, scale, values);
    if (scale.x == 0 || scale.y == 0 || scale.z == 0) {
      values.report(Code::ZeroScale, *element,
                    fmt::format("the {} ({}, {}, {}) flattens the entity and its children", name,
                                scale.x, scale.y, scale.z),
                    "use 1 to leave an axis unscaled");
    }
  }
  return scale;
}

void readFractions(const syntax::Element& parent, std::string_view name, Vec2& fractions,
                   ValueReader& values) {
  if (const syntax::Element* element = values.claimChild(parent, name)) {
    readComponents(*element, fractions, values);
    forEachField(fractions, [&](std::string_view axis, double fraction) {
      values.requireFraction(syntax::attributeValue(*element, axis), fraction,
                             "despite the name, it is a fraction of the parent: 0.5 is half");
    });
  }
}

CanvasRectangle readCanvasRectangle(const syntax::Element& element, ValueReader& values) {
  CanvasRectangle rectangle;
  readFractions(element, "position-percent", rectangle.position, values);
  readFractions(element, "size-percent", rectangle.size, values);
  values.readAttribute(element, "align-horizontal", rectangle.alignHorizontal);
  values.readAttribute(element, "align-vertical", rectangle.alignVertical);
  values.readAttribute(element, "stretch-to-parent", rectangle.stretchToParent);
  return rectangle;
}

template <class... Kinds>
bool isAnyOf(const Kind& kind) {
  return (std::holds_alternative<Kinds>(kind) || ...);
}

bool isMeshLike(const Kind& kind) { return isAnyOf<Mesh, Primitive, Automobile, Airplane>(kind); }

std::span<const std::string_view> transformsFor(const Kind& kind) {
  static constexpr auto kAll = words("scaletransform", "sizetransform", "canvastransform");
  if (isInterfaceElement(kind)) {
    return std::span(kAll).last(1);
  }
  return std::span(kAll).first(isMeshLike(kind) || isAnyOf<Character, Canvas, Terrain>(kind) ? 2
                                                                                             : 1);
}

}  // namespace

Vec3 readPosition(const syntax::Element& parent, std::string_view name, ValueReader& values) {
  Vec3 position;
  if (const syntax::Element* element = values.claimChild(parent, name)) {
    readComponents(*element, position, values);
  }
  return position;
}

Quat readRotation(const syntax::Element& parent, std::string_view name, ValueReader& values) {
  Quat turn;
  const syntax::Element* element = values.claimChild(parent, name);
  if (!element || !readComponents(*element, turn, values)) {
    return {};
  }
  const Quat unit = normalized(turn);
  if (std::abs(length(turn) - 1) > kRotationTolerance) {
    values.report(
        Code::UnnormalizedRotation, *element,
        fmt::format("the rotation ({}, {}, {}, {}) has length {:.4g}, not 1", turn.x, turn.y,
                    turn.z, turn.w, length(turn)),
        fmt::format(
            R"(it is a quaternion, not angles, and is read as x="{:.4g}" y="{:.4g}" z="{:.4g}" w="{:.4g}")",
            unit.x, unit.y, unit.z, unit.w));
  }
  return unit;
}

Transform readTransform(const syntax::Element& element, ValueReader& values) {
  const std::string_view type = schema::typeNameOf(element);
  if (type == "canvastransform") {
    return readCanvasRectangle(element, values);
  }
  const Vec3 position = readPosition(element, "position", values);
  const Quat rotation = readRotation(element, "rotation", values);
  if (type == "sizetransform") {
    return SizedPose{position, rotation, readScale(element, "size", values)};
  }
  return Pose{position, rotation, readScale(element, "scale", values)};
}

void checkTransformFits(const syntax::Element& element, const Entity& entity,
                        const ValueReader& values) {
  const std::string_view type = schema::typeNameOf(element);
  const std::span<const std::string_view> allowed = transformsFor(entity.kind);
  if (std::ranges::count(allowed, type) == 0) {
    values.report(isMeshLike(entity.kind) ? Code::IgnoredTransform : Code::WrongTransform,
                  *syntax::attributeValue(element, "xsi:type"),
                  fmt::format("{} cannot position an entity of type '{}'", quote(type),
                              kindName(entity.kind)),
                  "expected " + listWords(allowed));
  }
}

}  // namespace worldc::veml
