#pragma once

#include <optional>

#include "worldc/format/model/geometry.h"

namespace worldc {

/// A matrix as glTF's nodes can hold it: a pose, applied after a turn if there is shear.
struct Unsheared {
  Pose outer;
  std::optional<Quat> inner;
};

/// Perspective is dropped.
Unsheared unshear(const Matrix& matrix);

}  // namespace worldc
