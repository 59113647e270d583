#include <algorithm>
#include <cstdlib>
#include <fstream>

#include <fmt/core.h>

#include "worldc/cli/bake_flags.h"
#include "worldc/cli/command.h"
#include "worldc/cli/path_arguments.h"
#include "worldc/compiler/report/baseline.h"
#include "worldc/compiler/report/ci_reports.h"
#include "worldc/compiler/report/report.h"
#include "worldc/compiler/report/repository_names.h"
#include "worldc/compiler/report/sarif.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc::cli {
namespace {

/// Those from `Sarif` on are for CI services.
enum class ReportFormat : std::uint8_t { Text, Concise, Json, Sarif, Github, Gitlab, Junit };
constexpr auto wordsOf(ReportFormat /*tag*/) {
  return words("text", "concise", "json", "sarif", "github", "gitlab", "junit");
}

/// GitHub Actions names a file for each step, and all commands of the step append to it.
void appendToJobSummary(const Report& report, const CheckedSources& checked) {
  const char* name = std::getenv("GITHUB_STEP_SUMMARY");
  if (name == nullptr || *name == '\0') {
    return;
  }
  StringSink summary;
  writeGithubSummary(report, checked.failures, summary);
  // It may be out of reach, as in a container, and the verdict does not depend on it.
  if (!(std::ofstream(name, std::ios::app) << summary.text << std::flush)) {
    log(fmt::format("worldc: warning: cannot write the job's summary to '{}'\n",
                    sanitizeLine(name)));
  }
}

class CheckCommand final : public Command {
 public:
  void declare(const Arguments& arguments) override {
    declarePathArguments(arguments, inputs_);
    arguments.choice("--format", "How to print the findings (text)", format_);
    arguments.option(
        {"--baseline", "FILE", "Report only findings not in FILE; creates FILE if it is missing"},
        [this](const std::string& text) { inputs_.baseline = parseFileName(text); });
    arguments.flag("--update-baseline", "Rewrite the baseline with the current findings",
                   [this] { updateBaseline_ = true; });
    declareBakeFlags(arguments, flags_.options);
    flags_.declare(arguments);
    arguments.example("worldc check worlds/ --target webverse");
  }

  ExitStatus run() override {
    flags_.files->refuseEscapingLinks(inputs_.baseline, flags_.options.root);
    SourceList sources = listSources(inputs_, flags_);
    CheckedGroups groups = checkWithProgress(sources);
    if (updateBaseline_ && groups.rbegin()->first.empty()) {
      throw Failure("--update-baseline needs --baseline FILE, or 'baseline' in worldc.toml");
    }
    const std::vector<std::string>& failures = groups.at(inputs_.baseline).failures;
    std::ranges::for_each(failures, logError);
    std::uint64_t known = 0;
    for (auto& [baseline, group] : groups) {
      known += baseline.empty() ? 0 : applyBaseline(baseline, group, failures.empty());
    }
    CheckedSources checked = mergeGroups(std::move(groups));
    if (format_ >= ReportFormat::Sarif) {
      nameFromRepositoryTop(checked, *flags_.files);
    }
    const Report report{checked.diagnostics,
                        checked.files.size(),
                        checked.failures.size(),
                        flags_.maxFindings,
                        known,
                        flags_.jobs};
    OutputFile output("-");
    write(report, checked, output);
    output.commit();
    if (format_ == ReportFormat::Github) {
      appendToJobSummary(report, checked);
    }
    return statusOf(report);
  }

 private:
  static std::filesystem::path parseFileName(const std::string& text) {
    if (text.empty() || text == "-") {
      throw Failure(fmt::format("{} is not the name of a file", quote(text)));
    }
    return text;
  }

  /// Gives the number of findings that it removed. Only a `complete` check is recorded.
  std::uint64_t applyBaseline(const std::filesystem::path& file, CheckedSources& checked,
                              bool complete) const {
    Baseline baseline(*flags_.files, file);
    const std::string name = sanitizeLine(file.lexically_normal().string());
    if ((updateBaseline_ || !baseline.exists()) && complete) {
      baseline.record(checked.diagnostics, checked.files);
      log(fmt::format("recorded {} in {}\n", countOf(checked.diagnostics.size(), "finding"), name));
    }
    const auto [known, gone] = baseline.removeKnown(checked.diagnostics, checked.files);
    if (gone > 0) {
      log(fmt::format("note: {} holds {} that no longer occur{}; drop {} with --update-baseline\n",
                      name, countOf(gone, "finding"), gone == 1 ? "s" : "",
                      gone == 1 ? "it" : "them"));
    }
    return known;
  }

  void write(const Report& report, const CheckedSources& checked, Sink& sink) const {
    const Palette palette = paletteFor(flags_.color, Stream::Output);
    switch (format_) {
      case ReportFormat::Json: return writeJsonReport(report, sink);
      case ReportFormat::Sarif: return writeSarifReport(report, checked.failures, sink);
      case ReportFormat::Gitlab: return writeGitlabReport(report, sink);
      case ReportFormat::Junit: return writeJunitReport(report, checked, sink);
      case ReportFormat::Github: return writeGithubReport(report, sink);
      case ReportFormat::Concise: writeFindings(report, palette, sink, renderConcisely); break;
      case ReportFormat::Text: writeFindings(report, palette, sink); break;
    }
    if (report.files > 0 || checked.failures.empty()) {
      writeFixHint(report, sink);
      writeVerdict(report, palette, sink);
    }
  }

  SourceSelection inputs_{.paths = {"."}};
  ReportFormat format_ = ReportFormat::Text;
  bool updateBaseline_ = false;
  SourceFlags flags_;
};

}  // namespace

std::unique_ptr<Command> makeCheckCommand() { return std::make_unique<CheckCommand>(); }

}  // namespace worldc::cli
