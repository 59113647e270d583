#include "worldc/format/model/world.h"

#include <algorithm>

#include "worldc/format/support/url.h"

namespace worldc {

const EmbeddedFile* World::fileAt(std::string_view url) const {
  const std::string name = fileNameOfUrl(url);
  const auto found = std::ranges::lower_bound(files, name, {}, &EmbeddedFile::name);
  return found != files.end() && found->name == name ? &*found : nullptr;
}

}  // namespace worldc
