#pragma once

// The model describes itself, so that one generic walk serves for storing, printing and reading
// it, and a new field cannot be forgotten in any of them. A record's fields have the same names in
// C++, in world.capnp and in JSON.

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

/// Lists every data member of the struct `Type`, inside its definition.
#define WORLDC_RECORD(Type, ...)                               \
  bool operator==(const Type&) const = default;                \
  static constexpr std::string_view kFieldList = #__VA_ARGS__; \
  template <class Visitor>                                     \
  void visitFields(Visitor&& visitor) {                        \
    visitor(__VA_ARGS__);                                      \
  }                                                            \
  template <class Visitor>                                     \
  void visitFields(Visitor&& visitor) const {                  \
    visitor(__VA_ARGS__);                                      \
  }

namespace worldc {

template <class T>
concept Record = requires { std::remove_cvref_t<T>::kFieldList; };

template <Record T>
inline constexpr auto kFieldNames = [] {
  constexpr std::string_view kList = T::kFieldList;
  std::array<std::string_view, kList.empty() ? 0 : std::count(kList.begin(), kList.end(), ',') + 1>
      names;
  std::size_t start = 0;
  for (std::string_view& name : names) {
    const std::size_t end = std::min(kList.find(", ", start), kList.size());
    name = kList.substr(start, end - start);
    start = end + 2;
  }
  return names;
}();

/// Calls `visit(name, field)` for each field of a record, in order.
template <Record T, class Visit>
void forEachField(T& record, Visit&& visit) {
  record.visitFields([&](auto&... fields) {
    [[maybe_unused]] auto name = kFieldNames<std::remove_const_t<T>>.begin();
    (visit(*name++, fields), ...);
  });
}

/// An enum whose values count from 0 and are named by an overload of `wordsOf`.
template <class T>
concept Vocabulary = std::is_enum_v<T> && requires { wordsOf(T{}); };

template <Vocabulary T>
constexpr std::string_view wordFor(T value) {
  return wordsOf(value)[static_cast<std::size_t>(value)];
}

template <Vocabulary T>
constexpr std::optional<T> meaningOf(std::string_view word) {
  constexpr auto kWords = wordsOf(T{});
  const auto found = std::find(kWords.begin(), kWords.end(), word);
  return found == kWords.end() ? std::nullopt
                               : std::optional(static_cast<T>(found - kWords.begin()));
}

template <class... Words>
constexpr auto words(Words... all) {
  return std::array<std::string_view, sizeof...(all)>{all...};
}

/// Each alternative of a variant in the model has a `kName`, which is its member's name in the
/// matching union of world.capnp.
template <class... Alternatives>
constexpr std::string_view alternativeName(const std::variant<Alternatives...>& choice) {
  return words(Alternatives::kName...)[choice.index()];
}

/// Makes `choice` hold a default value of its alternative number `index`, which must exist.
template <class... Alternatives>
void chooseAlternative(std::variant<Alternatives...>& choice, std::size_t index) {
  std::size_t at = 0;
  ((at++ == index ? void(choice.template emplace<Alternatives>()) : void()), ...);
}

}  // namespace worldc
