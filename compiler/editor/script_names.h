#pragma once

#include <cstdint>
#include <string_view>

#include "worldc/compiler/editor/occurrences.h"
#include "worldc/validator/script/unit.h"

namespace worldc::editor {

enum class CodeForm : std::uint8_t {
  Script,
  Fragment,  ///< A handler or a string, which need not be whole by itself.
};

/// Adds the globals in some JavaScript, and the functions, tags and ids that it gives to the World
/// API as strings.
void addNamesInCode(const script::CodeText& code, CodeForm form, FileNames& names);

/// Equal for every way of writing one id.
Symbol uuidSymbol(std::string_view text);

}  // namespace worldc::editor
