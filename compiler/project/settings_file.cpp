#include "worldc/compiler/project/settings_file.h"

#include <fmt/core.h>

#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc {

std::string readSettingsFile(FileSystem& files, const std::filesystem::path& file) {
  constexpr std::uint64_t kMostBytes = std::uint64_t{256} << 20;
  const Bytes text = files.read(file, kMostBytes);
  if (!text) {
    throw Failure(fmt::format("'{}' is larger than {}", file.string(), byteSize(kMostBytes)));
  }
  if (text->find('\0') != std::string::npos) {
    throw Failure(fmt::format("'{}' is UTF-16 or binary; save it as UTF-8", file.string()));
  }
  return std::string(*text);
}

}  // namespace worldc
