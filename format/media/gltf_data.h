#pragma once

// Reads the numbers of a checked document, be they plain, sparse or compressed. Everything here
// throws `BadMedia`.

#include <map>
#include <memory>
#include <string>

#include "worldc/format/media/gltf_document.h"

namespace worldc::gltf {

/// The elements of an accessor.
class Elements {
 public:
  Elements() = default;
  /// `bytes` hold all of the layout. They lie in `owner`, or else outlive this.
  Elements(const Layout& layout, std::string_view bytes,
           std::shared_ptr<const std::string> owner = {})
      : layout_(layout), bytes_(bytes), owner_(std::move(owner)) {}

  std::size_t size() const { return layout_.count; }
  /// Finite, and 0 for a component that the elements do not have.
  double at(std::size_t element, std::size_t component) const;
  Vec3 vectorAt(std::size_t element) const {
    return {at(element, 0), at(element, 1), at(element, 2)};
  }
  std::vector<Float3> toVectors() const;
  std::string_view bytesAt(std::size_t element) const;

 private:
  Layout layout_{};
  std::string_view bytes_;
  std::shared_ptr<const std::string> owner_;
};

/// A few bytes of JSON can ask for terabytes, so a reader has a budget that grows with the size of
/// the model's files. It bounds both memory and time.
class DataReader {
 public:
  explicit DataReader(const GltfDocument& document);

  const Json& root() const { return document_.root; }
  std::uint64_t bytesLeft() const { return bytesLeft_; }
  /// Takes from the budget.
  void reserve(std::uint64_t count, std::uint64_t bytesEach);

  /// Whether the buffer behind the holder's `bufferView` was found, and is not compressed.
  bool hasPlainView(const Json& holder) const;
  /// The content of the holder's `bufferView`.
  std::string_view viewOf(const Json& holder);
  /// Of the accessor that a member refers to; none if there is no such member. The budget covers
  /// one copy of them as floats.
  Elements elementsOf(const Json& holder, const char* name);
  /// They rise, and each is below the accessor's count.
  std::vector<std::size_t> sparseIndicesOf(const Json& accessor);

 private:
  std::optional<std::string_view> storedRange(const Json& range) const;
  Elements expand(const Json& accessor, Layout layout);

  const GltfDocument& document_;
  std::uint64_t bytesLeft_;
  std::map<std::size_t, std::string> decodedViews_;
};

/// The vertices and indices of one primitive.
class PrimitiveData {
 public:
  PrimitiveData(const Json& primitive, DataReader& data);

  const Json& json() const { return json_; }
  Mode mode() const { return dracoIndices_ ? Mode::Triangles : modeOf(json_); }
  Elements attribute(const std::string& name);
  /// Each is below `vertices`. A primitive without indices counts up.
  std::vector<std::uint32_t> indices(std::size_t vertices);

 private:
  void decompress(const Json& extension);

  const Json& json_;
  DataReader& data_;
  std::optional<Elements> dracoIndices_;
  std::map<std::string, Elements> dracoAttributes_;
};

/// Checks those that can be read without a missing file or decompression.
void checkSparseIndices(const GltfDocument& document);

}  // namespace worldc::gltf
