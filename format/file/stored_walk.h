#pragma once

// Walks the model as Cap'n Proto's canonical form holds it: without what is zero, empty or null.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "worldc/format/file/scene_schema.h"

namespace worldc {

/// Cap'n Proto's `Data`.
struct Blob {
  std::string_view bytes;
  bool operator==(const Blob&) const = default;
};

/// A `Maybe` struct.
template <StoredInline T>
struct Box {
  T value;
  WORLDC_RECORD(Box, value)
};

/// Unless `value` leaves its field zero or null, calls `visit` with the field and with a number, a
/// string, a `Blob`, an `Array`, a span, a record or a variant.
template <class T, class Visit>
void visitIfStored(const StoredField& field, const T& value, const Visit& visit) {
  if constexpr (StoredInline<T>) {
    if (value != T{}) {  // Minus zero means the same as the zero that is there.
      visit(field, storedNumber(value));
    }
  } else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, Array>) {
    if (!value.empty()) {
      visit(field, value);
    }
  } else if constexpr (std::is_same_v<T, Blob>) {
    if (!value.bytes.empty()) {
      visit(field, value);
    }
  } else if constexpr (std::is_same_v<T, Url>) {
    visitIfStored(field, value.text, visit);
  } else if constexpr (std::is_same_v<T, Uuid> || std::is_same_v<T, Digest>) {
    visit(field, Blob{{reinterpret_cast<const char*>(value.bytes.data()), value.bytes.size()}});
  } else if constexpr (requires { Ref(value); }) {
    visitIfStored(field, value.number, visit);
  } else if constexpr (requires { value.has_value(); }) {
    if (!value) {
      return;
    }
    if constexpr (StoredInline<typename T::value_type>) {
      visit(field, Box<typename T::value_type>{*value});
    } else {
      visitIfStored(field, *value, visit);
    }
  } else if constexpr (std::ranges::range<T>) {
    if (!value.empty()) {
      visit(field, std::span<const typename T::value_type>(value));
    }
  } else if constexpr (!std::is_empty_v<T>) {
    visit(field, value);
  }
}

template <Record T, class Visit>
void forEachStored(const T& record, const StoredStruct& type, const Visit& visit) {
  auto stored = storedFields(record, type).begin();
  forEachField(
      record, [&](std::string_view, const auto& field) { visitIfStored(*stored++, field, visit); });
}

template <class... Alternatives, class Visit>
void forEachStored(const std::variant<Alternatives...>& choice, const StoredStruct& type,
                   const Visit& visit) {
  const StoredField& member = storedFields(choice, type)[choice.index()];
  visitIfStored({.offset = type.unionOffset, .bits = 16}, member.discriminant, visit);
  std::visit([&](const auto& alternative) { visitIfStored(member, alternative, visit); }, choice);
}

/// The size of a struct, which ends with its last word and its last pointer that are in use.
struct StructSize {
  std::uint16_t dataWords = 0;
  std::uint16_t pointerCount = 0;

  std::size_t words() const { return std::size_t{dataWords} + pointerCount; }

  void cover(const StoredField& field) {
    std::uint16_t& size = field.bits == 0 ? pointerCount : dataWords;
    const std::uint32_t last = field.bits == 0 ? field.offset : field.offset * field.bits / 64;
    size = std::max(size, static_cast<std::uint16_t>(last + 1));
  }
};

/// The items of a list all take the size that the largest needs.
template <class Whole>
StructSize sizeOfEach(std::span<const Whole> items, const StoredStruct& type) {
  StructSize size;
  for (const Whole& item : items) {
    forEachStored(item, type, [&](const StoredField& field, const auto&) { size.cover(field); });
  }
  return size;
}

}  // namespace worldc
