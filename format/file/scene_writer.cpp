#include <bit>
#include <cstring>
#include <stdexcept>
#include <unordered_map>
#include <utility>

#include <capnp/message.h>

#include "worldc/format/file/scene.h"
#include "worldc/format/file/scene_schema.h"
#include "worldc/format/support/failure.h"

namespace worldc {
namespace {

bool liesInScene(const Array& array) { return array.byteCount() <= kLargestInlineArray; }

/// A field of a struct, yet to be filled.
struct Slot {
  capnp::AnyStruct::Builder& owner;
  const StoredField& field;

  template <class Number>
  void set(Number number) const {
    kj::ArrayPtr<capnp::byte> data = owner.getDataSection();
    constexpr bool kIsBit = std::is_same_v<Number, bool>;
    if (field.bits != (kIsBit ? 1 : 8 * sizeof number)) {
      throw std::logic_error("the model and world.capnp disagree on a type");
    }
    if constexpr (kIsBit) {
      data[field.offset / 8] |= static_cast<capnp::byte>(number << field.offset % 8);
    } else {
      std::memcpy(&data[field.offset * sizeof number], &number, sizeof number);
    }
  }

  capnp::AnyPointer::Builder pointer() const { return owner.getPointerSection()[field.offset]; }

  capnp::AnyStruct::Builder initStruct() const {
    return pointer().initAsAnyStruct(field.inner.dataWords, field.inner.pointerCount);
  }
};

capnp::Text::Reader itemOf(const std::string& text) { return {text.c_str(), text.size()}; }
capnp::Text::Reader itemOf(const Url& url) { return itemOf(url.text); }
double itemOf(double number) { return number; }
template <class Item>
std::uint32_t itemOf(Ref<Item> ref) {
  return ref.number;
}

/// Empty texts and lists stay null pointers, so that each world has exactly one canonical form.
class SceneWriter {
 public:
  void write(stored::Scene::Builder scene, const World& world) {
    fill(scene.initWorld(), StoredStruct(capnp::Schema::from<stored::World>()), world);
    if (arrays_.empty()) {
      return;
    }
    auto infos = scene.initArrays(static_cast<unsigned>(arrays_.size()));
    for (unsigned i = 0; i < infos.size(); ++i) {
      infos[i].setScalar(static_cast<stored::Scalar>(arrays_[i].scalar()));
      infos[i].setSize(arrays_[i].size());
      if (liesInScene(arrays_[i])) {
        const std::span<const std::byte> bytes = arrays_[i].bytes();
        infos[i].setValues({reinterpret_cast<const capnp::byte*>(bytes.data()), bytes.size()});
      } else {
        const Digest digest = arrays_[i].digest();
        infos[i].setDigest({digest.bytes.data(), digest.bytes.size()});
      }
    }
  }

  std::vector<Array> takeOuterArrays() {
    std::erase_if(arrays_, liesInScene);
    return std::move(arrays_);
  }

 private:
  template <Record T>
  void fill(capnp::AnyStruct::Builder builder, const StoredStruct& type, const T& record) {
    auto stored = storedFields(record, type).begin();
    forEachField(record, [&](std::string_view, const auto& field) {
      store({builder, *stored++}, field);
    });
  }

  template <class... Alternatives>
  void fill(capnp::AnyStruct::Builder builder, const StoredStruct& type,
            const std::variant<Alternatives...>& choice) {
    const StoredField& member = storedFields(choice, type)[choice.index()];
    Slot{builder, {.offset = type.unionOffset, .bits = 16}}.set(member.discriminant);
    std::visit([&](const auto& alternative) { store({builder, member}, alternative); }, choice);
  }

  /// A record or a variant.
  template <class T>
  void store(const Slot& slot, const T& whole) {
    if constexpr (!std::is_empty_v<T>) {
      fill(slot.initStruct(), slot.field.inner, whole);
    }
  }

  template <StoredInline T>
  void store(const Slot& slot, const T& value) {
    if (value != T{}) {  // Minus zero means the same as the zero that is there.
      slot.set(storedNumber(value));
    }
  }

  static void store(const Slot& slot, const std::string& text) {
    if (!text.empty()) {
      slot.pointer().setAs<capnp::Text>(itemOf(text));
    }
  }

  template <class Item>
  void store(const Slot& slot, const Ref<Item>& ref) {
    slot.set(ref.number);
  }

  static void store(const Slot& slot, const Url& url) { store(slot, url.text); }

  static void store(const Slot& slot, const Uuid& id) {
    slot.pointer().setAs<capnp::Data>({id.bytes.data(), id.bytes.size()});
  }

  void store(const Slot& slot, const Array& array) {
    if (array.empty()) {
      return;
    }
    const auto [known, added] = arrayNumbers_.try_emplace(
        {array.scalar(), array.digest()}, static_cast<std::uint32_t>(arrays_.size() + 1));
    if (added) {
      arrays_.push_back(array);
    }
    slot.set(known->second);
  }

  template <class T>
  void store(const Slot& slot, const std::optional<T>& maybe) {
    if (!maybe) {
      return;
    }
    if constexpr (StoredInline<T>) {
      auto box = slot.initStruct();
      store({box, storedField(maybe, slot.field.inner)}, *maybe);
    } else {
      store(slot, *maybe);
    }
  }

  template <class T>
  void storeList(const Slot& slot, std::span<const T> items) {
    using Item = typename StoredItem<T>::Type;
    const auto size = static_cast<unsigned>(items.size());
    if (size == 0) {
      return;
    }
    if constexpr (std::is_same_v<Item, capnp::AnyStruct>) {
      const StoredStruct& type = slot.field.inner;
      auto list = slot.pointer().initAsListOfAnyStruct(type.dataWords, type.pointerCount, size);
      for (unsigned i = 0; i < size; ++i) {
        fill(list[i], type, items[i]);
      }
    } else {
      auto list = slot.pointer().initAs<capnp::List<Item>>(size);
      for (unsigned i = 0; i < size; ++i) {
        if (items[i] != T{}) {
          list.set(i, itemOf(items[i]));
        }
      }
    }
  }

  template <class T>
  void store(const Slot& slot, const std::vector<T>& items) {
    storeList<T>(slot, items);
  }

  template <class T, std::size_t Size>
  void store(const Slot& slot, const std::array<T, Size>& items) {
    storeList<T>(slot, items);
  }

  using ArrayKey = std::pair<Scalar, Digest>;
  struct ArrayHash {
    std::size_t operator()(const ArrayKey& key) const noexcept {
      return std::bit_cast<std::array<std::size_t, 16 / sizeof(std::size_t)>>(key.second).front();
    }
  };

  std::vector<Array> arrays_;
  std::unordered_map<ArrayKey, std::uint32_t, ArrayHash> arrayNumbers_;
};

kj::Array<capnp::word> canonicalFormOf(const World& world, SceneWriter& writer) {
  capnp::MallocMessageBuilder message;
  const auto scene = message.initRoot<stored::Scene>();
  writer.write(scene, world);
  return capnp::canonicalize(scene.asReader());
}

}  // namespace

EncodedScene encodeScene(const World& world) {
  try {
    SceneWriter writer;
    const kj::Array<capnp::word> canonical = canonicalFormOf(world, writer);
    const auto bytes = std::as_bytes(std::span(canonical.begin(), canonical.size()));
    return {{bytes.begin(), bytes.end()}, writer.takeOuterArrays()};
  } catch (const kj::Exception& exception) {
    throw Failure(std::string("the world does not fit a scene, which holds at most 4 GiB: ") +
                  exception.getDescription().cStr());
  }
}

}  // namespace worldc
