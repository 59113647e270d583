#include "worldc/format/support/numbers.h"

#include <charconv>
#include <cmath>
#include <type_traits>

#include <fast_float/fast_float.h>

#include "worldc/format/support/text.h"

namespace worldc {

template <class Number>
std::optional<Number> parseNumber(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) {
    text.remove_prefix(1);
  }
  const char* const end = text.data() + text.size();
  Number number{};
  if constexpr (std::is_floating_point_v<Number>) {
    // Versions of fast_float differ on whether underflow and overflow are errors, but all of them
    // give zero and infinity.
    const auto [stop, error] = fast_float::from_chars(text.data(), end, number);
    if (stop != end || error == std::errc::invalid_argument || !std::isfinite(number)) {
      return std::nullopt;
    }
    return number + Number{0};
  } else {
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    return stop == end && error == std::errc{} ? std::optional(number) : std::nullopt;
  }
}

template std::optional<float> parseNumber(std::string_view);
template std::optional<double> parseNumber(std::string_view);
template std::optional<std::int32_t> parseNumber(std::string_view);
template std::optional<std::uint32_t> parseNumber(std::string_view);
template std::optional<std::int64_t> parseNumber(std::string_view);
template std::optional<std::uint64_t> parseNumber(std::string_view);

}  // namespace worldc
