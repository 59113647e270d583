#pragma once

// The formats of models and images that worldc looks into.

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string_view>

#include "worldc/format/model/array.h"

namespace worldc {

enum class MediaFormat : std::uint8_t { Gltf, Glb, Png, Jpeg };
constexpr auto wordsOf(MediaFormat /*tag*/) { return words("glTF", "GLB", "PNG", "JPEG"); }

constexpr bool isModel(MediaFormat format) { return format <= MediaFormat::Glb; }

/// What the suffix of a file's name says that it is.
std::optional<MediaFormat> formatClaimedBy(std::string_view name);

/// What the first bytes say that it is.
std::optional<MediaFormat> formatShownBy(std::string_view bytes);

/// Nothing for a URL of another scheme. Throws `BadMedia` if it is not base64.
std::optional<Array> contentOfDataUrl(std::string_view url);

/// What is wrong with a model or an image, as a clause: "it is truncated".
class BadMedia : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace worldc
