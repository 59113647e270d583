#include "worldc/format/media/media_format.h"

#include <filesystem>

#include "worldc/format/support/text.h"

namespace worldc {

std::optional<MediaFormat> formatClaimedBy(std::string_view name) {
  const std::string suffix = lowerCase(std::filesystem::path(name).extension().native());
  if (suffix == ".gltf" || suffix == ".glb") {
    return suffix == ".glb" ? MediaFormat::Glb : MediaFormat::Gltf;
  }
  if (suffix == ".jpg" || suffix == ".jpeg") {
    return MediaFormat::Jpeg;
  }
  return suffix == ".png" ? std::optional(MediaFormat::Png) : std::nullopt;
}

std::optional<MediaFormat> formatShownBy(std::string_view bytes) {
  if (bytes.starts_with("glTF")) {
    return MediaFormat::Glb;
  }
  if (bytes.starts_with("\x89PNG")) {
    return MediaFormat::Png;
  }
  if (bytes.starts_with("\xff\xd8\xff")) {
    return MediaFormat::Jpeg;
  }
  const std::size_t start = bytes.find_first_not_of(" \t\r\n\xef\xbb\xbf");
  return start != std::string_view::npos && bytes[start] == '{' ? std::optional(MediaFormat::Gltf)
                                                                : std::nullopt;
}

}  // namespace worldc
