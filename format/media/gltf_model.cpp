#include "worldc/format/media/gltf_model.h"

#include <algorithm>
#include <cstring>

#include <fmt/core.h>

#include "worldc/format/media/gltf_data.h"
#include "worldc/format/media/picture.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

using gltf::countIn;
using gltf::listIn;

struct GlbChunks {
  std::string_view json;
  std::string_view binary;
};

std::uint32_t takeWord(std::string_view& rest) {
  std::uint32_t word = 0;
  if (rest.size() < sizeof word) {
    throw BadMedia("it is truncated");
  }
  std::memcpy(&word, rest.data(), sizeof word);
  rest.remove_prefix(sizeof word);
  return word;
}

GlbChunks splitGlb(std::string_view bytes) {
  std::string_view rest = bytes.substr(sizeof gltf::kGlbMagic);
  if (const std::uint32_t version = takeWord(rest); version != 2) {
    throw BadMedia(fmt::format("its version is {}, and players read only 2", version));
  }
  const std::uint32_t length = takeWord(rest);
  if (length > bytes.size()) {
    throw BadMedia(fmt::format("it is truncated, at {} of {} bytes", bytes.size(), length));
  }
  rest.remove_suffix(std::min(rest.size(), bytes.size() - length));
  GlbChunks chunks;
  while (!rest.empty()) {
    const std::uint32_t size = takeWord(rest);
    const std::uint32_t type = takeWord(rest);
    if (size > rest.size()) {
      throw BadMedia("a chunk reaches past its end");
    }
    if (type == gltf::kJsonChunk || type == gltf::kBinaryChunk) {
      (type == gltf::kJsonChunk ? chunks.json : chunks.binary) = rest.substr(0, size);
    }
    rest.remove_prefix(size);
  }
  return chunks;
}

/// Parsing needs no stack, but copying and printing do.
void refuseDeepNesting(const Json& value, int levelsLeft = 100) {
  if (levelsLeft == 0) {
    throw BadMedia("its JSON is nested too deeply");
  }
  if (value.is_structured()) {
    std::ranges::for_each(value,
                          [&](const Json& item) { refuseDeepNesting(item, levelsLeft - 1); });
  }
}

Json parseGltf(std::string_view text) {
  Json root = Json::parse(text);
  refuseDeepNesting(root);
  const Json::json_pointer versionAt("/asset/version");
  if (!root.contains(versionAt)) {
    throw BadMedia("it is JSON, but names no version of glTF");
  }
  if (const auto version = root[versionAt].get<std::string>(); !version.starts_with("2.")) {
    throw BadMedia(fmt::format("its version is {}, and players read only 2.0", quote(version)));
  }
  return root;
}

Array arrayOfText(std::string_view bytes) {
  return Array::copyOf(Scalar::Byte, std::as_bytes(std::span(bytes)));
}

/// Takes the URI out of a buffer or an image, and gives what it leads to.
Array takeContent(Json& holder, std::uint64_t leastBytes, const GltfModel::FileFinder& find,
                  std::vector<GltfFile>& files) {
  const auto uri = holder.at("uri").get<std::string>();
  holder.erase("uri");
  const std::optional<Array> content = contentOfDataUrl(uri);
  if (!content) {
    files.push_back({uri, leastBytes});
    return find ? find(uri) : Array();
  }
  if (content->size() < leastBytes) {
    throw BadMedia("a data URI is shorter than its buffer");
  }
  return *content;
}

/// Other formats come with extensions, and are left to the player.
void checkImage(const GltfDocument& document, std::size_t index) {
  const Json& image = document.root["images"][index];
  std::string_view bytes = document.images[index].chars();
  if (image.contains("bufferView")) {
    const Json& view = gltf::follow(document.root, image, "bufferView", "bufferViews");
    const std::string_view buffer = document.buffers[countIn(view, "buffer")].chars();
    bytes = buffer.substr(std::min(countIn(view, "byteOffset", 0), buffer.size()),
                          countIn(view, "byteLength"));
  }
  try {
    if (const auto format = formatShownBy(bytes); format && !isModel(*format)) {
      checkPicture(bytes);
    }
  } catch (const BadMedia& fault) {
    throw BadMedia(fmt::format("its image {} is faulty: {}", index, fault.what()));
  }
}

void takeContents(GltfDocument& document, std::string_view binary,
                  const GltfModel::FileFinder& find) {
  Json& root = document.root;
  for (std::size_t index = 0; index < listIn(root, "buffers").size(); ++index) {
    Json& buffer = root["buffers"][index];
    const std::uint64_t length = countIn(buffer, "byteLength");
    Array& content = document.buffers.emplace_back();
    if (buffer.contains("uri")) {
      content = takeContent(buffer, length, find, document.files);
      document.complete = document.complete && content.size() >= length;
    } else if (index == 0 && binary.size() >= length) {
      content = arrayOfText(binary);
    } else if (!buffer.contains("extensions")) {  // Meshopt has a buffer that is filled on loading.
      throw BadMedia(fmt::format("buffer {} lacks some of its {}", index, countOf(length, "byte")));
    }
  }
  for (std::size_t index = 0; index < listIn(root, "images").size(); ++index) {
    Json& image = root["images"][index];
    document.images.push_back(image.contains("uri") ? takeContent(image, 0, find, document.files)
                                                    : Array());
    checkImage(document, index);
  }
}

}  // namespace

GltfModel::GltfModel(std::string_view bytes, const FileFinder& find)
    : document_(std::make_unique<GltfDocument>()) {
  const auto chunks = formatShownBy(bytes) == MediaFormat::Glb ? splitGlb(bytes) : GlbChunks{bytes};
  gltf::guardingJson([&] {
    document_->sourceBytes = bytes.size();
    document_->root = parseGltf(chunks.json);
    gltf::checkIndicesAndRanges(document_->root);
    takeContents(*document_, chunks.binary, find);
    document_->placed = gltf::placeNodes(document_->root);
    gltf::measureDeclared(*document_);
    gltf::checkSparseIndices(*document_);
  });
}

GltfModel::~GltfModel() = default;

const std::vector<GltfFile>& GltfModel::files() const { return document_->files; }
const ModelMeasures& GltfModel::measures() const { return document_->measures; }
const ModelOutline& GltfModel::outline() const { return document_->outline; }
bool GltfModel::isComplete() const { return document_->complete; }

}  // namespace worldc
