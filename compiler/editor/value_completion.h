#pragma once

#include <vector>

#include "worldc/compiler/editor/completion.h"
#include "worldc/compiler/editor/cursor.h"

namespace worldc::editor {

/// Words, references and file names, for an attribute's value, an element's text or a script.
std::vector<Completion> completeValue(Snapshot& snapshot, const ParsedFile& file,
                                      const Cursor& cursor);

/// What the element's `xsi:type` may name.
std::vector<const schema::SchemaType*> typesFor(const ParsedFile& file, const Element& element);

}  // namespace worldc::editor
