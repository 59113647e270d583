#include "worldc/format/model/entity.h"

#include "worldc/format/support/overloaded.h"

namespace worldc {

Pose localPose(const Entity& entity) {
  const Pose pose = std::visit(Overloaded{
                                   [](const Pose& authored) { return authored; },
                                   [](const SizedPose& sized) {
                                     return Pose{sized.position, sized.rotation, sized.size};
                                   },
                                   [](const CanvasRectangle&) { return Pose{}; },
                                   [](const Matrix& matrix) { return poseOf(matrix); },
                               },
                               entity.transform);
  return std::holds_alternative<Terrain>(entity.kind) ? Pose{.position = pose.position} : pose;
}

Matrix localMatrix(const Entity& entity) {
  const auto* authored = std::get_if<Matrix>(&entity.transform);
  return authored ? *authored : matrixOf(localPose(entity));
}

}  // namespace worldc
