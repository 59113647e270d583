#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace worldc::fuzz {

using Inputs = std::vector<std::string>;

/// Decides how an input is best mutated.
enum class InputKind : std::uint8_t {
  Text,
  Markup,
  Stored,  ///< It holds lengths and offsets, which nearly any insertion spoils.
};

struct Target {
  std::string_view name;
  /// Returns whether the input was accepted. Any exception that escapes is a find.
  bool (*run)(std::string_view input);
  InputKind kind = InputKind::Text;
  /// What it takes from the samples. Its folder in `seeds/` adds to these.
  Inputs (*samples)() = nullptr;
};

inline void require(bool holds, const char* promise) {
  if (!holds) {
    throw std::logic_error(std::string("broken promise: ") + promise);
  }
}

}  // namespace worldc::fuzz
