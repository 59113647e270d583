#include <map>
#include <utility>

#include <capnp/message.h>

#include "worldc/format/file/scene.h"
#include "worldc/format/file/scene_schema.h"
#include "worldc/format/support/failure.h"

namespace worldc {
namespace {

bool liesInScene(const Array& array) { return array.byteCount() <= kLargestInlineArray; }

/// A field of a struct or an element of a list, yet to be filled.
class Slot {
 public:
  Slot(capnp::DynamicStruct::Builder& owner, const StoredField& field)
      : owner_(&owner), field_(&field) {}
  Slot(capnp::DynamicList::Builder& list, unsigned index) : list_(&list), index_(index) {}

  void set(const capnp::DynamicValue::Reader& value) const {
    owner_ ? owner_->set(*field_, value) : list_->set(index_, value);
  }
  void setEnumerant(std::uint16_t number) const {
    set(capnp::DynamicEnum(field_->getType().asEnum(), number));
  }
  capnp::DynamicStruct::Builder initStruct() const {
    return (owner_ ? owner_->init(*field_) : (*list_)[index_]).as<capnp::DynamicStruct>();
  }
  capnp::DynamicList::Builder initList(std::size_t size) const {
    return owner_->init(*field_, static_cast<unsigned>(size)).as<capnp::DynamicList>();
  }

 private:
  capnp::DynamicStruct::Builder* owner_ = nullptr;
  const StoredField* field_ = nullptr;
  capnp::DynamicList::Builder* list_ = nullptr;
  unsigned index_ = 0;
};

/// Empty texts and lists stay null pointers, so that each world has exactly one canonical form.
class SceneWriter {
 public:
  void write(stored::Scene::Builder scene, const World& world) {
    fill(scene.initWorld(), world);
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
  void fill(capnp::DynamicStruct::Builder builder, const T& record) {
    auto stored = storedFields(record, builder.getSchema()).begin();
    forEachField(record, [&](std::string_view, const auto& field) {
      store({builder, *stored++}, field);
    });
  }

  // Poses are most of a large world, and the generated accessors are several times faster.
  static void fill(capnp::DynamicStruct::Builder builder, const Pose& pose) {
    const auto setAxes = [](auto target, const auto& source) {
      target.setX(source.x);
      target.setY(source.y);
      target.setZ(source.z);
      return target;
    };
    auto typed = builder.as<stored::Pose>();
    setAxes(typed.initPosition(), pose.position);
    setAxes(typed.initRotation(), pose.rotation).setW(pose.rotation.w);
    setAxes(typed.initScale(), pose.scale);
  }

  template <Record T>
  void store(const Slot& slot, const T& record) {
    if constexpr (std::is_empty_v<T>) {
      slot.set(capnp::VOID);
    } else {
      fill(slot.initStruct(), record);
    }
  }

  template <StoredInline T>
  void store(const Slot& slot, T value) {
    if (value == T{}) {
      return;  // Already zero; minus zero means the same.
    }
    if constexpr (Vocabulary<T>) {
      slot.setEnumerant(static_cast<std::uint16_t>(value));
    } else if constexpr (std::is_enum_v<T>) {
      slot.set(static_cast<std::underlying_type_t<T>>(value));
    } else {
      slot.set(value);
    }
  }

  static void store(const Slot& slot, const std::string& text) {
    if (!text.empty()) {
      slot.set(capnp::Text::Reader(text.c_str(), text.size()));
    }
  }

  template <class Item>
  void store(const Slot& slot, Ref<Item> ref) {
    store(slot, ref.number);
  }

  static void store(const Slot& slot, const Url& url) { store(slot, url.text); }

  static void store(const Slot& slot, const Uuid& id) {
    slot.set(capnp::Data::Reader(id.bytes.data(), id.bytes.size()));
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
      store({box, box.getSchema().getFields()[0]}, *maybe);
    } else {
      store(slot, *maybe);
    }
  }

  template <class T>
  void storeList(const Slot& slot, std::span<const T> items) {
    if (items.empty()) {
      return;
    }
    auto list = slot.initList(items.size());
    for (unsigned i = 0; i < items.size(); ++i) {
      store({list, i}, items[i]);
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

  template <class... Alternatives>
  void store(const Slot& slot, const std::variant<Alternatives...>& choice) {
    auto builder = slot.initStruct();
    const StoredField& member = storedFields(choice, builder.getSchema())[choice.index()];
    std::visit([&](const auto& alternative) { store({builder, member}, alternative); }, choice);
  }

  std::vector<Array> arrays_;
  std::map<std::pair<Scalar, Digest>, std::uint32_t> arrayNumbers_;
};

}  // namespace

EncodedScene encodeScene(const World& world) {
  try {
    capnp::MallocMessageBuilder message;
    SceneWriter writer;
    const auto scene = message.initRoot<stored::Scene>();
    writer.write(scene, world);
    const kj::Array<capnp::word> canonical = capnp::canonicalize(scene.asReader());
    const auto bytes = std::as_bytes(std::span(canonical.begin(), canonical.size()));
    return {{bytes.begin(), bytes.end()}, writer.takeOuterArrays()};
  } catch (const kj::Exception& exception) {
    throw Failure(std::string("the world does not fit a scene, which holds at most 4 GiB: ") +
                  exception.getDescription().cStr());
  }
}

}  // namespace worldc
