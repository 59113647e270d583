#include <algorithm>
#include <cmath>
#include <cstring>

#include <capnp/message.h>

#include "worldc/format/file/damage.h"
#include "worldc/format/file/invariants.h"
#include "worldc/format/file/scene.h"
#include "worldc/format/file/scene_schema.h"
#include "worldc/format/support/large_buffers.h"

namespace worldc {
namespace {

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

/// A field of a stored struct. One that lies past the struct's end, as canonical form allows, is
/// zero.
struct Stored {
  const capnp::AnyStruct::Reader& owner;
  const StoredField& field;

  template <class Number>
  Number get() const {
    const kj::ArrayPtr<const capnp::byte> data = owner.getDataSection();
    Number number{};
    if constexpr (std::is_same_v<Number, bool>) {
      number =
          field.offset / 8 < data.size() && (data[field.offset / 8] >> field.offset % 8 & 1) != 0;
    } else if ((field.offset + 1) * sizeof number <= data.size()) {
      std::memcpy(&number, &data[field.offset * sizeof number], sizeof number);
    }
    return number;
  }

  capnp::AnyPointer::Reader pointer() const {
    const auto pointers = owner.getPointerSection();
    return field.offset < pointers.size() ? pointers[field.offset] : capnp::AnyPointer::Reader();
  }
};

void loadItem(capnp::Text::Reader stored, std::string& text) {
  text.assign(stored.begin(), stored.size());
}
void loadItem(capnp::Text::Reader stored, Url& url) { loadItem(stored, url.text); }
void loadItem(double stored, double& number) { number = finite(stored); }
template <class Item>
void loadItem(std::uint32_t stored, Ref<Item>& ref) {
  ref.number = stored;
}

/// Checks each value by its type; `checkInvariants` checks how values fit together.
class SceneReader {
 public:
  SceneReader(std::vector<Array> arrays, std::size_t entityCount)
      : arrays_(std::move(arrays)), entityCount_(entityCount) {}

  template <Record T>
  void fill(const capnp::AnyStruct::Reader& reader, const StoredStruct& type, T& record) const {
    auto stored = storedFields(record, type).begin();
    forEachField(record, [&](std::string_view, auto& field) { load({reader, *stored++}, field); });
  }

 private:
  template <class... Alternatives>
  void fill(const capnp::AnyStruct::Reader& reader, const StoredStruct& type,
            std::variant<Alternatives...>& choice) const {
    const auto& members = storedFields(choice, type);
    const auto which = Stored{reader, {.offset = type.unionOffset}}.get<std::uint16_t>();
    const auto member = std::ranges::find(members, which, &StoredField::discriminant);
    demand(member != members.end(), "a union has an unknown member");
    chooseAlternative(choice, static_cast<std::size_t>(member - members.begin()));
    std::visit([&](auto& alternative) { load({reader, *member}, alternative); }, choice);
  }

  /// A record or a variant.
  template <class T>
  void load(const Stored& value, T& whole) const {
    if constexpr (!std::is_empty_v<T>) {
      fill(value.pointer().getAs<capnp::AnyStruct>(), value.field.inner, whole);
    }
  }

  template <class T>
  void load(const Stored& value, std::optional<T>& maybe) const {
    if (value.pointer().isNull()) {
      maybe.reset();
    } else if constexpr (StoredInline<T>) {
      const StoredField& field = storedField(maybe, value.field.inner);
      load({value.pointer().getAs<capnp::AnyStruct>(), field}, maybe.emplace());
    } else {
      load(value, maybe.emplace());
    }
  }

  template <StoredInline T>
  void load(const Stored& value, T& target) const {
    const auto number = value.get<decltype(storedNumber(target))>();
    if constexpr (Vocabulary<T>) {
      target = enumerant<T>(number);
    } else if constexpr (std::is_floating_point_v<T>) {
      target = finite(number);
    } else {
      target = static_cast<T>(number);
    }
  }

  void load(const Stored& value, EntityIndex& index) const {
    index = entityAt(value.get<std::uint32_t>());
    demand(index == EntityIndex::None || offsetOf(index) < entityCount_,
           "it refers to an entity that it does not hold");
  }

  static void load(const Stored& value, std::string& text) {
    if (const capnp::AnyPointer::Reader pointer = value.pointer(); !pointer.isNull()) {
      loadItem(pointer.getAs<capnp::Text>(), text);
    }
  }

  template <class Item>
  void load(const Stored& value, Ref<Item>& ref) const {
    load(value, ref.number);
  }

  static void load(const Stored& value, Url& url) { load(value, url.text); }

  static void load(const Stored& value, Uuid& id) {
    id.bytes = sixteenBytes(value.pointer().getAs<capnp::Data>());
  }

  void load(const Stored& value, Array& array) const {
    const auto number = value.get<std::uint32_t>();
    demand(number <= arrays_.size(), "it refers to an array that it does not hold");
    array = number == 0 ? Array() : arrays_[number - 1];
  }

  template <class T>
  void load(const Stored& value, std::vector<T>& items) const {
    using Item = typename StoredItem<T>::Type;
    if (value.pointer().isNull()) {
      return;
    }
    if constexpr (std::is_same_v<Item, capnp::AnyStruct>) {
      const auto list = value.pointer().getAs<capnp::AnyList>().as<capnp::List<Item>>();
      reserveLarge(items, list.size());
      for (const auto item : list) {
        fill(item, value.field.inner, items.emplace_back());
      }
    } else {
      const auto list = value.pointer().getAs<capnp::List<Item>>();
      items.reserve(list.size());
      for (const auto item : list) {
        loadItem(item, items.emplace_back());
      }
    }
  }

  template <std::size_t Size>
  void load(const Stored& value, std::array<double, Size>& numbers) const {
    const auto list = value.pointer().getAs<capnp::List<double>>();
    demand(list.size() == Size, "a list has the wrong length");
    for (unsigned i = 0; i < Size; ++i) {
      loadItem(list[i], numbers[i]);
    }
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
    checkEntityCount(entityCount, limits);
    World world;
    SceneReader(arraysOf(scene, locate), entityCount)
        .fill(scene.getWorld(), StoredStruct(capnp::Schema::from<stored::World>()), world);
    return world;
  } catch (const kj::Exception&) {
    throw Damage("its scene is not a valid Cap'n Proto message");
  }
}

}  // namespace worldc
