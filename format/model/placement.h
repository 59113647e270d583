#pragma once

#include <span>
#include <vector>

#include "worldc/format/model/entity.h"

namespace worldc {

/// An entity's matrix to the world's space, given its parent's, which is null at the top.
Matrix worldMatrix(const Entity& entity, const Matrix* parent);

/// For each entity, the matrix from its own space to the world's, before anything has moved.
std::vector<Matrix> worldMatrices(std::span<const Entity> entities);

/// For each entity, whether it or an ancestor is hidden.
std::vector<bool> hiddenEntities(std::span<const Entity> entities);

}  // namespace worldc
