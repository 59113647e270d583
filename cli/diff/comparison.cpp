#include "worldc/cli/diff/comparison.h"

#include <fmt/core.h>

#include "worldc/cli/activity.h"
#include "worldc/cli/output_guard.h"
#include "worldc/cli/render_flags.h"
#include "worldc/compiler/project/option_values.h"
#include "worldc/compiler/tools/diff/change_picture.h"
#include "worldc/compiler/tools/diff/diff.h"
#include "worldc/compiler/tools/diff/heatmap.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc::cli {
namespace {

std::string parsePictureName(const std::string& text) {
  if (parseOutputName(text) == "-") {
    throw Failure("it needs a file, as the changes go to standard output");
  }
  return text;
}

/// A source equals the world that was baked from it, with or without `--embed`.
void embedToMatch(WorldComparer::Side source, const LoadedWorld& other) {
  if (!source.loaded.file && other.file && !other.world.files.empty()) {
    embedFilesNearby(source.loaded, source.flags);
  }
}

}  // namespace

void WorldComparer::declare(const Arguments& arguments) {
  arguments.choice("--format", "How to print the changes (text)", format_);
  arguments.flag("--stat", "List and count the changes, without their values",
                 [this] { depth_ = DiffDepth::Headlines; });
  arguments.option({"--tolerance", "METRES", "Ignore differences in distance up to this (0)"},
                   [this](const std::string& text) { tolerance_.metres = parseAmount(text, 0); });
  arguments.option(
      {"--angle-tolerance", "DEGREES", "Ignore differences in rotation up to this (0)"},
      [this](const std::string& text) { tolerance_.degrees = parseAmount(text, 0); });
  arguments.option({"--picture", "FILE", "Draw before and after as a PNG, with the changes marked"},
                   [this](const std::string& text) { picture_ = parsePictureName(text); });
  arguments.option({"--heatmap", "FILE", "Draw the changes to terrain as a PNG"},
                   [this](const std::string& text) { heatmap_ = parsePictureName(text); });
}

Palette WorldComparer::palette() const { return paletteFor(flags_.color, Stream::Output); }

bool WorldComparer::needsWorlds() const {
  return heatmap_ || picture_ || format_ == DiffFormat::Markdown;
}

std::vector<diff::Change> WorldComparer::compare(Side before, Side after) {
  embedToMatch(before, after.loaded);
  embedToMatch(after, before.loaded);
  diff::Diff found = whileShowing("comparing", [&] {
    return diff::compare(before.loaded.world, after.loaded.world, tolerance_);
  });
  diff::locate(found, before.loaded.lines, after.loaded.lines);
  if (heatmap_ || picture_) {
    for (const auto& [loaded, flags] : {before, after}) {
      inputs_.insert(inputs_.end(), loaded.inputs.begin(), loaded.inputs.end());
      listFilesNearby(loaded.world, loaded.home, flags, inputs_);
    }
    std::ranges::move(found.grids, std::back_inserter(grids_));
  }
  if (picture_ && !found.changes.empty()) {
    draw(before, after, found.changes);
  }
  return std::move(found.changes);
}

void WorldComparer::draw(Side before, Side after, std::span<const diff::Change> changes) {
  constexpr std::size_t kMostRows = 8;
  if (rows_.size() == kMostRows) {
    ++undrawn_;
    return;
  }
  embedFilesNearby(before.loaded, before.flags);
  embedFilesNearby(after.loaded, after.flags);
  Preview row = whileShowing("drawing", [&] {
    return diff::drawChanges(before.loaded.world, after.loaded.world, changes);
  });
  logOmissions(row.omissions);
  rows_.push_back(std::move(row.picture));
}

void WorldComparer::writePictures() const {
  if (!heatmap_ && !picture_) {
    return;
  }
  if (heatmap_ && picture_ &&
      flags_.files->realPath(*heatmap_) == flags_.files->realPath(*picture_)) {
    throw Failure(fmt::format("'{}' is named twice", *picture_));
  }
  const OutputGuard guard(flags_, inputs_);
  for (const std::optional<std::string>& file : {heatmap_, picture_}) {
    if (file) {
      guard.check(*file, ".png");
    }
  }
  if (heatmap_) {
    updateFile(*heatmap_, encodePng(diff::drawHeatmap(grids_)));
    log(grids_.empty() ? "worldc: note: no terrain changed, so the heat map is blank\n" : "");
  }
  if (picture_) {
    updateFile(*picture_, encodePng(rows_.empty() ? Picture(1, 1) : diff::stacked(rows_)));
    log(rows_.empty() ? "worldc: note: nothing changed, so the picture is blank\n" : "");
    log(undrawn_ > 0 ? fmt::format("worldc: note: the picture omits {}\n",
                                   countOf(undrawn_, "further world"))
                     : "");
  }
}

}  // namespace worldc::cli
