#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "worldc/cli/world_input.h"
#include "worldc/compiler/report/diff_report.h"
#include "worldc/format/media/picture.h"

namespace worldc::cli {

/// Compares pairs of worlds as the flags of `diff` say, and gathers the pictures that they ask for.
class WorldComparer {
 public:
  explicit WorldComparer(const SourceFlags& flags) : flags_(flags) {}

  void declare(const Arguments& arguments);

  DiffFormat format() const { return format_; }
  DiffDepth depth() const { return depth_; }
  Palette palette() const;
  /// Whether a flag was given that only worlds have a use for.
  bool needsWorlds() const;
  bool isExact() const { return tolerance_.metres == 0 && tolerance_.degrees == 0; }

  /// Each world's files are looked for with its own flags.
  struct Side {
    LoadedWorld& loaded;
    const SourceFlags& flags;
  };
  std::vector<diff::Change> compare(Side before, Side after);

  /// Writes the picture and the heat map of all that has been compared.
  void writePictures() const;

 private:
  void draw(Side before, Side after, std::span<const diff::Change> changes);

  const SourceFlags& flags_;
  DiffFormat format_ = DiffFormat::Text;
  DiffDepth depth_ = DiffDepth::Everything;
  diff::Tolerance tolerance_;
  std::optional<std::string> heatmap_;
  std::optional<std::string> picture_;

  std::vector<diff::GridPair> grids_;
  std::vector<Picture> rows_;
  std::size_t undrawn_ = 0;
  std::vector<std::filesystem::path> inputs_;
};

}  // namespace worldc::cli
