#pragma once

#include <optional>
#include <span>
#include <string>

#include "worldc/cli/run/length_flags.h"
#include "worldc/cli/world_input.h"
#include "worldc/format/model/recording.h"
#include "worldc/runtime/settings.h"

namespace worldc::cli {

/// What `export` and `preview` show.
struct RenderInput {
  World world;  ///< With all of its files that can be found.
  std::optional<Recording> run;
  Recording still;  ///< Without a run: the world as it starts, with its templates too.
};

/// The arguments that `export` and `preview` share.
class RenderFlags {
 public:
  /// `what` is such as "a PNG", and `extension` such as ".png".
  RenderFlags(std::string what, std::string extension)
      : what_(std::move(what)), extension_(std::move(extension)) {}

  void declare(const Arguments& arguments);

  const std::string& output() const { return output_; }

  /// Loads the world, and runs it if that is asked for. Nothing if it is a source with errors.
  std::optional<RenderInput> prepare() const;

 private:
  std::string what_;
  std::string extension_;
  std::string input_;
  std::string output_;
  LengthFlags length_;
  std::optional<std::uint64_t> seed_;
  std::optional<std::uint64_t> every_;
  std::vector<sim::Setting> settings_;
  SourceFlags source_;
};

void logOmissions(std::span<const std::string> omissions);

}  // namespace worldc::cli
