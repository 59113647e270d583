#include <algorithm>

#include <fmt/core.h>

#include "worldc/cli/command.h"
#include "worldc/cli/diff/revisions.h"
#include "worldc/cli/run/divergence.h"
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
    arguments.optionalPositionals(
        "WORLDS",
        "The old and the new world, source or snapshot; with --rev, any files and folders",
        inputs_);
    arguments.option(
        {"--rev", "A[..B]", "Compare git revisions; without B, A and the working tree"},
        [this](const std::string& text) { range_ = text; });
    comparer_.declare(arguments);
    arguments.flag("--embed", "Also compare the files that sources refer to",
                   [this] { flags_.options.embed = true; });
    arguments.flag("--git", "Take the arguments of git's external diff, and exit 0 on a difference",
                   [this] { forGit_ = true; });
    flags_.declare(arguments);
    arguments.example("worldc diff old.world valley.veml --tolerance 0.001 --format markdown");
  }

  ExitStatus run() override {
    if (!range_) {
      return forGit_ ? runForGit() : runOnTwo();
    }
    if (forGit_ || flags_.options.sourcePath || std::ranges::count(inputs_, "-") > 0) {
      throw Failure(
          "--rev takes files and folders of a repository, and neither --git nor --source-path");
    }
    return compareRevisions(*range_, inputs_.empty() ? std::vector<std::string>{"."} : inputs_,
                            flags_, comparer_);
  }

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
      if (comparer_.needsWorlds()) {
        throw Failure("snapshots are compared only as text or JSON");
      }
      log(comparer_.isExact()
              ? ""
              : "worldc: note: snapshots are compared exactly, whatever the tolerance\n");
      return compareSnapshots(
          inputs_[0], inputs_[1], flags_,
          comparer_.format() == DiffFormat::Json ? OutputFormat::Json : OutputFormat::Text);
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
    flags_.tolerateMissingFiles();

    std::optional<LoadedWorld> before = loadVersion(inputs_[GitArguments::kOldFile], oldPath);
    std::optional<LoadedWorld> after = loadVersion(inputs_[GitArguments::kNewFile], newPath);
    const std::string header =
        comparer_.palette().paint(TextStyle::Bold,
                                  inert(fmt::format("diff --worldc a/{} b/{}", oldPath, newPath))) +
        "\n";
    if (before && after) {
      compare(*before, *after, header);
    } else {
      const std::string note = fmt::format(
          "not compared: the {} version has errors; 'git diff --no-ext-diff' compares the text\n",
          before ? "new" : "old");
      if (comparer_.format() == DiffFormat::Text) {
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
            : Goal::Catalogue,
        SideOutput::Lines);
  }

  ExitStatus compare(LoadedWorld& before, LoadedWorld& after, std::string_view header) {
    const std::vector<diff::Change> changes = comparer_.compare({before, flags_}, {after, flags_});
    comparer_.writePictures();
    OutputFile output("-");
    output.write(comparer_.format() == DiffFormat::Text ? header : "");
    writeDiff(changes, comparer_.format(), comparer_.depth(), comparer_.palette(), output);
    output.commit();
    return changes.empty() ? ExitStatus::Success : ExitStatus::Failed;
  }

  std::vector<std::string> inputs_;
  std::optional<std::string> range_;
  bool forGit_ = false;
  SourceFlags flags_;
  WorldComparer comparer_{flags_};
};

}  // namespace

std::unique_ptr<Command> makeDiffCommand() { return std::make_unique<DiffCommand>(); }

}  // namespace worldc::cli
