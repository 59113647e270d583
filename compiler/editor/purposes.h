#pragma once

#include <cstdint>

#include "worldc/compiler/editor/parsed_file.h"

namespace worldc::editor {

/// How a value of markup names something, or gives something a name.
enum class Purpose : std::uint8_t {
  None,
  Url,
  OwnId,
  OwnTag,
  OwnUuid,
  OwnService,
  OwnEntry,
  Tag,
  Service,
  EntityPath,
  Includes,
  EntrySelectors,  ///< `pick` and `match`.
  Selector,
  StyleRules,
  Compute,
  Code,
  FunctionName,
};

Purpose purposeOf(const ParsedFile& file, const syntax::Value& value);

}  // namespace worldc::editor
