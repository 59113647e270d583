#include "worldc/compiler/media_probe.h"

#include <fmt/core.h>

#include "worldc/format/media/picture.h"
#include "worldc/format/support/files.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

std::string describeStranger(std::string_view bytes) {
  constexpr std::size_t kBytesShown = 16;
  return bytes.empty()
             ? "it is empty"
             : fmt::format("it starts with {}", quote(printable(bytes.substr(0, kBytesShown))));
}

ProbedMedia examineMedia(std::string_view bytes) {
  ProbedMedia media{bytes.size(), formatShownBy(bytes)};
  try {
    if (!media.format) {
      media.fault = describeStranger(bytes);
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

const ProbedMedia& MediaProbe::probe(const std::filesystem::path& file) {
  std::unique_lock lock(mutex_);
  Entry& entry = entries_[file.native()];
  lock.unlock();
  std::call_once(entry.probed, [&] {
    const std::optional<std::string> bytes = readFile(file, limit_);
    entry.media = bytes ? examineMedia(*bytes) : ProbedMedia{.bytes = limit_ + 1};
  });
  return entry.media;
}

}  // namespace worldc
