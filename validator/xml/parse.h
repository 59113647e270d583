#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/validator/read_context.h"
#include "worldc/validator/xml/grammar.h"
#include "worldc/validator/xml/tree.h"

namespace worldc::xml {

/// A change to the text that Xerces is given. Places still refer to the source as it is.
struct Edit {
  std::size_t offset = 0;
  std::size_t length = 0;
  std::string replacement;
};

enum class CdataInLists : std::uint8_t { Read, Skipped };

/// What a language tells the parser.
struct Dialect {
  const Grammar& grammar;
  /// Mends, such as a namespace for a bare root. They may neither overlap nor add elements.
  std::vector<Edit> edits;
  /// Elements and attributes that hold lists of numbers. Long ones never pass through Xerces.
  std::span<const std::string_view> numberLists;
  /// Elements of which any number may follow one another, so that a long run of them can be
  /// shared out between threads.
  std::span<const std::string_view> repeatable;
  /// Levels of elements that a document has besides the nesting that the depth limit counts.
  std::size_t fixedLevels = 0;
  CdataInLists cdataInLists = CdataInLists::Read;
};

/// Parses and validates with Xerces, opening no other file. Reports why, and gives nothing, if the
/// source is malformed or too deep. An invalid document does give a tree: see `findViolations`.
std::optional<Tree> parse(const Source& source, const Dialect& dialect, const ReadContext& context);

Finding nestedTooDeeply(const Place& place, const Limits& limits);

}  // namespace worldc::xml
