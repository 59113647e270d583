#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace worldc {

enum class TextStyle : std::uint8_t { Bold, Red, Yellow, Green, Blue, Cyan };

/// Colours text, or leaves it plain.
class Palette {
 public:
  explicit Palette(bool colored = false) : colored_(colored) {}

  std::string paint(TextStyle style, std::string_view text) const;

 private:
  bool colored_;
};

/// An author's text on one line, where neither a terminal nor a CI service's log will obey it.
std::string sanitizeLine(std::string_view text);

}  // namespace worldc
