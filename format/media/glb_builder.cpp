#include "worldc/format/media/glb_builder.h"

#include <limits>

#include <fmt/core.h>

#include "worldc/format/media/picture.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc::gltf {
namespace {

std::string_view mimeTypeOf(std::string_view bytes) {
  if (const auto format = formatShownBy(bytes); format && !isModel(*format)) {
    return format == MediaFormat::Png ? "image/png" : "image/jpeg";
  }
  if (bytes.starts_with("RIFF")) {
    return "image/webp";
  }
  return bytes.starts_with("\xabKTX 20") ? "image/ktx2" : "";
}

void writeWords(Sink& sink, std::initializer_list<std::size_t> values) {
  for (const std::size_t value : values) {
    const auto word = static_cast<std::uint32_t>(value);
    sink.write({reinterpret_cast<const char*>(&word), sizeof word});
  }
}

}  // namespace

std::size_t GlbBuilder::addBytes(std::span<const std::byte> bytes) {
  const std::size_t offset = binary_.size();
  binary_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  binary_.resize((binary_.size() + 3) / 4 * 4);
  return offset;
}

std::size_t GlbBuilder::addBuffer(const Array& content) {
  const auto [known, added] = bufferOffsets_.try_emplace(content.digest());
  if (added) {
    known->second = addBytes(content.bytes());
  }
  return known->second;
}

std::size_t GlbBuilder::addView(std::span<const std::byte> bytes) {
  return add("bufferViews",
             {{"buffer", 0}, {"byteOffset", addBytes(bytes)}, {"byteLength", bytes.size()}});
}

std::size_t GlbBuilder::addAccessor(std::span<const std::byte> bytes, Component component,
                                    std::size_t width, ViewTarget target) {
  constexpr auto kTypes = words("SCALAR", "VEC2", "VEC3", "VEC4");
  const std::size_t view = addView(bytes);
  if (target != ViewTarget::None) {
    root["bufferViews"][view]["target"] = target;
  }
  const std::size_t componentBytes = component == Component::Uint16 ? 2 : 4;
  return add("accessors", {{"bufferView", view},
                           {"componentType", component},
                           {"type", width > kTypes.size() ? "MAT4" : kTypes[width - 1]},
                           {"count", bytes.size() / (componentBytes * width)}});
}

std::size_t GlbBuilder::addNode(std::optional<std::size_t> parent, const std::string& name,
                                const Pose& pose) {
  Json node{{"name", name}};
  const Pose rest;
  if (pose.position != rest.position) {
    node["translation"] = listOf<double>(pose.position);
  }
  if (pose.rotation != rest.rotation) {
    node["rotation"] = listOf<double>(pose.rotation);
  }
  if (pose.scale != rest.scale) {
    node["scale"] = listOf<double>(pose.scale);
  }
  const std::size_t index = add("nodes", std::move(node));
  if (parent) {
    root["nodes"][*parent]["children"].push_back(index);
  }
  return index;
}

Json GlbBuilder::imageOf(const Array& file) {
  const std::string_view mimeType = mimeTypeOf(file.chars());
  if (mimeType.empty()) {
    const std::string white = encodePng({1, 1, pixelOf(Color::White)});
    return imageOf(Array::copyOf(Scalar::Byte, std::as_bytes(std::span(white))));
  }
  const auto [known, added] = imageViews_.try_emplace(file.digest());
  if (added) {
    known->second = addView(file.bytes());
  }
  return {{"bufferView", known->second}, {"mimeType", mimeType}};
}

void GlbBuilder::write(Sink& sink) {
  root["buffers"][0]["byteLength"] = binary_.size();
  if (binary_.empty()) {
    root.erase("buffers");
  }
  root["extensionsUsed"] = extensionsUsed;
  root["extensionsRequired"] = extensionsRequired;
  // glTF forbids an empty list.
  for (auto member = root.begin(); member != root.end();) {
    member = member->empty() ? root.erase(member) : std::next(member);
  }
  std::string json = root.dump(-1, ' ', false, Json::error_handler_t::replace);
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const std::size_t size = 20 + json.size() + (binary_.empty() ? 0 : 8 + binary_.size());
  if (size > std::numeric_limits<std::uint32_t>::max()) {
    throw Failure(
        fmt::format("the world takes {} as GLB, which holds at most 4 GiB", byteSize(size)));
  }
  writeWords(sink, {kGlbMagic, 2, size, json.size(), kJsonChunk});
  sink.write(json);
  if (!binary_.empty()) {
    writeWords(sink, {binary_.size(), kBinaryChunk});
    sink.write(binary_);
  }
}

}  // namespace worldc::gltf
