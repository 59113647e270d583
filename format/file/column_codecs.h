#pragma once

// How each type of the model lies in columns. A `Codec<T>` has three functions:
//
//   write(value, output)        adds a row
//   index(name, rows, indexer)  checks all the rows, and makes them readable
//   read(tree, row, value)      fills a value that is still as it was constructed; it cannot fail

#include <algorithm>
#include <cstring>
#include <limits>
#include <optional>
#include <variant>

#include "worldc/format/file/column_buffer.h"
#include "worldc/format/file/column_tree.h"
#include "worldc/format/file/damage.h"
#include "worldc/format/file/decimals.h"
#include "worldc/format/file/scene.h"
#include "worldc/format/model/library.h"

namespace worldc {

/// Numbers the arrays that lie outside the scene by their first use.
class OuterArrays {
 public:
  std::uint32_t numberOf(const Array& array) {
    std::uint32_t& number = numbers_.numberOf(
        array, std::bit_cast<std::array<std::uint64_t, 2>>(array.digest())[0], arrays_);
    if (number == 0) {
      arrays_.push_back(array);
      number = static_cast<std::uint32_t>(arrays_.size());
    }
    return number;
  }

  const std::vector<Array>& all() const { return arrays_; }

 private:
  ContentIndex<Array> numbers_;
  std::vector<Array> arrays_;
};

struct ColumnOutput {
  ColumnBuffer& buffer;
  OuterArrays& arrays;

  ColumnOutput child(std::size_t position, std::string_view step) const {
    return {buffer.child(position, step), arrays};
  }
};

template <class T>
struct Codec;

template <class T>
void writeRow(const T& value, ColumnOutput output) {
  Codec<T>::write(value, output);
}

/// A field without rows has no columns, which spares looking for those of unused kinds.
template <class T>
ColumnTree indexRows(std::string_view name, std::uint32_t rows, ColumnIndexer& indexer) {
  return rows == 0 ? ColumnTree() : Codec<T>::index(name, rows, indexer);
}

template <class T>
T readRow(const ColumnTree& tree, std::size_t row) {
  T value{};
  Codec<T>::read(tree, row, value);
  return value;
}

/// Signed numbers are stored in two's complement, in their own size.
template <class T>
  requires std::is_integral_v<T> || std::is_enum_v<T>
struct Codec<T> {
  static_assert(sizeof(T) == 1 || sizeof(T) == 4 || sizeof(T) == 8);
  using Bits = std::conditional_t<sizeof(T) == 1, std::uint8_t,
                                  std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>>;

  static void write(T value, ColumnOutput output) {
    output.buffer.addInteger(static_cast<Bits>(value));
  }

  static ColumnTree index(std::string_view name, std::uint32_t rows, ColumnIndexer& indexer) {
    if constexpr (Vocabulary<T>) {
      return indexer.integers(name, rows, wordsOf(T{}).size() - 1);
    } else {
      return indexer.integers(name, rows,
                              std::is_same_v<T, bool> ? 1 : std::numeric_limits<Bits>::max());
    }
  }

  static void read(const ColumnTree& tree, std::size_t row, T& value) {
    value = static_cast<T>(tree.column[row]);
  }
};

/// Any bits at all, as an array may hold.
template <std::floating_point Real>
Real readReal(const ColumnTree& tree, std::size_t row) {
  const std::size_t inner = tree.rowInAlternative(row);
  if (tree.column[row] == 0) {
    const Column& digits = tree.children.front().column;
    return fromDigits<Real>(static_cast<std::int64_t>(digits[inner]), digits.places);
  }
  Real value{};
  std::memcpy(&value, &tree.bytes[inner * sizeof value], sizeof value);
  return value;
}

template <std::floating_point Real>
struct Codec<Real> {
  /// Minus zero means the same as zero, and must not change the hash.
  static void write(Real value, ColumnOutput output) {
    output.buffer.addReal(value == 0 ? Real{0} : value);
  }

  static ColumnTree index(std::string_view name, std::uint32_t rows, ColumnIndexer& indexer) {
    ColumnTree tree = indexer.reals(name, rows, sizeof(Real));
    for (std::size_t at = 0; at < tree.bytes.size(); at += sizeof(Real)) {
      Real value{};
      std::memcpy(&value, &tree.bytes[at], sizeof value);
      demand(std::isfinite(value), "a number is not finite");
    }
    return tree;
  }

  static void read(const ColumnTree& tree, std::size_t row, Real& value) {
    value = readReal<Real>(tree, row);
  }
};

template <class Item>
struct Codec<Ref<Item>> {
  static void write(Ref<Item> ref, ColumnOutput output) { output.buffer.addReference(ref.number); }

  static ColumnTree index(std::string_view name, std::uint32_t rows, ColumnIndexer& indexer) {
    ColumnTree tree = indexer.references(name, rows, typeid(Ref<Item>));
    if constexpr (!std::is_same_v<Item, Material> && !std::is_same_v<Item, Asset>) {
      demand(!tree.index.empty() && std::ranges::count(tree.index, 0U) == 0,
             "it refers to something that its library does not hold");
    }
    return tree;
  }

  static void read(const ColumnTree& tree, std::size_t row, Ref<Item>& ref) {
    ref.number = tree.reference(row);
  }
};

/// As a reference, in which the first entity is 1.
template <>
struct Codec<EntityIndex> {
  static void write(EntityIndex entity, ColumnOutput output) {
    output.buffer.addReference(static_cast<std::uint32_t>(entity) + 1);
  }

  static ColumnTree index(std::string_view name, std::uint32_t rows, ColumnIndexer& indexer) {
    return indexer.references(name, rows, typeid(EntityIndex));
  }

  static void read(const ColumnTree& tree, std::size_t row, EntityIndex& entity) {
    entity = static_cast<EntityIndex>(tree.reference(row) - 1);
  }
};

template <>
struct Codec<std::string> {
  static void write(const std::string& text, ColumnOutput output) { output.buffer.addText(text); }

  static ColumnTree index(std::string_view name, std::uint32_t rows, ColumnIndexer& indexer) {
    return indexer.texts(name, rows);
  }

  static void read(const ColumnTree& tree, std::size_t row, std::string& text) {
    text = tree.text(row);
  }
};

template <>
struct Codec<Url> : Codec<std::string> {
  static void write(const Url& url, ColumnOutput output) { output.buffer.addText(url.text); }
  static void read(const ColumnTree& tree, std::size_t row, Url& url) { url.text = tree.text(row); }
};

template <class T>
  requires std::is_same_v<T, Uuid> || std::is_same_v<T, Digest>
struct Codec<T> {
  static void write(const T& value, ColumnOutput output) {
    output.buffer.addBytes(std::as_bytes(std::span(value.bytes)));
  }

  static ColumnTree index(std::string_view name, std::uint32_t rows, ColumnIndexer& indexer) {
    return indexer.bytes(name, rows * sizeof(T::bytes));
  }

  static void read(const ColumnTree& tree, std::size_t row, T& value) {
    std::memcpy(value.bytes.data(), &tree.bytes[row * value.bytes.size()], value.bytes.size());
  }
};

/// A column for each field.
template <Record T>
struct RecordCodec {
  static void write(const T& record, ColumnOutput output) {
    std::size_t position = 0;
    forEachField(record, [&](std::string_view field, const auto& value) {
      writeRow(value, output.child(position++, field));
    });
  }

  static ColumnTree index(std::string_view name, std::uint32_t rows, ColumnIndexer& indexer) {
    ColumnTree tree;
    const T sample{};
    forEachField(sample, [&]<class Value>(std::string_view field, const Value&) {
      tree.children.push_back(Codec<Value>::index(columnName(name, field), rows, indexer));
    });
    return tree;
  }

  static void read(const ColumnTree& tree, std::size_t row, T& record) {
    auto child = tree.children.begin();
    forEachField(record, [&]<class Value>(std::string_view, Value& value) {
      Codec<Value>::read(*child++, row, value);
    });
  }
};

template <Record T>
struct Codec<T> : RecordCodec<T> {};

/// The digits that it was typed with, to be normalised again; or failing that, the exact value.
template <>
struct Codec<Quat> {
  static constexpr std::size_t kIsExact = kFieldNames<Quat>.size();

  static void write(const Quat& turn, ColumnOutput output) {
    const std::optional<Quat> decimal = decimalRotation(turn);
    RecordCodec<Quat>::write(decimal.value_or(turn), output);
    writeRow(!decimal, output.child(kIsExact, ":isExact"));
  }

  static ColumnTree index(std::string_view name, std::uint32_t rows, ColumnIndexer& indexer) {
    ColumnTree tree = RecordCodec<Quat>::index(name, rows, indexer);
    tree.children.push_back(Codec<bool>::index(columnName(name, ":isExact"), rows, indexer));
    return tree;
  }

  static void read(const ColumnTree& tree, std::size_t row, Quat& turn) {
    RecordCodec<Quat>::read(tree, row, turn);
    turn = readRow<bool>(tree.children[kIsExact], row) ? turn : normalized(turn);
  }
};

/// A column for each element of a matrix, since most are the same in every row.
template <>
struct Codec<std::array<double, 16>> {
  static constexpr auto kSteps =
      words("0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15");

  static void write(const std::array<double, 16>& values, ColumnOutput output) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      writeRow(values[i], output.child(i, kSteps[i]));
    }
  }

  static ColumnTree index(std::string_view name, std::uint32_t rows, ColumnIndexer& indexer) {
    ColumnTree tree;
    for (const std::string_view step : kSteps) {
      tree.children.push_back(Codec<double>::index(columnName(name, step), rows, indexer));
    }
    return tree;
  }

  static void read(const ColumnTree& tree, std::size_t row, std::array<double, 16>& values) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i] = readReal<double>(tree.children[i], row);
    }
  }
};

template <class T>
struct Codec<std::optional<T>> {
  static void write(const std::optional<T>& maybe, ColumnOutput output) {
    writeRow(maybe.has_value(), output.child(0, ":present"));
    if (maybe) {
      writeRow(*maybe, output.child(1, ""));
    }
  }

  static ColumnTree index(std::string_view name, std::uint32_t rows, ColumnIndexer& indexer) {
    std::array<std::uint32_t, 2> counts{};
    ColumnTree tree = indexer.choices(columnName(name, ":present"), rows, counts);
    tree.children.push_back(indexRows<T>(name, counts[1], indexer));
    return tree;
  }

  static void read(const ColumnTree& tree, std::size_t row, std::optional<T>& maybe) {
    if (tree.column[row] == 0) {
      maybe.reset();
    } else {
      Codec<T>::read(tree.children.front(), tree.rowInAlternative(row), maybe.emplace());
    }
  }
};

template <class... Alternatives>
struct Codec<std::variant<Alternatives...>> {
  using Choice = std::variant<Alternatives...>;

  static void write(const Choice& choice, ColumnOutput output) {
    output.buffer.child(0, ":which").addInteger(choice.index());
    const ColumnOutput inner = output.child(1 + choice.index(), alternativeName(choice));
    std::visit([&](const auto& alternative) { writeRow(alternative, inner); }, choice);
  }

  static ColumnTree index(std::string_view name, std::uint32_t rows, ColumnIndexer& indexer) {
    std::array<std::uint32_t, sizeof...(Alternatives)> counts{};
    ColumnTree tree = indexer.choices(columnName(name, ":which"), rows, counts);
    auto count = counts.begin();
    (tree.children.push_back(
         indexRows<Alternatives>(columnName(name, Alternatives::kName), *count++, indexer)),
     ...);
    return tree;
  }

  static void read(const ColumnTree& tree, std::size_t row, Choice& choice) {
    const std::size_t which = tree.column[row];
    chooseAlternative(choice, which);
    std::visit(
        [&]<class Alternative>(Alternative& alternative) {
          Codec<Alternative>::read(tree.children[which], tree.rowInAlternative(row), alternative);
        },
        choice);
  }
};

/// What an item of a list counts towards the limit on a world's size: about the least that it takes
/// in format 1.
inline constexpr std::uint64_t kBytesPerRecord = 16;
inline constexpr std::uint64_t kBytesPerValue = 4;

/// The items of all the lists are the rows of one column.
template <class T>
struct Codec<std::vector<T>> {
  static void write(std::span<const T> items, ColumnOutput output) {
    output.buffer.child(0, ":length").addInteger(items.size());
    for (const T& item : items) {
      writeRow(item, output.child(1, ""));
    }
  }

  static ColumnTree index(std::string_view name, std::uint32_t rows, ColumnIndexer& indexer) {
    constexpr bool kIsValue = std::is_arithmetic_v<T> || requires(T item) { Ref(item); };
    ColumnTree tree = indexer.lengths(columnName(name, ":length"), rows,
                                      kIsValue ? kBytesPerValue : kBytesPerRecord);
    tree.children.push_back(
        indexRows<T>(name, static_cast<std::uint32_t>(tree.listStart(rows)), indexer));
    return tree;
  }

  static void read(const ColumnTree& tree, std::size_t row, std::vector<T>& items) {
    items.resize(tree.column[row]);
    for (std::size_t inner = tree.listStart(row); T & item : items) {
      Codec<T>::read(tree.children.front(), inner++, item);
    }
  }
};

/// A small array is a list of its values, and a large one is the number of an outer array.
template <>
struct Codec<Array> {
  static void write(const Array& array, ColumnOutput output);
  static ColumnTree index(std::string_view name, std::uint32_t rows, ColumnIndexer& indexer);
  static void read(const ColumnTree& tree, std::size_t row, Array& array);
};

}  // namespace worldc
