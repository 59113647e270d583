// The scene is measured, and then written once, in canonical form, into a buffer of just that size.
// Canonicalising a finished message would hold it three times over.

#include <bit>
#include <cstring>
#include <stdexcept>

#include <capnp/message.h>

#include "worldc/format/content_index.h"
#include "worldc/format/file/scene.h"
#include "worldc/format/file/stored_walk.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/large_buffers.h"

namespace worldc {
namespace {

constexpr std::size_t kWordBytes = sizeof(capnp::word);
/// A canonical message is one segment, and pointers reach no further.
constexpr std::size_t kMostWords = (std::size_t{1} << 29) - 1;

constexpr std::size_t wordsFor(std::size_t bytes) { return (bytes + kWordBytes - 1) / kWordBytes; }

struct ListedArray {
  Scalar scalar;
  std::uint64_t size;
  std::optional<Digest> digest;
  Blob values;
  WORLDC_RECORD(ListedArray, scalar, size, digest, values)
};

/// Numbers each distinct array by its first use.
class ArrayList {
 public:
  void noteUse(const Array& array) {
    const Digest digest = array.digest();
    const bool isSmall = array.byteCount() <= kLargestInlineArray;
    const ListedArray listed{array.scalar(),
                             array.size(),
                             isSmall ? std::nullopt : std::optional(digest),
                             {isSmall ? array.chars() : ""}};
    std::uint32_t& number =
        numbers_.numberOf(listed, std::bit_cast<std::array<std::uint64_t, 2>>(digest)[0], listed_);
    if (number == 0) {
      listed_.push_back(listed);
      number = static_cast<std::uint32_t>(listed_.size());
      if (!isSmall) {
        outer_.push_back(array);
      }
    }
    uses_.push_back(number);
  }

  /// The number for each use, in order.
  std::span<const std::uint32_t> uses() const { return uses_; }
  const std::vector<ListedArray>& listed() const { return listed_; }
  const std::vector<Array>& outer() const { return outer_; }

 private:
  ContentIndex<ListedArray> numbers_;
  std::vector<std::uint32_t> uses_;
  std::vector<ListedArray> listed_;
  std::vector<Array> outer_;
};

/// Calls `visit` for the fields of the message's root. Measuring the first completes the second.
template <class Visit>
void forEachInScene(const World& world, const ArrayList& arrays, const Visit& visit) {
  static const std::vector<StoredField> fields =
      storedFieldsNamed(capnp::Schema::from<stored::Scene>(), words("world", "arrays"));
  visitIfStored(fields[0], world, visit);
  visitIfStored(fields[1], arrays.listed(), visit);
}

/// Counts the words of a scene, and finds its arrays.
class SceneMeasurer {
 public:
  explicit SceneMeasurer(const World& world) {
    forEachInScene(world, arrays_, sizeVisitor(root_));
    words_ += 1 + root_.words();
  }

  std::size_t words() const { return words_; }
  StructSize root() const { return root_; }
  const ArrayList& arrays() const { return arrays_; }

 private:
  struct SizeVisitor {
    SceneMeasurer& measurer;
    StructSize& size;

    void operator()(const StoredField& field, const auto& value) const {
      size.cover(field);
      measurer.count(field, value);
    }
  };

  SizeVisitor sizeVisitor(StructSize& size) { return {*this, size}; }

  void count(const StoredField& /*field*/, StoredInline auto /*number*/) {}
  void count(const StoredField& /*field*/, const Array& array) { arrays_.noteUse(array); }
  void count(const StoredField& /*field*/, Blob blob) { words_ += wordsFor(blob.bytes.size()); }
  void count(const StoredField& /*field*/, const std::string& text) {
    words_ += wordsFor(text.size() + 1);
  }

  template <class Whole>
    requires(!StoredInline<Whole>)
  void count(const StoredField& field, const Whole& whole) {
    StructSize size;
    forEachStored(whole, field.inner, sizeVisitor(size));
    words_ += size.words();
  }

  template <class T>
  void count(const StoredField& field, const std::span<const T>& items) {
    using Item = typename StoredItem<T>::Type;
    StructSize size;
    if constexpr (std::is_same_v<Item, capnp::AnyStruct>) {
      for (const T& item : items) {
        forEachStored(item, field.inner, sizeVisitor(size));
      }
      words_ += 1 + items.size() * size.words();
    } else if constexpr (std::is_same_v<Item, capnp::Text>) {
      for (const T& item : items) {
        visitIfStored(field, item, sizeVisitor(size));
      }
      words_ += items.size();
    } else {
      words_ += wordsFor(items.size() * sizeof(Item));
    }
  }

  std::size_t words_ = 0;
  StructSize root_;
  ArrayList arrays_;
};

capnp::Text::Reader itemOf(const std::string& text) { return {text.c_str(), text.size()}; }
capnp::Text::Reader itemOf(const Url& url) { return itemOf(url.text); }
double itemOf(double number) { return number; }
template <class Item>
std::uint32_t itemOf(Ref<Item> ref) {
  return ref.number;
}

/// Fills the fields of one struct. Whatever a pointer leads to is made before the next pointer is
/// set, which is canonical order.
class StructWriter {
 public:
  StructWriter(capnp::AnyStruct::Builder builder, const std::uint32_t*& nextArray)
      : builder_(builder), nextArray_(nextArray) {}

  template <StoredInline Number>
  void operator()(const StoredField& field, const Number& number) const {
    kj::ArrayPtr<capnp::byte> data = builder_.getDataSection();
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

  void operator()(const StoredField& field, const Array& /*array*/) const {
    (*this)(field, *nextArray_++);
  }

  void operator()(const StoredField& field, const std::string& text) const {
    pointer(field).setAs<capnp::Text>(itemOf(text));
  }

  void operator()(const StoredField& field, Blob blob) const {
    pointer(field).setAs<capnp::Data>(
        {reinterpret_cast<const capnp::byte*>(blob.bytes.data()), blob.bytes.size()});
  }

  template <class Whole>
  void operator()(const StoredField& field, const Whole& whole) const {
    const StructSize size = sizeOfEach<Whole>({&whole, 1}, field.inner);
    forEachStored(whole, field.inner,
                  StructWriter(pointer(field).initAsAnyStruct(size.dataWords, size.pointerCount),
                               nextArray_));
  }

  template <class T>
  void operator()(const StoredField& field, const std::span<const T>& items) const {
    using Item = typename StoredItem<T>::Type;
    const auto count = static_cast<unsigned>(items.size());
    if constexpr (std::is_same_v<Item, capnp::AnyStruct>) {
      const StructSize size = sizeOfEach(items, field.inner);
      auto list = pointer(field).initAsListOfAnyStruct(size.dataWords, size.pointerCount, count);
      for (unsigned i = 0; i < count; ++i) {
        forEachStored(items[i], field.inner, StructWriter(list[i], nextArray_));
      }
    } else {
      auto list = pointer(field).initAs<capnp::List<Item>>(count);
      for (unsigned i = 0; i < count; ++i) {
        if (items[i] != T{}) {
          list.set(i, itemOf(items[i]));
        }
      }
    }
  }

 private:
  capnp::AnyPointer::Builder pointer(const StoredField& field) const {
    return builder_.getPointerSection()[field.offset];
  }

  mutable capnp::AnyStruct::Builder builder_;  ///< A handle, none of whose methods is const.
  const std::uint32_t*& nextArray_;
};

}  // namespace

SceneSize measureScene(const World& world) {
  const SceneMeasurer measurer(world);
  return {measurer.words() * kWordBytes, measurer.arrays().outer()};
}

EncodedScene encodeScene(const World& world) {
  const SceneMeasurer measurer(world);
  if (measurer.words() > kMostWords) {
    throw Failure("the world does not fit a scene, which holds at most 4 GiB");
  }
  EncodedScene scene{.arrays = measurer.arrays().outer()};
  reserveLarge(scene.message, measurer.words() * kWordBytes);
  scene.message.resize(measurer.words() * kWordBytes);
  try {
    capnp::FlatMessageBuilder message(
        {reinterpret_cast<capnp::word*>(scene.message.data()), measurer.words()});
    const std::uint32_t* nextArray = measurer.arrays().uses().data();
    forEachInScene(world, measurer.arrays(),
                   StructWriter(message.getRoot<capnp::AnyPointer>().initAsAnyStruct(
                                    measurer.root().dataWords, measurer.root().pointerCount),
                                nextArray));
    message.requireFilled();
  } catch (const kj::Exception& exception) {
    throw Failure(std::string("the world does not fit a scene: ") +
                  exception.getDescription().cStr());
  }
  return scene;
}

}  // namespace worldc
