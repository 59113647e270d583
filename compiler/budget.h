#pragma once

#include <cstdint>
#include <optional>

#include "worldc/format/model/record.h"

namespace worldc {

/// The most that a world may hold.
struct Budget {
  std::optional<std::uint64_t> bytes;  ///< Of its file.
  std::optional<std::uint64_t> entities;
  std::optional<std::uint64_t> triangles;
  WORLDC_RECORD(Budget, bytes, entities, triangles)
};

}  // namespace worldc
