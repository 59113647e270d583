#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "worldc/format/model/record.h"
#include "worldc/format/support/digest.h"

namespace worldc {

enum class Scalar : std::uint8_t { Float32, Int32, Byte };
constexpr auto wordsOf(Scalar /*tag*/) { return words("float32", "int32", "byte"); }

constexpr std::size_t bytesIn(Scalar scalar) { return scalar == Scalar::Byte ? 1 : 4; }

/// Bulk numbers that never change. Copies share them, and threads may read them at once.
/// An array of a stored world is inflated on first use, which throws `Failure` if it is damaged.
class Array {
 public:
  /// Where the bytes come from.
  class Storage {
   public:
    virtual ~Storage() = default;
    virtual std::span<const std::byte> bytes() const = 0;
    virtual Digest digest() const = 0;
  };

  Array() = default;
  explicit Array(std::vector<float> values);
  explicit Array(std::vector<std::int32_t> values);
  explicit Array(std::vector<std::uint8_t> values);
  Array(Scalar scalar, std::size_t size, std::shared_ptr<const Storage> storage);

  /// The whole values among little-endian bytes, which need not be aligned.
  static Array copyOf(Scalar scalar, std::span<const std::byte> bytes);

  Scalar scalar() const { return scalar_; }
  std::size_t size() const { return size_; }
  std::size_t byteCount() const { return size_ * bytesIn(scalar_); }
  bool empty() const { return size_ == 0; }

  /// Each of these is empty unless the array holds that scalar.
  std::span<const float> floats() const;
  std::span<const std::int32_t> ints() const;

  std::span<const std::byte> bytes() const;
  std::string_view chars() const;
  /// The digest of `bytes()`, which is known without inflating them.
  Digest digest() const;

  bool operator==(const Array& other) const;

 private:
  Scalar scalar_ = Scalar::Float32;
  std::size_t size_ = 0;
  std::shared_ptr<const Storage> storage_;
};

}  // namespace worldc
