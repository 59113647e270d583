#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "worldc/compiler/files/file_system.h"
#include "worldc/format/media/gltf_model.h"
#include "worldc/format/media/media_format.h"

namespace worldc {

/// What a file turned out to be.
struct MediaInfo {
  std::optional<MediaFormat> format;
  std::string fault;  ///< Why it is not a valid model or image, as a clause; empty if it is one.
  std::vector<GltfFile> files;
  ModelMeasures measures;
  ModelOutline outline;

  std::uint64_t byteCount() const { return sizeof(MediaInfo) + files.size() * sizeof(GltfFile); }
};

/// `Declared` takes a model's bounds from its JSON. `Posed` decodes its meshes where need be.
enum class ModelBounds : std::uint8_t { Declared, Posed };

MediaInfo examineMedia(std::string_view bytes, const GltfModel::FileFinder& find = {},
                       ModelBounds bounds = ModelBounds::Declared);

/// Parses a model or an image without the files that it names, once for each file. Null if it has
/// more than `limit` bytes. Throws `Failure` if it cannot be read.
std::shared_ptr<const MediaInfo> mediaInfoOf(FileSystem& files, const std::filesystem::path& file,
                                             std::uint64_t limit);

}  // namespace worldc
