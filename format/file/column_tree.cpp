#include "worldc/format/file/column_tree.h"

#include <algorithm>
#include <array>
#include <limits>

#include "worldc/format/file/column_buffer.h"
#include "worldc/format/file/damage.h"
#include "worldc/format/file/decimals.h"

namespace worldc {
namespace {

constexpr std::uint64_t kMostRows = std::numeric_limits<std::uint32_t>::max();

}  // namespace

void ColumnIndexer::charge(std::uint64_t bytes) {
  if (bytes > limit_ - charged_) {
    refuseSize(limit_);
  }
  charged_ += bytes;
}

ColumnTree ColumnIndexer::integers(std::string_view name, std::uint32_t rows,
                                   std::uint64_t most) const {
  const Column column = reader_.column(name, rows);
  const std::size_t distinctRows = column.isConstant() ? std::min(rows, 1U) : rows;
  for (std::size_t row = 0; row < distinctRows; ++row) {
    demand(column[row] <= most, "a number is out of its range");
  }
  return {column};
}

ColumnTree ColumnIndexer::bytes(std::string_view name, std::uint64_t count) const {
  return {.bytes = reader_.bytes(name, count)};
}

ColumnTree ColumnIndexer::choices(std::string_view name, std::uint32_t rows,
                                  std::span<std::uint32_t> counts) const {
  ColumnTree tree = integers(name, rows, counts.size() - 1);
  if (!tree.column.isConstant()) {
    tree.index.resize(rows);
    for (std::size_t row = 0; row < rows; ++row) {
      tree.index[row] = counts[tree.column[row]]++;
    }
  } else if (rows > 0) {
    counts[tree.column.base] = rows;
  }
  return tree;
}

ColumnTree ColumnIndexer::reals(std::string_view name, std::uint32_t rows,
                                std::size_t bytesEach) const {
  std::array<std::uint32_t, 2> counts{};
  ColumnTree tree = choices(columnName(name, ":isBinary"), rows, counts);
  tree.bytes = reader_.bytes(columnName(name, ":binary"), counts[1] * bytesEach);
  const Column digits = reader_.column(name, counts[0]);
  demand(digits.places < kDecimalScales.size(), "a number has too many decimal places");
  tree.children.push_back({digits});
  return tree;
}

ColumnTree ColumnIndexer::lengths(std::string_view name, std::uint32_t rows,
                                  std::uint64_t bytesPerItem) {
  ColumnTree tree = integers(name, rows, kMostRows);
  std::uint64_t total = 0;
  if (tree.column.isConstant()) {
    total = rows * tree.column.base;
  } else {
    tree.index.resize(std::size_t{rows} + 1);
    for (std::size_t row = 0; row < rows; ++row) {
      total += tree.column[row];
      tree.index[row + 1] = static_cast<std::uint32_t>(total);
    }
  }
  demand(total <= kMostRows, "a list is too long");
  charge(total * bytesPerItem);
  return tree;
}

ColumnTree ColumnIndexer::numbers(std::string_view name, std::uint32_t rows,
                                  std::uint32_t& highest) const {
  ColumnTree tree = integers(name, rows, kMostRows);
  if (tree.column.isConstant() && tree.column.base == 0) {
    return tree;
  }
  tree.index.resize(rows);
  for (std::size_t row = 0; row < rows; ++row) {
    const auto code = static_cast<std::uint32_t>(tree.column[row]);
    tree.index[row] = code == 0 ? 0 : code == 1 ? highest + 1 : code - 1;
    highest = std::max(highest, tree.index[row]);
  }
  return tree;
}

ColumnTree ColumnIndexer::references(std::string_view name, std::uint32_t rows,
                                     std::type_index target) {
  std::uint32_t highest = 0;
  ColumnTree tree = numbers(name, rows, highest);
  highest_[target] = std::max(highest_[target], highest);
  return tree;
}

ColumnTree ColumnIndexer::texts(std::string_view name, std::uint32_t rows) {
  std::uint32_t count = 0;
  ColumnTree tree = numbers(name, rows, count);
  demand(count <= rows, "it refers to a text that it does not hold");
  const ColumnTree sizes = lengths(columnName(name, ":size"), count, 0);
  const auto bytes = reader_.bytes(columnName(name, ":text"), sizes.listStart(count));
  const std::string_view all(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  tree.texts.reserve(count);
  for (std::size_t text = 0; text < count; ++text) {
    tree.texts.push_back(all.substr(sizes.listStart(text), sizes.column[text]));
  }
  for (std::size_t row = 0; row < tree.index.size(); ++row) {
    charge(tree.text(row).size());
  }
  return tree;
}

}  // namespace worldc
