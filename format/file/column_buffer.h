#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/format/content_index.h"
#include "worldc/format/file/columns.h"

namespace worldc {

/// `entities` and `name` make `entities.name`. A step that is empty or starts with `:` is appended.
std::string columnName(std::string_view parent, std::string_view step);

/// Collects the rows of one field of the model, and has a child for each field within it.
/// Use only one of the `add` methods on any one buffer.
class ColumnBuffer {
 public:
  /// Children are written in order of position.
  ColumnBuffer& child(std::size_t position, std::string_view step) {
    return position < children_.size() && children_[position] ? *children_[position]
                                                              : addChild(position, step);
  }

  void addInteger(std::uint64_t value) {
    if (values_.empty() && (rows_ == 0 || value == first_)) {
      first_ = value;
    } else {
      if (values_.empty()) {
        values_.assign(rows_, first_);
      }
      values_.push_back(value);
    }
    ++rows_;
  }

  void addReal(float value);
  void addReal(double value);

  /// A number from 1, or 0 for none. Things tend to be numbered in order of first use, so one more
  /// than the highest so far is stored as 1, and any other number as itself plus 1.
  void addReference(std::uint32_t number);

  /// The text must outlive the buffer. Each distinct one is stored once.
  void addText(std::string_view text);

  void addBytes(std::span<const std::byte> bytes);

  /// Writes this buffer and its children, and frees their rows.
  void write(std::string_view name, ColumnWriter& writer) &&;

 private:
  enum class Content : std::uint8_t { Integers, Floats, Doubles };

  ColumnBuffer& addChild(std::size_t position, std::string_view step);

  template <class Real>
  void writeReals(std::string_view name, ColumnWriter& writer);

  Content content_ = Content::Integers;
  std::size_t rows_ = 0;
  std::uint64_t first_ = 0;
  std::vector<std::uint64_t> values_;  ///< Empty for as long as every row is `first_`.
  std::uint32_t highest_ = 0;
  std::vector<std::string_view> texts_;
  ContentIndex<std::string_view> textNumbers_;
  std::vector<std::byte> bytes_;
  std::string_view step_;
  std::vector<std::unique_ptr<ColumnBuffer>> children_;
};

}  // namespace worldc
