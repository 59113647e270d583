#pragma once

// The scene of format 2: named columns of integers, in one canonical Cap'n Proto message. It knows
// nothing of what they mean.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace worldc {

/// Integers, read where they lie. Each is `base` plus an offset, and the offsets are stored as byte
/// planes: all the lowest bytes, then all the second ones, and so on.
struct Column {
  std::uint64_t base = 0;
  std::uint32_t rows = 0;
  std::uint8_t width = 0;   ///< The number of planes. With none, every row is `base`.
  std::uint8_t places = 0;  ///< For decimals: each stands for itself over ten to this power.
  const std::byte* planes = nullptr;

  std::uint64_t operator[](std::size_t row) const {
    std::uint64_t offset = 0;
    for (std::size_t plane = 0; plane < width; ++plane) {
      offset |= std::to_integer<std::uint64_t>(planes[plane * rows + row]) << (8 * plane);
    }
    return base + offset;
  }

  bool isConstant() const { return width == 0; }
};

struct ColumnMessage {
  std::vector<std::byte> bytes;
  std::vector<std::size_t> planeStarts;  ///< Where the statistics of the bytes change.
};

/// A column that holds only zeros is left out.
class ColumnWriter {
 public:
  /// Values are taken as signed in choosing the base.
  void add(std::string_view name, std::span<const std::uint64_t> values, std::uint8_t places = 0);
  void addConstant(std::string_view name, std::size_t rows, std::uint64_t value,
                   std::uint8_t places = 0);
  void addBytes(std::string_view name, std::span<const std::byte> bytes);

  /// Throws `Failure` if the columns do not fit a message.
  ColumnMessage finish() const;

 private:
  std::span<std::byte> addPlanes(std::string_view name, std::size_t rows, Column column);

  std::string names_;
  std::vector<Column> columns_;
  std::vector<std::byte> planes_;
};

/// The message must be aligned to 8 bytes, and outlive every column. All methods throw `Damage`.
class ColumnReader {
 public:
  explicit ColumnReader(std::span<const std::byte> message);

  /// A column that the message lacks holds zeros.
  Column column(std::string_view name, std::uint32_t rows) const;
  std::span<const std::byte> bytes(std::string_view name, std::uint64_t count) const;

 private:
  std::unordered_map<std::string_view, Column> columns_;
};

}  // namespace worldc
