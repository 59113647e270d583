#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "worldc/validator/syntax/rewriting.h"
#include "worldc/validator/webverse/poses.h"
#include "worldc/validator/webverse/rules.h"

namespace worldc::webverse {
namespace {

/// Sizes may differ by this fraction.
constexpr double kSizeTolerance = 0.01;

/// These shapes sit in a scaled child that WebVerse does not measure.
Vec3 sizeErrorOfShape(Shape shape) {
  switch (shape) {
    case Shape::Cylinder: return {0.5, 0.5, 0.5};
    case Shape::Torus: return {0.5, 1.67, 0.5};
    case Shape::Plane: return {0.2, 0, 0.2};
    case Shape::Arch: return {0.25, 0.5, 1};
    default: return {1, 1, 1};
  }
}

/// A model's dimensions, and what WebVerse takes them to be.
struct ModelSize {
  Vec3 real;
  Vec3 measured;

  bool dividesByZero() const { return std::min({measured.x, measured.y, measured.z}) == 0; }
  Vec3 error() const { return {real.x / measured.x, real.y / measured.y, real.z / measured.z}; }
};

std::optional<ModelSize> modelSizeOf(const Entity& entity, LoadedWorld& loaded) {
  const MeshFiles* files = meshFilesOf(entity.kind);
  if (!files || !files->extent || files->baked.asset ||
      std::holds_alternative<Character>(entity.kind)) {
    return std::nullopt;
  }
  const std::optional<ModelFile>& model = loaded.modelAt(files->main.text);
  if (!model) {
    return std::nullopt;
  }
  std::optional<Bounds> box = model->rigidVertices;
  include(box, Vec3{});
  return ModelSize{*files->extent, box->max - box->min};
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
  const Vec3 error = sizeErrorOfShape(shape);
  if (error == Vec3{1, 1, 1}) {
    return std::nullopt;
  }
  return Finding{Code::WebverseSize, place,
                 fmt::format("WebVerse gives {} the size {}, not {}{}", quote(entity.name),
                             shown(size * error), shown(size),
                             shape == Shape::Plane ? ", and divides by its height of zero" : ""),
                 "use a scaletransform with the same numbers"};
}

std::optional<Finding> judgeModelSize(const Entity& entity, const ModelSize& model, Vec3 size,
                                      const Place& place) {
  const std::string instead =
      fmt::format("use a scaletransform with the scale {}", shown(localPose(entity).scale));
  if (model.dividesByZero()) {
    return Finding{
        Code::WebverseSize, place,
        fmt::format("WebVerse divides the size of {} by zero, as it measures the model as {}",
                    quote(entity.name), shown(model.measured)),
        "it does not measure skinned or morphing meshes, nor allow for flat ones; " + instead};
  }
  const Vec3 error = model.error();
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
  if (!element) {
    return;
  }
  const Place place = syntax::placeOf(loaded.source, *element);
  if (const auto* primitive = std::get_if<Primitive>(&entity.kind)) {
    if (auto finding = judgePrimitiveSize(entity, primitive->shape, sized->size, place)) {
      findings.report(std::move(*finding).fixedBy(sizeToScale(loaded.source, transform)));
    }
  } else if (const std::optional<ModelSize> model = modelSizeOf(entity, loaded)) {
    if (auto finding = judgeModelSize(entity, *model, sized->size, place)) {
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

Vec3 sizeErrorOf(const Entity& entity, LoadedWorld& loaded) {
  if (std::holds_alternative<SizedPose>(entity.transform)) {
    if (const auto* primitive = std::get_if<Primitive>(&entity.kind)) {
      return sizeErrorOfShape(primitive->shape);
    }
    if (const auto model = modelSizeOf(entity, loaded); model && !model->dividesByZero()) {
      return model->error();
    }
  }
  return {1, 1, 1};
}

void checkSizes(LoadedWorld& loaded, Findings& findings) {
  const std::vector<Entity>& entities = loaded.world.entities;
  for (std::size_t i = 0; i < entities.size(); ++i) {
    if (const syntax::Element* transform = loaded.elementOf(i).child("transform");
        transform && !isInterfaceElement(entities[i].kind)) {
      checkSize(entities[i], *transform, loaded, findings);
      checkBlockerScale(entities[i], syntax::placeOf(loaded.source, loaded.elementOf(i)), findings);
    }
  }
}

}  // namespace worldc::webverse
