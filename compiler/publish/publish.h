#pragma once

// Turns any world into VEML and files that WebVerse loads as the author meant.

#include <optional>
#include <string>
#include <vector>

#include "worldc/format/media/keyframes.h"
#include "worldc/format/model/recording.h"
#include "worldc/format/model/world.h"

namespace worldc::publish {

/// WebVerse draws its own primitives without their colours.
enum class Primitives : std::uint8_t { Keep, Models };
constexpr auto wordsOf(Primitives /*tag*/) { return words("keep", "models"); }

struct Input {
  const World& world;      ///< With its files embedded.
  const Recording& poses;  ///< A track for each entity.
  const Keyframes& keyframes;
  /// Of the files that scripts and panels use. Without them, it is all that nothing else uses.
  std::optional<std::vector<std::string>> furtherUrls;
  std::string name;  ///< For a world that has no title.
  Primitives primitives = Primitives::Keep;
};

struct Site {
  std::string veml;
  std::vector<EmbeddedFile> files;  ///< By their paths from the VEML file's folder, in order.
  std::size_t entities = 0;
  std::vector<std::string> omissions;  ///< What could not be carried over, fit to print.
};

Site makeSite(const Input& input);

}  // namespace worldc::publish
