#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <typeindex>
#include <vector>

#include "worldc/format/file/columns.h"
#include "worldc/format/model/array.h"

namespace worldc {

/// The stored rows of one field of the model, checked and indexed so that any row can be read.
/// It has a child for each field within it.
struct ColumnTree {
  Column column;
  /// For each row: its place among the rows of its alternative, where its list starts, or the
  /// number that it refers to. Empty where `column` is constant and implies it.
  std::vector<std::uint32_t> index;
  std::span<const std::byte> bytes;
  std::vector<std::string_view> texts;
  std::span<const Array> arrays;
  std::vector<ColumnTree> children;

  std::size_t rowInAlternative(std::size_t row) const { return index.empty() ? row : index[row]; }
  std::size_t listStart(std::size_t row) const {
    return index.empty() ? row * column.base : index[row];
  }
  std::uint32_t reference(std::size_t row) const { return index.empty() ? 0 : index[row]; }
  std::string_view text(std::size_t row) const {
    return reference(row) == 0 ? std::string_view() : texts[reference(row) - 1];
  }
};

/// Checks and indexes the columns of a scene. Its methods throw `Damage`, or `Failure` once the
/// columns stand for more than the limit, which a few constant ones could.
class ColumnIndexer {
 public:
  ColumnIndexer(std::span<const std::byte> message, std::uint64_t limit)
      : reader_(message), limit_(limit) {}

  /// None is above `most`.
  ColumnTree integers(std::string_view name, std::uint32_t rows, std::uint64_t most) const;
  ColumnTree bytes(std::string_view name, std::uint64_t count) const;

  /// Rows that each choose one alternative. `counts` learns how many choose each.
  ColumnTree choices(std::string_view name, std::uint32_t rows,
                     std::span<std::uint32_t> counts) const;

  /// Floats or doubles, as decimal digits or else as bits.
  ColumnTree reals(std::string_view name, std::uint32_t rows, std::size_t bytesEach) const;

  /// The lengths of lists. `listStart(rows)` is then the number of all their items.
  ColumnTree lengths(std::string_view name, std::uint32_t rows, std::uint64_t bytesPerItem);

  ColumnTree references(std::string_view name, std::uint32_t rows, std::type_index target);
  ColumnTree texts(std::string_view name, std::uint32_t rows);

  /// The highest number by which any column so far refers to this type.
  std::uint32_t& highestReference(std::type_index target) { return highest_[target]; }

  /// Counts towards the limit what reading will make.
  void charge(std::uint64_t bytes);
  std::uint64_t charged() const { return charged_; }

  /// Those that lie outside the scene. They must outlive the trees.
  std::span<const Array> arrays;

 private:
  ColumnTree numbers(std::string_view name, std::uint32_t rows, std::uint32_t& highest) const;

  ColumnReader reader_;
  std::uint64_t limit_;
  std::uint64_t charged_ = 0;
  std::map<std::type_index, std::uint32_t> highest_;
};

}  // namespace worldc
