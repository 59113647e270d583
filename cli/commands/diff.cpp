#include "worldc/compiler/tools/diff/diff.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/cli/activity.h"
#include "worldc/cli/command.h"
#include "worldc/cli/output_guard.h"
#include "worldc/cli/run/divergence.h"
#include "worldc/cli/world_input.h"
#include "worldc/compiler/project/option_values.h"
#include "worldc/compiler/report/diff_report.h"
#include "worldc/compiler/tools/diff/heatmap.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc::cli {
namespace {

/// What git gives an external diff: the path, then the file, hash and mode of each version, and
/// for a renamed file its new path and a header. An unmerged file has only its path.
struct GitArguments {
  static constexpr std::size_t kOldFile = 1;
  static constexpr std::size_t kNewFile = 4;
  static constexpr std::size_t kNewPath = 7;
  static constexpr std::string_view kNoFile = "/dev/null";
};

class DiffCommand final : public Command {
 public:
  void declare(const Arguments& arguments) override {
    arguments.positionals(
        "WORLDS",
        "The old and the new world: world files, sources or snapshots; - is standard input",
        inputs_);
    arguments.choice("--format", "How to print the changes (text)", format_);
    arguments.flag("--stat", "List and count the changes, without their values",
                   [this] { depth_ = DiffDepth::Headlines; });
    arguments.option({"--tolerance", "METRES", "Ignore differences in distance up to this (0)"},
                     [this](const std::string& text) { tolerance_.metres = parseAmount(text, 0); });
    arguments.option(
        {"--angle-tolerance", "DEGREES", "Ignore differences in rotation up to this (0)"},
        [this](const std::string& text) { tolerance_.degrees = parseAmount(text, 0); });
    arguments.option({"--heatmap", "FILE", "Draw the changes to terrain as a PNG"},
                     [this](const std::string& text) { heatmap_ = parseOutputName(text); });
    arguments.flag("--embed", "Also compare the files that sources refer to",
                   [this] { flags_.options.embed = true; });
    arguments.flag("--git", "Take the arguments of git's external diff, and exit 0 on a difference",
                   [this] { forGit_ = true; });
    flags_.declare(arguments);
    arguments.example("worldc diff old.world valley.veml --tolerance 0.001 --format markdown");
  }

  ExitStatus run() override { return forGit_ ? runForGit() : runOnTwo(); }

 private:
  ExitStatus runOnTwo() {
    if (inputs_.size() != 2) {
      throw Failure(
          fmt::format("diff takes two worlds, not {}; see 'worldc diff --help'", inputs_.size()));
    }
    if (inputs_[0] == "-" && inputs_[1] == "-") {
      throw Failure("only one of the two can be standard input");
    }
    if (isSnapshot(inputs_[0]) || isSnapshot(inputs_[1])) {
      if (heatmap_ || format_ == DiffFormat::Markdown || tolerance_.metres != 0 ||
          tolerance_.degrees != 0) {
        throw Failure("snapshots are compared exactly, and only as text or JSON");
      }
      return compareSnapshots(
          inputs_[0], inputs_[1], flags_,
          format_ == DiffFormat::Json ? OutputFormat::Json : OutputFormat::Text);
    }
    // Beside standard input, a named file lives where its name says.
    const bool piped = inputs_[0] == "-" || inputs_[1] == "-";
    const auto homeOf = [&](const std::string& input) {
      return piped && input != "-" ? std::nullopt : flags_.options.sourcePath;
    };
    std::optional<LoadedWorld> before = load(inputs_[0], homeOf(inputs_[0]));
    std::optional<LoadedWorld> after = load(inputs_[1], homeOf(inputs_[1]));
    return before && after ? compare(*before, *after, "") : ExitStatus::Fatal;
  }

  bool isSnapshot(const std::string& file) const {
    constexpr std::size_t kBytesOfMagic = 8;
    return flags_.files->status(file).type == FileType::Regular &&
           sim::startsAsSnapshot(flags_.files->readStart(file, kBytesOfMagic));
  }

  ExitStatus runForGit() {
    if (inputs_.size() == 1) {
      log(fmt::format("worldc: note: '{}' is unmerged\n", inert(inputs_[0])));
      return ExitStatus::Success;
    }
    if (inputs_.size() < GitArguments::kNewPath) {
      throw Failure("--git takes the arguments that git gives; see 'man worldc-diff'");
    }
    const std::string& oldPath = inputs_[0];
    const std::string& newPath =
        inputs_[inputs_.size() > GitArguments::kNewPath ? GitArguments::kNewPath : 0];
    // An old version is compiled beside today's files, and what it refers to may be gone.
    Policy policy;
    policy.setLevel(infoOf(Code::MissingResource).name, Level::Warn);
    policy.overlay(flags_.options.policy);
    flags_.options.policy = std::move(policy);

    std::optional<LoadedWorld> before = loadVersion(inputs_[GitArguments::kOldFile], oldPath);
    std::optional<LoadedWorld> after = loadVersion(inputs_[GitArguments::kNewFile], newPath);
    const std::string header =
        palette().paint(TextStyle::Bold,
                        inert(fmt::format("diff --worldc a/{} b/{}", oldPath, newPath))) +
        "\n";
    if (before && after) {
      compare(*before, *after, header);
    } else {
      const std::string note = fmt::format(
          "not compared: the {} version has errors; 'git diff --no-ext-diff' compares the text\n",
          before ? "new" : "old");
      if (format_ == DiffFormat::Text) {
        updateFile("-", header + note);
      } else {
        log(header + note);
      }
    }
    return ExitStatus::Success;  // Any other status stops git before its remaining files.
  }

  std::optional<LoadedWorld> loadVersion(const std::string& file, const std::string& path) const {
    try {
      return file == GitArguments::kNoFile ? LoadedWorld() : load(file, path);
    } catch (const Failure& failure) {
      logError(failure.what());
      return std::nullopt;
    }
  }

  std::optional<LoadedWorld> load(const std::string& input,
                                  std::optional<std::filesystem::path> home) const {
    SourceFlags flags = flags_;
    flags.options.sourcePath = std::move(home);
    // A world that was baked from a library is empty, and must still equal its source.
    return loadWorld(
        input, flags,
        std::ranges::any_of(inputs_,
                            [&](const std::string& one) { return isWorldFile(*flags_.files, one); })
            ? Goal::Build
            : Goal::Catalogue);
  }

  ExitStatus compare(LoadedWorld& before, LoadedWorld& after, std::string_view header) const {
    embedToMatch(before, after);
    embedToMatch(after, before);
    const diff::Diff found = whileShowing(
        "comparing", [&] { return diff::compare(before.world, after.world, tolerance_); });
    if (heatmap_) {
      writeHeatmap(*heatmap_, found, before, after);
    }
    OutputFile output("-");
    output.write(format_ == DiffFormat::Text ? header : "");
    writeDiff(found.changes, format_, depth_, palette(), output);
    output.commit();
    return found.changes.empty() ? ExitStatus::Success : ExitStatus::Failed;
  }

  /// A source equals the world that was baked from it, with or without `--embed`.
  void embedToMatch(LoadedWorld& source, const LoadedWorld& other) const {
    if (!source.file && other.file && !other.world.files.empty()) {
      embedFilesNearby(source, flags_);
    }
  }

  void writeHeatmap(const std::string& file, const diff::Diff& found, const LoadedWorld& before,
                    const LoadedWorld& after) const {
    if (file == "-") {
      throw Failure("--heatmap needs a file, as the changes go to standard output");
    }
    std::vector<std::filesystem::path> inputs;
    for (const LoadedWorld* side : {&before, &after}) {
      inputs.insert(inputs.end(), side->inputs.begin(), side->inputs.end());
      listFilesNearby(side->world, side->home, flags_, inputs);
    }
    OutputGuard(flags_, inputs).check(file, ".png");
    updateFile(file, encodePng(diff::drawHeatmap(found.grids)));
    if (found.grids.empty()) {
      log("worldc: note: no terrain changed, so the heat map is blank\n");
    }
  }

  Palette palette() const { return paletteFor(flags_.color, Stream::Output); }

  std::vector<std::string> inputs_;
  DiffFormat format_ = DiffFormat::Text;
  DiffDepth depth_ = DiffDepth::Everything;
  diff::Tolerance tolerance_;
  std::optional<std::string> heatmap_;
  bool forGit_ = false;
  SourceFlags flags_;
};

}  // namespace

std::unique_ptr<Command> makeDiffCommand() { return std::make_unique<DiffCommand>(); }

}  // namespace worldc::cli
