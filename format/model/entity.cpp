#include "worldc/format/model/entity.h"

#include "worldc/format/support/overloaded.h"

namespace worldc {
namespace {

Vec3 scaleFor(Vec3 size, const Kind& kind) {
  const MeshFiles* files = meshFilesOf(kind);
  const Vec3 extent = files && files->extent ? *files->extent : Vec3{1, 1, 1};
  // A mesh that is flat along an axis cannot be stretched along it.
  const auto ratio = [](double wanted, double actual) {
    return std::isfinite(wanted / actual) ? wanted / actual : 1;
  };
  return {ratio(size.x, extent.x), ratio(size.y, extent.y), ratio(size.z, extent.z)};
}

}  // namespace

Pose localPose(const Entity& entity) { return localPose(entity.transform, entity.kind); }

Pose localPose(const Transform& transform, const Kind& kind) {
  const Pose pose =
      std::visit(Overloaded{
                     [](const Pose& authored) { return authored; },
                     [&](const SizedPose& sized) {
                       return Pose{sized.position, sized.rotation, scaleFor(sized.size, kind)};
                     },
                     [](const CanvasRectangle&) { return Pose{}; },
                     [](const Matrix& matrix) { return poseOf(matrix); },
                 },
                 transform);
  return std::holds_alternative<Terrain>(kind) ? Pose{.position = pose.position} : pose;
}

Matrix localMatrix(const Entity& entity) {
  const auto* authored = std::get_if<Matrix>(&entity.transform);
  return authored ? *authored : matrixOf(localPose(entity));
}

}  // namespace worldc
