#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace worldc::xml {

/// Tells which named element each of some offsets lies in, in one pass over any text.
class OwnerFinder {
 public:
  explicit OwnerFinder(std::string_view text) : text_(text), rest_(text) {}

  /// The `tag`, `id` or `name` of the innermost element that has one, as written; or nothing.
  /// No offset may be less than the one before.
  std::string_view ownerAt(std::size_t offset);

 private:
  std::string_view text_;
  std::string_view rest_;
  std::vector<std::string_view> openTags_;
};

}  // namespace worldc::xml
