#include "worldc/format/file/size_bound.h"

#include <ranges>

namespace worldc {
namespace {

/// A pointer, and a tag, a box or padding behind it.
constexpr std::uint64_t kMostPerValue = 24;
/// Its entry in the scene, with a digest, and its filter and padding.
constexpr std::uint64_t kMostPerArray = 96;

template <class T>
std::uint64_t mostBytesOf(const T& value) {
  std::uint64_t bytes = kMostPerValue;
  const auto add = [&bytes](const auto& inner) { bytes += mostBytesOf(inner); };
  if constexpr (std::is_same_v<T, std::string>) {
    bytes += value.size();
  } else if constexpr (std::is_same_v<T, Url>) {
    bytes += value.text.size();
  } else if constexpr (std::is_same_v<T, Array>) {
    bytes += kMostPerArray + value.byteCount();
  } else if constexpr (Record<T>) {
    forEachField(value, [&](std::string_view, const auto& field) { add(field); });
  } else if constexpr (requires { value.valueless_by_exception(); }) {
    std::visit(add, value);
  } else if constexpr (requires { value.has_value(); }) {
    bytes += value ? mostBytesOf(*value) : 0;
  } else if constexpr (std::ranges::range<T>) {
    std::ranges::for_each(value, add);
  }
  return bytes;
}

}  // namespace

std::uint64_t mostUnpackedSizeOf(const World& world) { return mostBytesOf(world); }

}  // namespace worldc
