#include "worldc/format/media/gltf_data.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <set>

#include "worldc/format/media/mesh_compression.h"

namespace worldc::gltf {
namespace {

constexpr std::uint64_t kLeastBudget = std::uint64_t{128} << 20;
constexpr std::uint64_t kBudgetPerStoredByte = 1024;
constexpr std::uint64_t kMostBudget = std::uint64_t{4} << 30;

std::uint64_t budgetFor(const GltfDocument& document) {
  std::uint64_t stored = document.sourceBytes;
  std::set<const char*> counted;  // Many buffers may name one file.
  for (const Array& buffer : document.buffers) {
    stored += counted.insert(buffer.chars().data()).second ? buffer.size() : 0;
  }
  return std::min(kLeastBudget + stored * kBudgetPerStoredByte, kMostBudget);
}

template <class Stored>
double storedAt(const char* bytes) {
  Stored value{};
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

double componentAt(const char* bytes, Component component) {
  switch (component) {
    case Component::Int8: return storedAt<std::int8_t>(bytes);
    case Component::Uint8: return storedAt<std::uint8_t>(bytes);
    case Component::Int16: return storedAt<std::int16_t>(bytes);
    case Component::Uint16: return storedAt<std::uint16_t>(bytes);
    case Component::Uint32: return storedAt<std::uint32_t>(bytes);
    case Component::Float: break;
  }
  const double value = storedAt<float>(bytes);
  return std::isfinite(value) ? value : 0;
}

Layout packedWords(Component component, std::size_t width, std::size_t count, std::size_t offset) {
  constexpr std::size_t kWordBytes = 4;
  return {component, kWordBytes, width, count, offset, width * kWordBytes, 1};
}

}  // namespace

std::string_view Elements::bytesAt(std::size_t element) const {
  return bytes_.substr(layout_.offset + element * layout_.stride,
                       layout_.width * layout_.componentBytes);
}

double Elements::at(std::size_t element, std::size_t component) const {
  if (component >= layout_.width) {
    return 0;
  }
  const double stored =
      componentAt(&bytesAt(element)[component * layout_.componentBytes], layout_.component);
  return layout_.unit < 1 ? std::max(stored * layout_.unit, -1.0) : stored;
}

std::vector<Float3> Elements::toVectors() const {
  std::vector<Float3> vectors(size());
  for (std::size_t i = 0; i < vectors.size(); ++i) {
    vectors[i] = narrowed(vectorAt(i));
  }
  return vectors;
}

DataReader::DataReader(const GltfDocument& document)
    : document_(document), bytesLeft_(budgetFor(document)) {}

void DataReader::reserve(std::uint64_t count, std::uint64_t bytesEach) {
  if (bytesEach > 0 && count > bytesLeft_ / bytesEach) {
    throw BadMedia("it is too large to decode");
  }
  bytesLeft_ -= count * bytesEach;
}

std::optional<std::string_view> DataReader::storedRange(const Json& range) const {
  const std::string_view buffer = document_.buffers.at(countIn(range, "buffer")).chars();
  const std::uint64_t offset = countIn(range, "byteOffset", 0);
  const std::uint64_t length = countIn(range, "byteLength");
  return offset + length <= buffer.size() ? std::optional(buffer.substr(offset, length))
                                          : std::nullopt;
}

bool DataReader::hasPlainView(const Json& holder) const {
  return storedRange(follow(root(), holder, "bufferView", "bufferViews")).has_value();
}

std::string_view DataReader::viewOf(const Json& holder) {
  const Json& view = follow(root(), holder, "bufferView", "bufferViews");
  if (const auto plain = storedRange(view)) {
    return *plain;
  }
  const Json* meshopt = meshoptOf(view);
  const auto packed = meshopt ? storedRange(*meshopt) : std::nullopt;
  if (!packed) {
    throw BadMedia("one of its buffers has no data");
  }
  std::string& decoded = decodedViews_[countIn(holder, "bufferView")];
  if (decoded.empty()) {
    const MeshoptFormat format{meshopt->at("mode").get<std::string>(),
                               meshopt->value("filter", "NONE"), countIn(*meshopt, "count"),
                               countIn(*meshopt, "byteStride")};
    reserve(format.count, format.stride);
    if (format.count * format.stride < countIn(view, "byteLength")) {
      throw BadMedia("its meshopt data is shorter than its buffer view");
    }
    decoded = decodeMeshopt(*packed, format);
  }
  return decoded;
}

std::vector<std::size_t> DataReader::sparseIndicesOf(const Json& accessor) {
  const Elements stored(sparseLayoutOf(root(), accessor).indices,
                        viewOf(accessor["sparse"]["indices"]));
  const std::uint64_t count = countIn(accessor, "count");
  reserve(stored.size(), sizeof(std::size_t));
  std::vector<std::size_t> indices;
  for (std::size_t i = 0; i < stored.size(); ++i) {
    const auto index = static_cast<std::size_t>(stored.at(i, 0));
    if (index >= count) {
      throw BadMedia("an index of a sparse accessor lies outside its elements");
    }
    if (i > 0 && index <= indices.back()) {
      throw BadMedia("the indices of a sparse accessor do not increase");
    }
    indices.push_back(index);
  }
  return indices;
}

/// Starts from the buffer view, or from zeros, and puts in the sparse values.
Elements DataReader::expand(const Json& accessor, Layout layout) {
  const std::size_t size = layout.width * layout.componentBytes;
  reserve(layout.count, size);
  const auto bytes = std::make_shared<std::string>(layout.count * size, '\0');
  if (accessor.contains("bufferView")) {
    const Elements base(layout, viewOf(accessor));
    for (std::size_t i = 0; i < base.size(); ++i) {
      base.bytesAt(i).copy(&(*bytes)[i * size], size);
    }
  }
  if (accessor.contains("sparse")) {
    const std::vector<std::size_t> indices = sparseIndicesOf(accessor);
    const Elements values(sparseLayoutOf(root(), accessor).values,
                          viewOf(accessor["sparse"]["values"]));
    for (std::size_t i = 0; i < indices.size(); ++i) {
      values.bytesAt(i).copy(&(*bytes)[indices[i] * size], size);
    }
  }
  layout.offset = 0;
  layout.stride = size;
  return {layout, *bytes, bytes};
}

Elements DataReader::elementsOf(const Json& holder, const char* name) {
  if (!holder.contains(name)) {
    return {};
  }
  const Json& accessor = follow(root(), holder, name, "accessors");
  const Layout layout = layoutOf(root(), accessor);
  reserve(layout.count, std::max<std::size_t>(layout.width, 3) * sizeof(float));
  return accessor.contains("bufferView") && !accessor.contains("sparse")
             ? Elements(layout, viewOf(accessor))
             : expand(accessor, layout);
}

PrimitiveData::PrimitiveData(const Json& primitive, DataReader& data)
    : json_(primitive), data_(data) {
  data_.reserve(1, sizeof(Surface));
  if (const Json* draco = extensionOf(json_, "KHR_draco_mesh_compression")) {
    decompress(*draco);
  }
}

void PrimitiveData::decompress(const Json& extension) {
  // Starting a decoder takes about as long as filling this many bytes.
  constexpr std::uint64_t kDecoderCost = std::uint64_t{64} << 10;
  data_.reserve(1, kDecoderCost);
  std::vector<std::string> names;
  std::vector<DracoAttribute> wanted;
  const Json& ids = extension.at("attributes");
  const Json& attributes = json_.at("attributes");
  for (const auto& item : ids.items()) {
    if (const char* name = item.key().c_str(); attributes.contains(name)) {
      names.emplace_back(name);
      wanted.push_back(
          {static_cast<std::uint32_t>(countIn(ids, name)),
           layoutOf(data_.root(), follow(data_.root(), attributes, name, "accessors")).unit});
    }
  }
  const std::string_view packed = data_.viewOf(extension);
  DracoMesh mesh = decodeDraco(packed, wanted, data_.bytesLeft());
  data_.reserve(mesh.bytes.size(), 2);
  const auto bytes = std::make_shared<const std::string>(std::move(mesh.bytes));
  dracoIndices_.emplace(packedWords(Component::Uint32, 1, mesh.corners, 0), *bytes, bytes);
  std::size_t offset = mesh.corners * sizeof(std::uint32_t);
  for (const std::string& name : names) {
    const Layout layout = packedWords(Component::Float, DracoMesh::kWidth, mesh.vertices, offset);
    dracoAttributes_.try_emplace(name, layout, *bytes, bytes);
    offset += layout.count * layout.stride;
  }
}

Elements PrimitiveData::attribute(const std::string& name) {
  const auto decoded = dracoAttributes_.find(name);
  return decoded != dracoAttributes_.end() ? decoded->second
                                           : data_.elementsOf(json_.at("attributes"), name.c_str());
}

std::vector<std::uint32_t> PrimitiveData::indices(std::size_t vertices) {
  if (!dracoIndices_ && !json_.contains("indices")) {
    std::vector<std::uint32_t> rising(vertices);
    std::iota(rising.begin(), rising.end(), 0);
    return rising;
  }
  const Elements stored = dracoIndices_ ? *dracoIndices_ : data_.elementsOf(json_, "indices");
  std::vector<std::uint32_t> order(stored.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    const double index = stored.at(i, 0);
    if (index < 0 || index >= static_cast<double>(vertices)) {
      throw BadMedia("an index lies outside its vertices");
    }
    order[i] = static_cast<std::uint32_t>(index);
  }
  return order;
}

void checkSparseIndices(const GltfDocument& document) {
  DataReader data(document);
  for (const Json& accessor : listIn(document.root, "accessors")) {
    if (accessor.contains("sparse") && data.hasPlainView(accessor["sparse"]["indices"])) {
      data.sparseIndicesOf(accessor);
    }
  }
}

}  // namespace worldc::gltf
