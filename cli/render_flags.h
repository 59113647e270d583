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
  LoadedWorld loaded;  ///< With all of its files that can be found.
  std::optional<Recording> run;
  Recording still;  ///< Without a run: the world as it starts, with its templates too.
};

/// The arguments that `export` and `preview` share.
class RenderFlags {
 public:
  /// `what` is such as "a PNG", and `extension` such as ".png".
  RenderFlags(std::string what, std::string extension, std::string outputHelp)
      : what_(std::move(what)),
        extension_(std::move(extension)),
        outputHelp_(std::move(outputHelp)) {}

  void declare(const Arguments& arguments);

  const std::string& output() const { return output_; }
  const SourceFlags& source() const { return source_; }
  SourceFlags& source() { return source_; }

  /// Loads the world, and runs it if that is asked for. Nothing if it is a source with errors.
  std::optional<RenderInput> prepare(SideOutput sideOutput = SideOutput::None) const;
  /// The same for an output that is VEML, and guards itself. There is no run.
  std::optional<RenderInput> prepareSite() const;

 private:
  /// Nothing without a run.
  std::optional<std::uint64_t> ticksToRun() const;
  RenderInput posed(LoadedWorld loaded) const;

  std::string what_;
  std::string extension_;
  std::string outputHelp_;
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
