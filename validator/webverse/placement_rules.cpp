#include <fmt/core.h>

#include "worldc/format/model/placement.h"
#include "worldc/validator/webverse/poses.h"
#include "worldc/validator/webverse/rules.h"

namespace worldc::webverse {
namespace {

/// How much larger `scale` is than `own`, along each axis.
Vec3 growthOf(Vec3 scale, Vec3 own) {
  const auto ratio = [](double a, double b) { return b == 0 ? 1 : a / b; };
  return {ratio(scale.x, own.x), ratio(scale.y, own.y), ratio(scale.z, own.z)};
}

/// What WebVerse does with the entity instead, in clauses; empty if the two poses look alike.
std::string describeDifferences(const Entity& entity, const Pose& actual, const Pose& meant,
                                LoadedWorld& loaded) {
  std::string text;
  const auto add = [&](std::string_view verb, const std::string& outcome) {
    text += text.empty() ? fmt::format("{} {} {}", verb, quote(entity.name), outcome)
                         : fmt::format(", and {} it {}", verb, outcome);
  };
  if (!isNear(actual.position, meant.position)) {
    add("puts", fmt::format("at {}, not at {}", shown(actual.position), shown(meant.position)));
  }
  if (!isNear(actual.rotation, meant.rotation)) {
    add("gives",
        fmt::format("the rotation {}, not {}", shown(actual.rotation), shown(meant.rotation)));
  }
  if (std::holds_alternative<Light>(entity.kind) || std::holds_alternative<Audio>(entity.kind) ||
      isNear(actual.scale, meant.scale)) {
    return text;
  }
  if (const auto* sized = std::get_if<SizedPose>(&entity.transform);
      sized && !std::holds_alternative<Character>(entity.kind)) {
    add("gives",
        fmt::format("the size {}, not {}", shown(sized->size * sizeErrorOf(entity, loaded)),
                    shown(sized->size * growthOf(meant.scale, actual.scale))));
  } else {
    add("gives", fmt::format("the scale {}, not {}", shown(actual.scale), shown(meant.scale)));
  }
  return text;
}

void checkPose(const Entity& entity, const Matrix& toWorld, const Place& place, LoadedWorld& loaded,
               Findings& findings) {
  const auto* character = std::get_if<Character>(&entity.kind);
  const bool startsAtOrigin = character && !character->mesh.main.text.empty();
  const Matrix actual = startsAtOrigin ? Matrix() : localMatrix(entity);
  const std::string differences =
      actual == toWorld ? "" : describeDifferences(entity, poseOf(actual), poseOf(toWorld), loaded);
  if (!differences.empty()) {
    findings.report({Code::WebversePlacement, place, "WebVerse " + differences,
                     startsAtOrigin ? "it ignores the transform of a character that has a "
                                      "mesh-name; move the character from a script"
                                    : "it reads a child's transform as world coordinates; move "
                                      "the entity to the top level, with its world transform"});
  }
}

void checkArch(const Entity& entity, const Place& place, LoadedWorld& loaded, Findings& findings) {
  if (const auto* primitive = std::get_if<Primitive>(&entity.kind);
      primitive && primitive->shape == Shape::Arch) {
    const Vec3 corner =
        transformPoint(localMatrix(entity), kArchCorner * sizeErrorOf(entity, loaded));
    findings.report(
        {Code::WebversePlacement, place,
         fmt::format("WebVerse draws the arch {} with its corner at {}, not at its position",
                     quote(entity.name), shown(corner)),
         "its arch is offset from its origin; allow for that, or use a model"});
  }
}

}  // namespace

void checkPlacement(LoadedWorld& loaded, Findings& findings) {
  const std::vector<Entity>& entities = loaded.world.entities;
  const std::vector<Matrix> matrices = worldMatrices(entities);
  for (std::size_t i = 0; i < entities.size(); ++i) {
    if (loaded.elementOf(i).child("transform") && !isInterfaceElement(entities[i].kind)) {
      const Place place = syntax::placeOf(loaded.source, loaded.elementOf(i));
      checkPose(entities[i], matrices[i], place, loaded, findings);
      checkArch(entities[i], place, loaded, findings);
    }
  }
}

}  // namespace worldc::webverse
