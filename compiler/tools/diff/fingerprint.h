#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "worldc/format/model/world.h"

namespace worldc::diff {

/// Equal for equal meanings, wherever in their worlds they stand.
using Fingerprint = std::uint64_t;

/// Depends on the order of the two.
constexpr Fingerprint mix(Fingerprint a, Fingerprint b) {
  for (const std::uint64_t word : {b, std::uint64_t{1}}) {
    a = (a ^ (a >> 31)) * 0x9e37'79b9'7f4a'7c15 + word;
    a = (a ^ (a >> 29)) * 0xbf58'476d'1ce4'e5b9;
  }
  return a;
}

/// Fingerprints any part of one world. A reference to the library counts as what it leads to. One
/// to an entity counts for nothing, as only a matching can say whether two of those agree.
class Fingerprints {
 public:
  explicit Fingerprints(const Library& library) {
    // Each list refers only to those before it, and an asset to earlier assets.
    forEachField(library, [this]<class Item>(std::string_view, const std::vector<Item>& items) {
      for (const Item& item : items) {
        std::get<Known<Item>>(known_).prints.push_back(this->of(item));
      }
    });
  }

  template <class... Parts>
  Fingerprint ofAll(const Parts&... parts) const {
    Fingerprint print = 0;
    ((print = mix(print, this->of(parts))), ...);
    return print;
  }

  template <Record T>
  Fingerprint of(const T& record) const {
    Fingerprint print = 0;
    record.visitFields([&](const auto&... fields) { print = this->ofAll(fields...); });
    return print;
  }

  template <class... Alternatives>
  Fingerprint of(const std::variant<Alternatives...>& choice) const {
    return std::visit([&](const auto& held) { return this->ofAll(choice.index(), held); }, choice);
  }

  template <class T>
  Fingerprint of(const std::optional<T>& maybe) const {
    return maybe ? mix(1, of(*maybe)) : 0;
  }

  template <std::ranges::range Items>
  Fingerprint of(const Items& items) const {
    Fingerprint print = items.size();
    for (const auto& item : items) {
      print = mix(print, of(item));
    }
    return print;
  }

  template <class T>
    requires std::is_scalar_v<T>
  Fingerprint of(T value) const {
    if constexpr (std::is_floating_point_v<T>) {
      return std::bit_cast<Fingerprint>(value + 0.0);
    } else {
      return static_cast<Fingerprint>(value);
    }
  }

  template <class Item>
  Fingerprint of(Ref<Item> ref) const {
    return ref ? std::get<Known<Item>>(known_).prints[ref.offset()] : 0;
  }

  Fingerprint of(const Quat& q) const {
    const bool negative = std::tuple(q.w, q.x, q.y, q.z) < std::tuple(0.0, 0.0, 0.0, 0.0);
    return negative ? ofAll(-q.x, -q.y, -q.z, -q.w) : ofAll(q.x, q.y, q.z, q.w);
  }

  static Fingerprint of(const std::string& text) { return ofBytes(text); }
  static Fingerprint of(const Url& url) { return ofBytes(url.text); }
  static Fingerprint of(const Uuid& id) { return ofBytes(id.bytes); }
  static Fingerprint of(const Array& array) { return ofBytes(array.digest().bytes); }
  static Fingerprint of(EntityIndex /*index*/) { return 0; }

 private:
  template <class Item>
  struct Known {
    std::vector<Fingerprint> prints;
  };

  template <class Bytes>
  static Fingerprint ofBytes(const Bytes& bytes) {
    return checksumOf(std::as_bytes(std::span(bytes)));
  }

  std::tuple<Known<Field>, Known<Material>, Known<Part>, Known<Asset>> known_;
};

}  // namespace worldc::diff
