#include "worldc/format/file/column_buffer.h"

#include <algorithm>
#include <bit>

#include "worldc/format/file/decimals.h"
#include "worldc/format/support/digest.h"

namespace worldc {

std::string columnName(std::string_view parent, std::string_view step) {
  const bool joined = parent.empty() || step.empty() || step.starts_with(':');
  return std::string(parent).append(joined ? "" : ".").append(step);
}

ColumnBuffer& ColumnBuffer::addChild(std::size_t position, std::string_view step) {
  children_.resize(std::max(children_.size(), position + 1));
  children_[position] = std::make_unique<ColumnBuffer>();
  children_[position]->step_ = step;
  return *children_[position];
}

void ColumnBuffer::addReal(float value) {
  content_ = Content::Floats;
  addInteger(std::bit_cast<std::uint32_t>(value));
}

void ColumnBuffer::addReal(double value) {
  content_ = Content::Doubles;
  addInteger(std::bit_cast<std::uint64_t>(value));
}

void ColumnBuffer::addReference(std::uint32_t number) {
  const bool isNext = number == std::uint64_t{highest_} + 1;
  highest_ = std::max(highest_, number);
  addInteger(number == 0 ? 0 : isNext ? 1 : std::uint64_t{number} + 1);
}

void ColumnBuffer::addText(std::string_view text) {
  if (text.empty()) {
    return addReference(0);
  }
  const auto bytes = std::as_bytes(std::span(text));
  std::uint32_t& number = textNumbers_.numberOf(text, checksumOf(bytes), texts_);
  if (number == 0) {
    texts_.push_back(text);
    number = static_cast<std::uint32_t>(texts_.size());
    child(0, ":size").addInteger(text.size());
    child(1, ":text").addBytes(bytes);
  }
  addReference(number);
}

void ColumnBuffer::addBytes(std::span<const std::byte> bytes) {
  bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
}

template <class Real>
void ColumnBuffer::writeReals(std::string_view name, ColumnWriter& writer) {
  const auto realOf = [](std::uint64_t bits) {
    return std::bit_cast<Real>(static_cast<BitsOf<Real>>(bits));
  };
  const std::uint8_t places = bestPlaces<Real>(values_.empty() ? std::span(&first_, 1) : values_);
  if (const auto digits = values_.empty() ? digitsOf(realOf(first_), places) : std::nullopt) {
    return writer.addConstant(name, rows_, static_cast<std::uint64_t>(*digits), places);
  }
  values_.resize(rows_, first_);
  std::size_t decimals = 0;
  ColumnBuffer& isBinary = child(0, ":isBinary");
  for (const std::uint64_t bits : values_) {
    const Real value = realOf(bits);
    const std::optional<std::int64_t> digits = digitsOf(value, places);
    isBinary.addInteger(digits ? 0 : 1);
    if (digits) {
      values_[decimals++] = static_cast<std::uint64_t>(*digits);
    } else {
      // Whole, not in planes, so that zstd finds the repeats of values such as the root of a half.
      child(1, ":binary").addBytes(std::as_bytes(std::span(&value, 1)));
    }
  }
  writer.add(name, std::span(values_).first(decimals), places);
}

void ColumnBuffer::write(std::string_view name, ColumnWriter& writer) && {
  if (content_ == Content::Floats) {
    writeReals<float>(name, writer);
  } else if (content_ == Content::Doubles) {
    writeReals<double>(name, writer);
  } else if (values_.empty()) {
    writer.addConstant(name, rows_, first_);
  } else {
    writer.add(name, values_);
  }
  writer.addBytes(name, bytes_);
  for (std::unique_ptr<ColumnBuffer>& inner : children_) {
    if (const std::unique_ptr<ColumnBuffer> taken = std::move(inner)) {
      const std::string innerName = columnName(name, taken->step_);
      std::move(*taken).write(innerName, writer);
    }
  }
}

}  // namespace worldc
