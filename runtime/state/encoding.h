#pragma once

// The one byte form of simulation state, for both its hash and its snapshots. It is little-endian,
// with no padding and no negative zero, so equal states give equal bytes on every machine.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "worldc/format/model/geometry.h"

namespace worldc {
class Sink;
}

namespace worldc::sim {

/// Whether equal routes are each written out, as for a hash, or only the first of them.
enum class Sharing : std::uint8_t { None, Routes };

/// That of a snapshot of this simulation version.
constexpr Sharing sharingIn(std::uint32_t version) {
  return version < 2 ? Sharing::None : Sharing::Routes;
}

/// Writes numbers, enums, strings and records, and optionals, pairs, arrays, vectors and maps of
/// them. For any other type, overload `encode(Encoder&, const T&)` beside it.
class Encoder {
 public:
  explicit Encoder(Sink& sink, Sharing sharing = Sharing::None) : sink_(sink), sharing_(sharing) {}

  template <class T>
  void write(const T& value) {
    if constexpr (std::is_floating_point_v<T>) {
      write(std::bit_cast<std::uint64_t>(static_cast<double>(value) + 0.0));
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      writeInteger(static_cast<std::uint64_t>(value), sizeof(T));
    } else if constexpr (Record<T>) {
      value.visitFields([&](const auto&... fields) { (write(fields), ...); });
    } else {
      encode(*this, value);
    }
  }

  /// The length, and then each item.
  template <class Range>
  void writeList(const Range& items) {
    write(std::uint64_t{items.size()});
    for (const auto& item : items) {
      write(item);
    }
  }

  /// Like `writeList`. With sharing, a number comes first: 0 for new points, or else which of the
  /// earlier lists they repeat, from 1. They must outlive the encoder.
  void writePoints(std::span<const Vec3> points);

  /// Passes what has been written to the sink.
  void flush();

 private:
  void writeInteger(std::uint64_t bits, std::size_t bytes) {
    if (filled_ + bytes > buffer_.size()) {
      flush();
    }
    char* const next = buffer_.data() + std::exchange(filled_, filled_ + bytes);
    for (std::size_t i = 0; i < bytes; ++i) {
      next[i] = static_cast<char>(bits >> 8 * i);
    }
  }

  Sink& sink_;
  Sharing sharing_;
  std::map<std::pair<const Vec3*, std::size_t>, std::uint64_t> listsByAddress_;
  std::map<std::string, std::uint64_t> listsByBytes_;
  std::array<char, 4096> buffer_{};
  std::size_t filled_ = 0;
};

/// Reads what `Encoder` wrote; overload `decode(Decoder&, T&)` for a type of your own.
/// Safe on damaged bytes, for which it throws `Failure`.
class Decoder {
 public:
  explicit Decoder(std::string_view bytes, Sharing sharing = Sharing::None)
      : rest_(bytes), sharing_(sharing) {}

  template <class T>
  T read() {
    T value{};
    if constexpr (std::is_floating_point_v<T>) {
      value = static_cast<T>(std::bit_cast<double>(read<std::uint64_t>()));
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      value = static_cast<T>(readInteger(sizeof(T)));
    } else if constexpr (Record<T>) {
      value.visitFields(
          [&]<class... Fields>(Fields&... fields) { ((fields = read<Fields>()), ...); });
    } else {
      decode(*this, value);
    }
    return value;
  }

  using Points = std::shared_ptr<const std::vector<Vec3>>;
  Points readPoints();

  /// The length of a list, which cannot exceed the bytes that are left.
  std::size_t readLength();
  std::string_view readBytes(std::size_t count);
  std::string_view rest() const { return rest_; }

 private:
  std::uint64_t readInteger(std::size_t bytes);

  std::string_view rest_;
  Sharing sharing_;
  std::vector<Points> lists_;
};

inline void encode(Encoder& encoder, const std::string& text) { encoder.writeList(text); }
inline void decode(Decoder& decoder, std::string& text) {
  text = decoder.readBytes(decoder.readLength());
}

template <class T>
void encode(Encoder& encoder, const std::optional<T>& value) {
  encoder.write(value.has_value());
  if (value) {
    encoder.write(*value);
  }
}
template <class T>
void decode(Decoder& decoder, std::optional<T>& value) {
  if (decoder.read<bool>()) {
    value = decoder.read<T>();
  }
}

template <class First, class Second>
void encode(Encoder& encoder, const std::pair<First, Second>& pair) {
  encoder.write(pair.first);
  encoder.write(pair.second);
}
template <class First, class Second>
void decode(Decoder& decoder, std::pair<First, Second>& pair) {
  pair.first = decoder.read<First>();
  pair.second = decoder.read<Second>();
}

template <class T, std::size_t Size>
void encode(Encoder& encoder, const std::array<T, Size>& items) {
  for (const T& item : items) {
    encoder.write(item);
  }
}
template <class T, std::size_t Size>
void decode(Decoder& decoder, std::array<T, Size>& items) {
  for (T& item : items) {
    item = decoder.read<T>();
  }
}

template <class T>
void encode(Encoder& encoder, const std::vector<T>& items) {
  encoder.writeList(items);
}
template <class T>
void decode(Decoder& decoder, std::vector<T>& items) {
  for (std::size_t left = decoder.readLength(); left > 0; --left) {
    items.push_back(decoder.read<T>());
  }
}

template <class Key, class Value>
void encode(Encoder& encoder, const std::map<Key, Value>& entries) {
  encoder.writeList(entries);
}
template <class Key, class Value>
void decode(Decoder& decoder, std::map<Key, Value>& entries) {
  for (std::size_t left = decoder.readLength(); left > 0; --left) {
    entries.insert(decoder.read<std::pair<Key, Value>>());
  }
}

}  // namespace worldc::sim
