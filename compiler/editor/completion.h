#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "worldc/compiler/editor/snapshot.h"

namespace worldc::editor {

enum class CompletionKind : std::uint8_t {
  Element,
  Attribute,
  Type,
  Word,
  Reference,
  Function,
  File,
  Folder
};

struct Completion {
  CompletionKind kind;
  std::string label;
  std::string detail;
  std::string documentation;  ///< Markdown.
  std::size_t replaced = 0;   ///< The bytes before the cursor that `text` replaces.
  std::string text;
  bool takesValue = false;  ///< `=""` should follow, with the cursor between the quotes.
  std::optional<TextEdit> declaration;  ///< Of the prefix that it uses.
};

/// All that may stand at the offset, in the order to show. The editor filters by what is typed.
std::vector<Completion> completionsAt(Snapshot& snapshot, const ParsedFile& file,
                                      std::size_t offset);

}  // namespace worldc::editor
