#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "worldc/compiler/editor/checker.h"
#include "worldc/compiler/editor/snapshot.h"

namespace worldc::editor {

enum class ActionKind : std::uint8_t { Fix, Allow, FixAll };

/// A change to one document that the editor offers.
struct Action {
  ActionKind kind;
  std::string title;
  std::vector<TextEdit> edits;
  const Problem* problem = nullptr;
};

/// The fixes of the problems that touch the range, and then the comments that would allow them.
std::vector<Action> quickFixes(const ParsedFile& file, std::span<const Problem> problems,
                               const Range& range);

/// What `worldc fix` would change. A script, which that command does not take, gets the fixes of
/// its problems.
std::optional<Action> fixAll(Snapshot& snapshot, const ParsedFile& file,
                             std::span<const Problem> problems);

}  // namespace worldc::editor
