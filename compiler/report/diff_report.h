#pragma once

#include <span>
#include <string>
#include <vector>

#include "worldc/compiler/report/text_style.h"
#include "worldc/compiler/tools/diff/change.h"
#include "worldc/format/support/files.h"

namespace worldc {

enum class DiffFormat : std::uint8_t { Text, Json, Markdown };
constexpr auto wordsOf(DiffFormat /*tag*/) { return words("text", "json", "markdown"); }

enum class DiffDepth : std::uint8_t { Headlines, Everything };

void writeDiff(std::span<const diff::Change> changes, DiffFormat format, DiffDepth depth,
               const Palette& palette, Sink& sink);

enum class WorldChange : std::uint8_t { Added, Removed, Modified, Faulty };
constexpr auto wordsOf(WorldChange /*tag*/) {
  return words("added", "removed", "modified", "faulty");
}

/// One of several worlds. A faulty one could not be compared.
struct WorldDiff {
  std::string path;
  WorldChange change;
  std::vector<diff::Change> changes;
};

void writeDiffs(std::span<const WorldDiff> worlds, DiffFormat format, DiffDepth depth,
                const Palette& palette, Sink& sink);

}  // namespace worldc
