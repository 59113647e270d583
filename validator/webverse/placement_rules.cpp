#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "worldc/format/model/placement.h"
#include "worldc/validator/syntax/rewriting.h"
#include "worldc/validator/webverse/rules.h"

namespace worldc::webverse {
namespace {

/// Where the corner of WebVerse's arch lies. That of other primitives is where VEML says.
constexpr Vec3 kArchCorner{-0.644, -0.5, 2.024};
/// Sizes may differ by this fraction.
constexpr double kSizeTolerance = 0.01;

bool isNear(double a, double b) {
  return std::abs(a - b) <= 1e-4 + 1e-7 * std::max(std::abs(a), std::abs(b));
}

bool isNear(Vec3 a, Vec3 b) { return isNear(a.x, b.x) && isNear(a.y, b.y) && isNear(a.z, b.z); }

bool isNear(Quat a, Quat b) {
  return isNear(rotate(a, {1, 0, 0}), rotate(b, {1, 0, 0})) &&
         isNear(rotate(a, {0, 1, 0}), rotate(b, {0, 1, 0}));
}

/// Without the noise that composing transforms leaves.
double rounded(double value) { return std::round(value * 1e6) / 1e6 + 0.0; }

std::string shown(Vec3 v) {
  return fmt::format("({:.7g}, {:.7g}, {:.7g})", rounded(v.x), rounded(v.y), rounded(v.z));
}

std::string shown(Quat q) {
  return fmt::format("({:.4g}, {:.4g}, {:.4g}, {:.4g})", rounded(q.x), rounded(q.y), rounded(q.z),
                     rounded(q.w));
}

/// What WebVerse does with the entity instead, as a clause; empty if the two poses look alike.
std::string describeDifference(const Entity& entity, const Pose& actual, const Pose& meant) {
  const std::string name = quote(entity.name);
  if (!isNear(actual.position, meant.position)) {
    return fmt::format("puts {} at {}, not at {}", name, shown(actual.position),
                       shown(meant.position));
  }
  if (!isNear(actual.rotation, meant.rotation)) {
    return fmt::format("gives {} the rotation {}, not {}", name, shown(actual.rotation),
                       shown(meant.rotation));
  }
  const bool hasScale =
      !std::holds_alternative<Light>(entity.kind) && !std::holds_alternative<Audio>(entity.kind);
  if (hasScale && !isNear(actual.scale, meant.scale)) {
    return fmt::format("gives {} the scale {}, not {}", name, shown(actual.scale),
                       shown(meant.scale));
  }
  return {};
}

void checkPose(const Entity& entity, const Matrix& toWorld, const Place& place,
               Findings& findings) {
  const auto* character = std::get_if<Character>(&entity.kind);
  const bool startsAtOrigin = character && !character->mesh.main.text.empty();
  const Matrix actual = startsAtOrigin ? Matrix() : localMatrix(entity);
  if (actual != toWorld) {
    if (const std::string difference = describeDifference(entity, poseOf(actual), poseOf(toWorld));
        !difference.empty()) {
      findings.report({Code::WebversePlacement, place, "WebVerse " + difference,
                       startsAtOrigin ? "it ignores the transform of a character that has a "
                                        "mesh-name; move the character from a script"
                                      : "it reads a child's transform as world coordinates; move "
                                        "the entity to the top level, with its world transform"});
    }
  }
  if (const auto* primitive = std::get_if<Primitive>(&entity.kind);
      primitive && primitive->shape == Shape::Arch) {
    findings.report(
        {Code::WebversePlacement, place,
         fmt::format("WebVerse draws the arch {} with its corner at {}, not at its position",
                     quote(entity.name), shown(transformPoint(actual, kArchCorner))),
         "its arch is offset from its origin; allow for that, or use a model"});
  }
}

/// What `size` is multiplied by, as these shapes sit in a scaled child that WebVerse does not
/// measure.
std::optional<Vec3> sizeErrorOf(Shape shape) {
  switch (shape) {
    case Shape::Cylinder: return Vec3{0.5, 0.5, 0.5};
    case Shape::Torus: return Vec3{0.5, 1.67, 0.5};
    case Shape::Plane: return Vec3{0.2, 0, 0.2};
    case Shape::Arch: return Vec3{0.25, 0.5, 1};
    default: return std::nullopt;
  }
}

/// These shapes are 1 m across, so the same numbers serve as a scale.
std::vector<Replacement> sizeToScale(const Source& source, const syntax::Element& transform) {
  const syntax::Value type = *syntax::attributeValue(transform, "xsi:type");
  std::vector<Replacement> steps = syntax::renameElement(source, *transform.child("size"), "scale");
  steps.insert(
      steps.begin(),
      {syntax::placeOf(source, type, syntax::withoutPrefix(trim(type.text()))), "scaletransform"});
  return steps;
}

std::optional<Finding> judgePrimitiveSize(const Entity& entity, Shape shape, Vec3 size,
                                          const Place& place) {
  const std::optional<Vec3> error = sizeErrorOf(shape);
  if (!error) {
    return std::nullopt;
  }
  return Finding{Code::WebverseSize, place,
                 fmt::format("WebVerse gives {} the size {}, not {}{}", quote(entity.name),
                             shown(size * *error), shown(size),
                             shape == Shape::Plane ? ", and divides by its height of zero" : ""),
                 "use a scaletransform with the same numbers"};
}

std::optional<Finding> judgeModelSize(const Entity& entity, const ModelFile& model, Vec3 extent,
                                      Vec3 size, const Place& place) {
  std::optional<Bounds> box = model.rigidVertices;
  include(box, Vec3{});
  const Vec3 measured = box->max - box->min;
  const std::string instead =
      fmt::format("use a scaletransform with the scale {}", shown(localPose(entity).scale));
  if (std::min({measured.x, measured.y, measured.z}) == 0) {
    return Finding{
        Code::WebverseSize, place,
        fmt::format("WebVerse divides the size of {} by zero, as it measures the model as {}",
                    quote(entity.name), shown(measured)),
        "it does not measure skinned or morphing meshes, nor allow for flat ones; " + instead};
  }
  const Vec3 error{extent.x / measured.x, extent.y / measured.y, extent.z / measured.z};
  // A flat model has no size to get wrong along that axis.
  const auto isRight = [](double factor) {
    return factor == 0 || std::abs(factor - 1) <= kSizeTolerance;
  };
  if (isRight(error.x) && isRight(error.y) && isRight(error.z)) {
    return std::nullopt;
  }
  return Finding{
      Code::WebverseSize, place,
      fmt::format("WebVerse gives {} the size {}, not {}", quote(entity.name), shown(size * error),
                  shown(size)),
      "it measures a model from its origin, and without its node transforms; " + instead};
}

void checkSize(const Entity& entity, const syntax::Element& transform, LoadedWorld& loaded,
               Findings& findings) {
  const auto* sized = std::get_if<SizedPose>(&entity.transform);
  const syntax::Element* element = sized ? transform.child("size") : nullptr;
  if (!element || std::holds_alternative<Character>(entity.kind)) {
    return;
  }
  const Place place = syntax::placeOf(loaded.source, *element);
  if (const auto* primitive = std::get_if<Primitive>(&entity.kind)) {
    if (auto finding = judgePrimitiveSize(entity, primitive->shape, sized->size, place)) {
      findings.report(std::move(*finding).fixedBy(sizeToScale(loaded.source, transform)));
    }
  } else if (const MeshFiles* files = meshFilesOf(entity.kind);
             files && files->extent && !files->baked.asset) {
    const std::optional<ModelFile>& model = loaded.modelAt(files->main.text);
    if (auto finding = model ? judgeModelSize(entity, *model, *files->extent, sized->size, place)
                             : std::nullopt) {
      findings.report(std::move(*finding));
    }
  }
}

void checkBlockerScale(const Entity& entity, const Place& place, Findings& findings) {
  if (std::holds_alternative<WaterBlocker>(entity.kind) &&
      !isNear(localPose(entity).scale, Pose().scale)) {
    findings.report({Code::WebverseSize, place,
                     fmt::format("WebVerse ignores the scale {} of the water blocker {}",
                                 shown(localPose(entity).scale), quote(entity.name)),
                     "set its scale from a script"});
  }
}

}  // namespace

void checkPlacement(LoadedWorld& loaded, Findings& findings) {
  const std::vector<Entity>& entities = loaded.world.entities;
  const std::vector<Matrix> matrices = worldMatrices(entities);
  for (std::size_t i = 0; i < entities.size(); ++i) {
    const syntax::Element* transform = loaded.elementOf(i).child("transform");
    if (!transform || isInterfaceElement(entities[i].kind)) {
      continue;
    }
    const Place place = syntax::placeOf(loaded.source, loaded.elementOf(i));
    checkPose(entities[i], matrices[i], place, findings);
    checkSize(entities[i], *transform, loaded, findings);
    checkBlockerScale(entities[i], place, findings);
  }
}

}  // namespace worldc::webverse
