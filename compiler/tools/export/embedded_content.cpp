#include "worldc/compiler/tools/export/embedded_content.h"

#include "worldc/format/media/media_format.h"
#include "worldc/format/support/url.h"

namespace worldc {

Array contentAt(const World& world, std::string_view url) {
  if (std::optional<Array> content = contentOfDataUrl(url)) {
    return std::move(*content);
  }
  if (const EmbeddedFile* file = world.fileAt(url)) {
    return file->content;
  }
  throw BadMedia(isAbsoluteUrl(url) ? "it is remote; --map can supply a copy"
                                    : "its file is neither embedded nor near the input");
}

}  // namespace worldc
