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

}  // namespace

MediaInfo examineMedia(std::string_view bytes, const GltfModel::FileFinder& find,
                       ModelBounds bounds) {
  MediaInfo media{formatShownBy(bytes)};
  try {
    if (!media.format) {
      media.fault = describeUnknownFormat(bytes);
    } else if (isModel(*media.format)) {
      const GltfModel model(bytes, find);
      media.files = model.files();
      media.measures = model.measures();
      media.outline = model.outline();
      if (bounds == ModelBounds::Posed) {
        media.measures.bounds = model.posedBounds();
      }
    } else {
      checkPicture(bytes);
    }
  } catch (const BadMedia& fault) {
    media.fault = fault.what();
  }
  return media;
}

std::shared_ptr<const MediaInfo> mediaInfoOf(FileSystem& files, const std::filesystem::path& file,
                                             std::uint64_t limit) {
  return files.cached<MediaInfo>(file, std::to_string(limit), [&] {
    const Bytes bytes = files.read(file, limit);
    return bytes ? std::make_shared<const MediaInfo>(examineMedia(*bytes)) : nullptr;
  });
}

}  // namespace worldc
