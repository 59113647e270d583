#pragma once

#include <optional>
#include <span>
#include <string>

#include "worldc/compiler/editor/checker.h"
#include "worldc/compiler/editor/snapshot.h"

namespace worldc::editor {

struct Hover {
  std::string markdown;
  Range range;
};

/// What there is to know of the markup at the position, and of the codes of the problems there.
std::optional<Hover> hoverAt(Snapshot& snapshot, const ParsedFile& file, Position position,
                             std::span<const Problem> problems);

}  // namespace worldc::editor
