#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "worldc/compiler/editor/snapshot.h"

namespace worldc::editor {

enum class OutlineKind : std::uint8_t { Section, Entity, Asset, Data, Behaviour, Code };

struct OutlineItem {
  std::string name;
  std::string detail;
  OutlineKind kind;
  Range whole;
  Range head;  ///< What selecting the item shows.
  std::vector<OutlineItem> children;
};

/// The entities, definitions and behaviours of markup, or the globals that a script defines.
std::vector<OutlineItem> outlineOf(Snapshot& snapshot, const ParsedFile& file);

}  // namespace worldc::editor
