#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace worldc::syntax {

enum class Markup : std::uint8_t {
  Xml,
  Xhtml,  ///< XML that knows HTML's named characters, as browsers do without reading its DTD.
  Html,
};

enum class CdataInLists : std::uint8_t { Read, Skipped };

/// What a language tells the parser.
struct ParseOptions {
  Markup markup = Markup::Xml;
  std::size_t maxDepth = 0;
  std::span<const std::string_view> numberLists;  ///< The elements that hold lists of numbers.
  CdataInLists cdataInLists = CdataInLists::Read;
};

}  // namespace worldc::syntax
