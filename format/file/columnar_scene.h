#pragma once

// The scene of format 2: a world as columns, with its large arrays left outside.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "worldc/format/file/columns.h"
#include "worldc/format/file/scene.h"
#include "worldc/format/model/world_view.h"

namespace worldc {

struct ColumnarScene {
  ColumnMessage message;
  std::vector<Array> arrays;  ///< Those that the message lists but does not hold, in its order.
};

/// The result is the same for any number of threads. Throws `Failure` if the world is too large, or
/// refers to something that it does not hold.
ColumnarScene encodeColumns(const World& world, unsigned threads = 1);

struct OpenedColumns {
  std::unique_ptr<WorldView> view;
  std::uint64_t expandedBytes = 0;  ///< What the columns count towards `Limits::worldBytes`.
};

/// Checks all of the scene, but builds neither its entities nor its library. Throws `Damage`, or
/// `Failure` past a limit.
OpenedColumns openColumns(std::vector<std::byte> message, const ArrayLocator& locate,
                          const Limits& limits);

}  // namespace worldc
