#pragma once

#include <bitset>
#include <cstdint>
#include <string_view>

namespace worldc::html {

/// The lists of elements that the HTML standard's tree construction goes by.
enum class Category : std::uint8_t {
  Void,
  RawText,
  EscapableRawText,
  Special,  ///< The end tag of an ordinary element does not reach past one of these.
  Scope,    ///< Nor does that of a special one reach past one of these.
  ClosesParagraph,
  Heading,
  Formatting,
  TablePart,
  TableScope,
  ForeignRoot,
  IntegrationPoint,  ///< Within SVG or MathML, it holds HTML again.
  LeavesForeign,
  OptionalEnd,  ///< The end of its parent implies its end tag.
  Count,
};

class Categories {
 public:
  explicit Categories(std::string_view lowerCaseName);

  bool has(Category category) const { return bits_[static_cast<std::size_t>(category)]; }

 private:
  std::bitset<static_cast<std::size_t>(Category::Count)> bits_;
};

}  // namespace worldc::html
