#include "worldc/format/file/column_codecs.h"

namespace worldc {
namespace {

/// The alternatives of an array, in the order of its column `:which`.
constexpr auto kArrayForms = words("empty", "floats", "ints", "bytes", "outer");
constexpr std::size_t kEmpty = 0;
constexpr std::size_t kFloats = 1;
constexpr std::size_t kInts = 2;
constexpr std::size_t kBytes = 3;
constexpr std::size_t kOuter = 4;

std::size_t formOf(const Array& array) {
  if (array.empty() || array.byteCount() > kLargestInlineArray) {
    return array.empty() ? kEmpty : kOuter;
  }
  return array.scalar() == Scalar::Float32 ? kFloats
         : array.scalar() == Scalar::Int32 ? kInts
                                           : kBytes;
}

/// Unlike other numbers, those of an array may be minus zero or not finite.
void writeFloats(std::span<const float> values, ColumnOutput output) {
  output.buffer.child(0, ":length").addInteger(values.size());
  for (const float value : values) {
    output.buffer.child(1, "").addReal(value);
  }
}

ColumnTree indexFloats(std::string_view name, std::uint32_t rows, ColumnIndexer& indexer) {
  ColumnTree tree = indexer.lengths(columnName(name, ":length"), rows, kBytesPerValue);
  tree.children.push_back(
      indexer.reals(name, static_cast<std::uint32_t>(tree.listStart(rows)), sizeof(float)));
  return tree;
}

std::vector<float> readFloats(const ColumnTree& tree, std::size_t row) {
  std::vector<float> values(tree.column[row]);
  for (std::size_t inner = tree.listStart(row); float& value : values) {
    value = readReal<float>(tree.children.front(), inner++);
  }
  return values;
}

}  // namespace

void Codec<Array>::write(const Array& array, ColumnOutput output) {
  const std::size_t form = formOf(array);
  output.buffer.child(0, ":which").addInteger(form);
  const ColumnOutput inner = output.child(1 + form, kArrayForms[form]);
  if (form == kFloats) {
    writeFloats(array.floats(), inner);
  } else if (form == kInts) {
    Codec<std::vector<std::int32_t>>::write(array.ints(), inner);
  } else if (form == kBytes) {
    Codec<std::vector<std::uint8_t>>::write(
        {reinterpret_cast<const std::uint8_t*>(array.bytes().data()), array.size()}, inner);
  } else if (form == kOuter) {
    inner.buffer.addReference(output.arrays.numberOf(array));
  }
}

ColumnTree Codec<Array>::index(std::string_view name, std::uint32_t rows, ColumnIndexer& indexer) {
  std::array<std::uint32_t, kArrayForms.size()> counts{};
  ColumnTree tree = indexer.choices(columnName(name, ":which"), rows, counts);
  const auto nameOf = [&](std::size_t form) { return columnName(name, kArrayForms[form]); };
  tree.children = {{},
                   indexFloats(nameOf(kFloats), counts[kFloats], indexer),
                   indexRows<std::vector<std::int32_t>>(nameOf(kInts), counts[kInts], indexer),
                   indexRows<std::vector<std::uint8_t>>(nameOf(kBytes), counts[kBytes], indexer),
                   indexRows<Ref<Array>>(nameOf(kOuter), counts[kOuter], indexer)};
  tree.arrays = indexer.arrays;
  demand(indexer.highestReference(typeid(Ref<Array>)) <= tree.arrays.size(),
         "it refers to an array that it does not hold");
  return tree;
}

void Codec<Array>::read(const ColumnTree& tree, std::size_t row, Array& array) {
  const std::size_t form = tree.column[row];
  const ColumnTree& values = tree.children[form];
  const std::size_t inner = tree.rowInAlternative(row);
  if (form == kFloats) {
    array = Array(readFloats(values, inner));
  } else if (form == kInts) {
    array = Array(readRow<std::vector<std::int32_t>>(values, inner));
  } else if (form == kBytes) {
    array = Array(readRow<std::vector<std::uint8_t>>(values, inner));
  } else if (form == kOuter) {
    array = tree.arrays[values.reference(inner) - 1];
  }
}

}  // namespace worldc
