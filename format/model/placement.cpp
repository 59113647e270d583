#include "worldc/format/model/placement.h"

namespace worldc {

std::vector<Matrix> worldMatrices(std::span<const Entity> entities) {
  std::vector<Matrix> matrices;
  matrices.reserve(entities.size());
  for (const Entity& entity : entities) {
    Matrix matrix = localMatrix(entity);
    if (entity.parent != EntityIndex::None) {
      matrix = matrices[offsetOf(entity.parent)] * matrix;
    }
    if (std::holds_alternative<Terrain>(entity.kind)) {
      matrix = matrixOf({.position = transformPoint(matrix, {})});
    }
    matrices.push_back(matrix);
  }
  return matrices;
}

std::vector<bool> hiddenEntities(std::span<const Entity> entities) {
  std::vector<bool> hidden;
  for (const Entity& entity : entities) {
    hidden.push_back(entity.hidden ||
                     (entity.parent != EntityIndex::None && hidden[offsetOf(entity.parent)]));
  }
  return hidden;
}

}  // namespace worldc
