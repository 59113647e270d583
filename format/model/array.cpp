#include "worldc/format/model/array.h"

#include <algorithm>
#include <bit>
#include <mutex>
#include <utility>

namespace worldc {
namespace {

static_assert(std::endian::native == std::endian::little,
              "arrays are stored as they lie in memory");

/// So few are hashed again sooner than a result is shared between threads.
constexpr std::size_t kBytesHashedAtOnce = 256;

template <class Value>
class VectorStorage final : public Array::Storage {
 public:
  explicit VectorStorage(std::vector<Value> values) : values_(std::move(values)) {}

  std::span<const std::byte> bytes() const override { return std::as_bytes(std::span(values_)); }

  Digest digest() const override {
    if (bytes().size() <= kBytesHashedAtOnce) {
      return digestOf(bytes());
    }
    std::call_once(digested_, [this] { digest_ = digestOf(bytes()); });
    return digest_;
  }

 private:
  std::vector<Value> values_;
  mutable std::once_flag digested_;
  mutable Digest digest_;
};

template <class Value>
Array arrayOwning(Scalar scalar, std::vector<Value> values) {
  const std::size_t size = values.size();
  return {scalar, size, std::make_shared<VectorStorage<Value>>(std::move(values))};
}

template <class Value>
Array copyAs(std::span<const std::byte> bytes) {
  std::vector<Value> values(bytes.size() / sizeof(Value));
  std::ranges::copy(bytes.first(values.size() * sizeof(Value)),
                    std::as_writable_bytes(std::span(values)).begin());
  return Array(std::move(values));
}

template <class Value>
std::span<const Value> viewAs(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const Value*>(bytes.data()), bytes.size() / sizeof(Value)};
}

}  // namespace

Array::Array(std::vector<float> values) : Array(arrayOwning(Scalar::Float32, std::move(values))) {}

Array::Array(std::vector<std::int32_t> values)
    : Array(arrayOwning(Scalar::Int32, std::move(values))) {}

Array::Array(std::vector<std::uint8_t> values)
    : Array(arrayOwning(Scalar::Byte, std::move(values))) {}

Array::Array(Scalar scalar, std::size_t size, std::shared_ptr<const Storage> storage)
    : scalar_(scalar), size_(size), storage_(std::move(storage)) {}

Array Array::copyOf(Scalar scalar, std::span<const std::byte> bytes) {
  switch (scalar) {
    case Scalar::Float32: return copyAs<float>(bytes);
    case Scalar::Int32: return copyAs<std::int32_t>(bytes);
    case Scalar::Byte: break;
  }
  return copyAs<std::uint8_t>(bytes);
}

std::span<const float> Array::floats() const {
  return scalar_ == Scalar::Float32 ? viewAs<float>(bytes()) : std::span<const float>();
}

std::span<const std::int32_t> Array::ints() const {
  return scalar_ == Scalar::Int32 ? viewAs<std::int32_t>(bytes()) : std::span<const std::int32_t>();
}

std::span<const std::byte> Array::bytes() const {
  return storage_ ? storage_->bytes() : std::span<const std::byte>();
}

std::string_view Array::chars() const {
  return {reinterpret_cast<const char*>(bytes().data()), byteCount()};
}

Digest Array::digest() const { return storage_ ? storage_->digest() : digestOf({}); }

bool Array::operator==(const Array& other) const {
  return size_ == other.size_ &&
         (empty() || (scalar_ == other.scalar_ && digest() == other.digest()));
}

}  // namespace worldc
