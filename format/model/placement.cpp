#include "worldc/format/model/placement.h"

namespace worldc {

Matrix worldMatrix(const Entity& entity, const Matrix* parent) {
  const Matrix matrix = parent ? *parent * localMatrix(entity) : localMatrix(entity);
  return std::holds_alternative<Terrain>(entity.kind)
             ? matrixOf({.position = transformPoint(matrix, {})})
             : matrix;
}

std::vector<Matrix> worldMatrices(std::span<const Entity> entities) {
  std::vector<Matrix> matrices;
  matrices.reserve(entities.size());
  for (const Entity& entity : entities) {
    const bool isTop = entity.parent == EntityIndex::None;
    matrices.push_back(worldMatrix(entity, isTop ? nullptr : &matrices[offsetOf(entity.parent)]));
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
