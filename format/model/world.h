#pragma once

#include <cstdint>
#include <vector>

#include "worldc/format/model/entity.h"
#include "worldc/format/model/environment.h"
#include "worldc/format/model/metadata.h"

namespace worldc {

/// Coordinates stay as authored: VEML's are left-handed, and XML3D's right-handed.
enum class Handedness : std::uint8_t { Left, Right };
constexpr auto wordsOf(Handedness /*tag*/) { return words("left", "right"); }

/// A resource that lies in the world itself.
struct EmbeddedFile {
  std::string name;  ///< `fileNameOfUrl` of the URLs that lead to it.
  Array content;     ///< Bytes.
  WORLDC_RECORD(EmbeddedFile, name, content)
};

/// Everything that a source means, whatever its language and however it was written.
struct World {
  Handedness handedness = Handedness::Left;
  Metadata metadata;
  Environment environment;
  /// In document order: each entity is followed at once by all of its descendants.
  std::vector<Entity> entities;
  std::vector<Extra> extras;  ///< Those that stood outside any entity.
  Library library;
  std::vector<EmbeddedFile> files;  ///< In order of name.
  WORLDC_RECORD(World, handedness, metadata, environment, entities, extras, library, files)

  /// The embedded file that a URL leads to, or null.
  const EmbeddedFile* fileAt(std::string_view url) const;
};

}  // namespace worldc
