#include "worldc/format/behaviours/family_bounds.h"

#include <cmath>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "worldc/format/support/text.h"

namespace worldc::behaviour {

FamilyMeasurer::Measurement FamilyMeasurer::measure(EntityIndex top) {
  Measurement measurement;
  std::vector<std::pair<EntityIndex, Matrix>> ancestors;
  for (std::size_t offset = offsetOf(top); offset < offsetOf(outline_.endOf(top)); ++offset) {
    const Entity& entity = outline_[entityAt(offset)];
    while (!ancestors.empty() && ancestors.back().first != entity.parent) {
      ancestors.pop_back();
    }
    const Matrix matrix =
        ancestors.empty() ? matrixOf(Pose()) : ancestors.back().second * localMatrix(entity);
    ancestors.emplace_back(entityAt(offset), matrix);
    const bool isDrawn = outline_.templateAround(entityAt(offset)) == outline_.templateAround(top);
    if (const auto own = isDrawn ? ownBounds(entity.kind, measurement) : std::nullopt) {
      include(measurement.bounds, *own, matrix);
    }
  }
  return measurement;
}

std::optional<Bounds> FamilyMeasurer::ownBounds(const Kind& kind, Measurement& measurement) {
  if (const auto* primitive = std::get_if<Primitive>(&kind)) {
    return boundsOfShape(primitive->shape);
  }
  if (const AssetUse use = assetOf(kind); use.asset) {
    return assets_.boundsOf(use);
  }
  const MeshFiles* files = meshFilesOf(kind);
  if (!files) {
    return std::nullopt;
  }
  const std::optional<Bounds> box = measureModel_ ? measureModel_(files->main.text) : std::nullopt;
  if (!box) {
    measurement.unknownModel = files->main.text;
    return std::nullopt;
  }
  // VEML's space is glTF's, mirrored in X.
  return Bounds{{-box->max.x, box->min.y, box->min.z}, {-box->min.x, box->max.y, box->max.z}};
}

std::optional<Complaint> storeBox(Fit& fit, const FamilyMeasurer::Measurement& measurement) {
  const auto& [box, unknownModel] = measurement;
  if (unknownModel) {
    return Complaint{
        fmt::format("fit 'bounds' needs the size of the model {}", quote(*unknownModel)),
        "a model is measured when its world is built with this fit, from a local glTF file"};
  }
  if (!box || box->min == box->max || !std::isfinite(length(box->max - box->min))) {
    return Complaint{"fit 'bounds' has no mesh to measure",
                     "give the entity, or one of its children, a mesh"};
  }
  fit = {box->min + Vec3(), box->max + Vec3()};  // No negative zero.
  return std::nullopt;
}

}  // namespace worldc::behaviour
