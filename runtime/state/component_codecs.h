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
    addCodec(name, {.write = writeAll<T>, .read = readOne<T>, .keepOnly = keepOnly<T>});
  }

  /// The handles, and then each type of component that any entity has, in the order of the names.
  void write(const Registry& registry, Encoder& encoder) const;

  enum class Pass : std::uint8_t {
    Create,     ///< Fills an empty registry.
    Overwrite,  ///< Undoes what systems did to the components when that linked them.
  };
  /// Reads to the end. Throws `Failure` if the bytes make no sense.
  void read(Registry& registry, Decoder& decoder, Pass pass = Pass::Create) const;

 private:
  struct Codec {
    void (*write)(const Registry&, const std::string& name, Encoder&);
    void (*read)(Registry&, EntityId, Decoder&);
    void (*keepOnly)(Registry&, const detail::SlotSet&);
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

  /// One that the entity has already is changed in place, which links nothing.
  template <class T>
  static void readOne(Registry& registry, EntityId entity, Decoder& decoder) {
    T component{};
    if constexpr (!std::is_empty_v<T>) {
      component = decoder.read<T>();
    }
    if (!registry.alive(entity) || !registry.has<T>(entity)) {
      registry.add(entity, std::move(component));
    } else if constexpr (std::is_same_v<T, Parent>) {
      if (registry.get<T>(entity) != component) {
        registry.add(entity, component);
      }
    } else {
      registry.visit(entity, [&](T& stored) { stored = std::move(component); });
    }
  }

  template <class T>
  static void keepOnly(Registry& registry, const detail::SlotSet& kept) {
    registry.each([&](EntityId entity, const T& /*component*/) {
      if (!kept.contains(slotOf(entity))) {
        registry.remove<T>(entity);
      }
    });
  }

  void addCodec(const std::string& name, Codec codec);

  std::map<std::string, Codec> codecs_;
};

/// The codecs of every component that the runtime itself uses.
const ComponentCodecs& builtInCodecs();

}  // namespace worldc::sim
