#include <algorithm>
#include <cmath>

#include <capnp/message.h>
#include <fmt/core.h>

#include "worldc/format/file/damage.h"
#include "worldc/format/file/scene.h"
#include "worldc/format/file/scene_schema.h"
#include "worldc/format/support/failure.h"

namespace worldc {
namespace {

using StoredValue = capnp::DynamicValue::Reader;

void demand(bool holds, const char* damage) {
  if (!holds) {
    throw Damage(damage);
  }
}

template <class Number>
Number finite(Number number) {
  demand(std::isfinite(number), "a number is not finite");
  return number;
}

template <Vocabulary T>
T enumerant(std::uint16_t number) {
  demand(number < wordsOf(T{}).size(), "an enumeration has an unknown value");
  return static_cast<T>(number);
}

std::array<std::uint8_t, 16> sixteenBytes(capnp::Data::Reader data) {
  std::array<std::uint8_t, 16> bytes{};
  demand(data.size() == bytes.size(), "an id or a digest has the wrong length");
  std::copy(data.begin(), data.end(), bytes.begin());
  return bytes;
}

/// Checks each value by its type; `checkInvariants` checks how values fit together.
class SceneReader {
 public:
  SceneReader(std::vector<Array> arrays, std::size_t entityCount)
      : arrays_(std::move(arrays)), entityCount_(entityCount) {}

  template <Record T>
  void load(const StoredValue& value, T& record) const {
    if constexpr (!std::is_empty_v<T>) {
      const auto reader = value.as<capnp::DynamicStruct>();
      auto stored = storedFields(record, reader.getSchema()).begin();
      forEachField(record,
                   [&](std::string_view, auto& field) { loadField(reader, *stored++, field); });
    }
  }

 private:
  template <class T>
  void loadField(const capnp::DynamicStruct::Reader& owner, const StoredField& field,
                 T& target) const {
    load(owner.get(field), target);
  }

  template <class T>
  void loadField(const capnp::DynamicStruct::Reader& owner, const StoredField& field,
                 std::optional<T>& maybe) const {
    if (!owner.has(field)) {
      maybe.reset();
    } else if constexpr (StoredInline<T>) {
      const auto box = owner.get(field).as<capnp::DynamicStruct>();
      load(box.get(box.getSchema().getFields()[0]), maybe.emplace());
    } else {
      load(owner.get(field), maybe.emplace());
    }
  }

  // Poses are most of a large world, and the generated accessors are several times faster.
  static void load(const StoredValue& value, Pose& pose) {
    const auto axes = [](const auto& source) {
      return Vec3{finite(source.getX()), finite(source.getY()), finite(source.getZ())};
    };
    const auto typed = value.as<stored::Pose>();
    const auto rotation = typed.getRotation();
    const Vec3 axis = axes(rotation);
    pose = {axes(typed.getPosition()),
            {axis.x, axis.y, axis.z, finite(rotation.getW())},
            axes(typed.getScale())};
  }

  template <StoredInline T>
  void load(const StoredValue& value, T& target) const {
    if constexpr (Vocabulary<T>) {
      target = enumerant<T>(value.as<capnp::DynamicEnum>().getRaw());
    } else if constexpr (std::is_enum_v<T>) {
      target = static_cast<T>(value.as<std::underlying_type_t<T>>());
    } else if constexpr (std::is_floating_point_v<T>) {
      target = finite(value.as<T>());
    } else {
      target = value.as<T>();
    }
  }

  void load(const StoredValue& value, EntityIndex& index) const {
    index = entityAt(value.as<std::uint32_t>());
    demand(index == EntityIndex::None || offsetOf(index) < entityCount_,
           "it refers to an entity that it does not hold");
  }

  static void load(const StoredValue& value, std::string& text) {
    const auto reader = value.as<capnp::Text>();
    text.assign(reader.begin(), reader.size());
  }

  template <class Item>
  void load(const StoredValue& value, Ref<Item>& ref) const {
    load(value, ref.number);
  }

  static void load(const StoredValue& value, Url& url) { load(value, url.text); }

  static void load(const StoredValue& value, Uuid& id) {
    id.bytes = sixteenBytes(value.as<capnp::Data>());
  }

  void load(const StoredValue& value, Array& array) const {
    const auto number = value.as<std::uint32_t>();
    demand(number <= arrays_.size(), "it refers to an array that it does not hold");
    array = number == 0 ? Array() : arrays_[number - 1];
  }

  template <class T>
  void load(const StoredValue& value, std::vector<T>& items) const {
    const auto list = value.as<capnp::DynamicList>();
    items.reserve(list.size());
    for (const StoredValue& item : list) {
      load(item, items.emplace_back());
    }
  }

  template <class T, std::size_t Size>
  void load(const StoredValue& value, std::array<T, Size>& items) const {
    const auto list = value.as<capnp::DynamicList>();
    demand(list.size() == Size, "a list has the wrong length");
    for (unsigned i = 0; i < Size; ++i) {
      load(list[i], items[i]);
    }
  }

  template <class... Alternatives>
  void load(const StoredValue& value, std::variant<Alternatives...>& choice) const {
    const auto reader = value.as<capnp::DynamicStruct>();
    const auto& members = storedFields(choice, reader.getSchema());
    const auto member = std::ranges::find(members, reader.which().orDefault(StoredField()));
    demand(member != members.end(), "a union has an unknown member");
    chooseAlternative(choice, static_cast<std::size_t>(member - members.begin()));
    std::visit([&](auto& alternative) { load(reader.get(*member), alternative); }, choice);
  }

  std::vector<Array> arrays_;
  std::size_t entityCount_;
};

std::vector<Array> arraysOf(stored::Scene::Reader scene, const ArrayLocator& locate) {
  std::vector<Array> arrays;
  std::vector<ArrayInfo> outer;
  std::vector<std::size_t> outerPositions;
  for (const auto info : scene.getArrays()) {
    const auto scalar = enumerant<Scalar>(static_cast<std::uint16_t>(info.getScalar()));
    const capnp::Data::Reader values = info.getValues();
    arrays.push_back(
        Array::copyOf(scalar, std::as_bytes(std::span(values.begin(), values.size()))));
    if (info.hasDigest()) {
      outer.push_back({scalar, info.getSize(), Digest{sixteenBytes(info.getDigest())}});
      outerPositions.push_back(arrays.size() - 1);
    } else {
      demand(arrays.back().size() == info.getSize(), "an array does not have its stated size");
    }
  }
  const std::vector<Array> located = locate(outer);
  for (std::size_t i = 0; i < located.size(); ++i) {
    arrays[outerPositions[i]] = located[i];
  }
  return arrays;
}

}  // namespace

World decodeScene(std::span<const std::byte> message, const ArrayLocator& locate,
                  const Limits& limits) {
  const kj::ArrayPtr<const capnp::word> segment(
      reinterpret_cast<const capnp::word*>(message.data()), message.size() / sizeof(capnp::word));
  // A canonical message shares nothing, so reading far more than its size is an amplification.
  const capnp::ReaderOptions options{.traversalLimitInWords = 4 * segment.size() + 1024};
  try {
    capnp::SegmentArrayMessageReader reader(kj::arrayPtr(&segment, 1), options);
    const auto scene = reader.getRoot<stored::Scene>();
    const std::size_t entityCount = scene.getWorld().getEntities().size();
    if (entityCount > limits.entities) {
      throw Failure(fmt::format("the world has {} entities, past the limit of {} (--max-entities)",
                                entityCount, limits.entities));
    }
    World world;
    SceneReader(arraysOf(scene, locate), entityCount).load(scene.getWorld(), world);
    return world;
  } catch (const kj::Exception&) {
    throw Damage("its scene is not a sound Cap'n Proto message");
  }
}

}  // namespace worldc
