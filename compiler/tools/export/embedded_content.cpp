#include "worldc/compiler/tools/export/embedded_content.h"

#include <fmt/core.h>

#include "worldc/format/media/media_format.h"
#include "worldc/format/support/text.h"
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

std::shared_ptr<const GltfModel> modelAt(const World& world, const std::string& url,
                                         Omissions& omissions) {
  const auto findNamed = [&](std::string_view named) {
    const EmbeddedFile* file = world.fileAt(resolveUrl(folderOfUrl(url), named));
    return file ? file->content : Array();
  };
  const Array content = contentAt(world, url);
  if (const auto format = formatShownBy(content.chars()); !format || !isModel(*format)) {
    throw BadMedia("it is not glTF");
  }
  auto model = std::make_shared<const GltfModel>(content.chars(), findNamed);
  if (!model->isComplete()) {
    throw BadMedia("one of its buffers was not found");
  }
  for (const GltfFile& named : model->files()) {
    if (findNamed(named.url).empty()) {
      omissions.note(fmt::format("the model {} is shown without {}, which was not found",
                                 quote(url), quote(named.url)));
    }
  }
  return model;
}

}  // namespace worldc
