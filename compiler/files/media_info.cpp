#include "worldc/compiler/files/media_info.h"

#include <fmt/core.h>

#include "worldc/format/media/picture.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

std::string describeUnknownFormat(std::string_view bytes) {
  constexpr std::size_t kBytesShown = 16;
  return bytes.empty()
             ? "it is empty"
             : fmt::format("it starts with {}", quote(printable(bytes.substr(0, kBytesShown))));
}

MediaInfo examineMedia(std::string_view bytes) {
  MediaInfo media{formatShownBy(bytes)};
  try {
    if (!media.format) {
      media.fault = describeUnknownFormat(bytes);
    } else if (isModel(*media.format)) {
      const GltfModel model(bytes);
      media.files = model.files();
      media.measures = model.measures();
    } else {
      checkPicture(bytes);
    }
  } catch (const BadMedia& fault) {
    media.fault = fault.what();
  }
  return media;
}

}  // namespace

std::shared_ptr<const MediaInfo> mediaInfoOf(FileSystem& files, const std::filesystem::path& file,
                                             std::uint64_t limit) {
  return files.cached<MediaInfo>(file, std::to_string(limit), [&] {
    const Bytes bytes = files.read(file, limit);
    return bytes ? std::make_shared<const MediaInfo>(examineMedia(*bytes)) : nullptr;
  });
}

}  // namespace worldc
