#include "worldc/format/media/media_format.h"

#include <filesystem>

#include <kj/encoding.h>

#include "worldc/format/support/text.h"
#include "worldc/format/support/url.h"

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

std::optional<Array> contentOfDataUrl(std::string_view url) {
  if (!isDataUrl(url)) {
    return std::nullopt;
  }
  const std::string digits = percentDecode(url.substr(url.find(',') + 1));
  const auto decoded = kj::decodeBase64({digits.data(), digits.size()});
  if (decoded.hadErrors) {
    throw BadMedia("a data URI is not base64");
  }
  return Array::copyOf(Scalar::Byte, std::as_bytes(std::span(decoded.begin(), decoded.size())));
}

}  // namespace worldc
