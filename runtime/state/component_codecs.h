#pragma once

#include <functional>
#include <map>
#include <string>
#include <utility>

#include "worldc/runtime/ecs/registry.h"
#include "worldc/runtime/state/encoding.h"

namespace worldc::sim {

/// The components that count as state, each under a name that stays the same between builds.
class ComponentCodecs {
 public:
  /// Throws `std::logic_error` if the name is taken.
  template <Component T>
  void add(const std::string& name) {
    addCodec(name, {.write = writeAll<T>, .read = readOne<T>});
  }

  /// The handles, and then each type of component that any entity has, in the order of the names.
  void write(const Registry& registry, Encoder& encoder) const;
  /// Reads to the end, into an empty registry. Throws `Failure` if the bytes make no sense.
  void read(Registry& registry, Decoder& decoder) const;

 private:
  struct Codec {
    void (*write)(const Registry&, const std::string& name, Encoder&);
    void (*read)(Registry&, EntityId, Decoder&);
  };

  template <class T>
  static void writeAll(const Registry& registry, const std::string& name, Encoder& encoder) {
    // A type that nothing has leaves no trace, so a new behaviour keeps the hashes of old worlds.
    bool begun = false;
    registry.each([&](EntityId entity, const T& component) {
      if (!std::exchange(begun, true)) {
        encoder.write(name);
      }
      encoder.write(entity);
      if constexpr (!std::is_empty_v<T>) {
        encoder.write(component);
      }
    });
    if (begun) {
      encoder.write(EntityId::None);
    }
  }

  template <class T>
  static void readOne(Registry& registry, EntityId entity, Decoder& decoder) {
    if constexpr (std::is_empty_v<T>) {
      registry.add(entity, T{});
    } else {
      registry.add(entity, decoder.read<T>());
    }
  }

  void addCodec(const std::string& name, Codec codec);

  std::map<std::string, Codec> codecs_;
};

/// The codecs of every component that the runtime itself uses.
const ComponentCodecs& builtInCodecs();

}  // namespace worldc::sim
