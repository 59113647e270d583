#pragma once

// Prints the table of codes, and what there is to know of each.

#include <string>
#include <string_view>

#include "worldc/compiler/report/text_style.h"
#include "worldc/validator/diagnostics/codes.h"

namespace worldc {

/// `fatal`, `error`, `strict`, `warning` or `note`, as the manual has them.
std::string_view levelNameOf(Code code);

std::string codePage(Code code, const Palette& palette);
std::string codePageInMarkdown(Code code);

std::string codeTable(const Palette& palette);
/// The tables of worldc-codes(7).
std::string codeTableInMarkdown();

}  // namespace worldc
