#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "worldc/cli/command.h"
#include "worldc/cli/report.h"
#include "worldc/cli/source_flags.h"
#include "worldc/compiler/compiler.h"
#include "worldc/compiler/find_sources.h"
#include "worldc/format/support/failure.h"

namespace worldc::cli {
namespace {

namespace fs = std::filesystem;

class CheckCommand final : public Command {
 public:
  void declare(const Arguments& arguments) override {
    arguments.positionals("PATH", "Files and folders; - is standard input", paths_);
    arguments.choice("--format", "How to print the findings (text)", format_);
    flags_.declare(arguments);
    arguments.example("worldc check worlds/ --deny warnings");
  }

  ExitStatus run() override {
    const std::vector<fs::path> files = listFiles();
    if (flags_.options.sourcePath && files.size() > 1) {
      throw Failure("--source-path names the home of one file, but there are several");
    }
    const std::size_t checked = checkAll(files);
    for (const std::string& trouble : troubles_) {
      logTrouble(trouble);
    }
    const Report report{diagnostics_, checked, troubles_.size(), flags_.maxFindings};
    print(report);
    if (!troubles_.empty()) {
      return ExitStatus::Trouble;
    }
    return report.valid() ? ExitStatus::Fine : ExitStatus::Faults;
  }

 private:
  /// Each file once, in the order of the arguments.
  std::vector<fs::path> listFiles() {
    std::vector<fs::path> files;
    std::set<std::string> seen;
    for (const std::string& path : paths_) {
      std::error_code ignored;
      const bool folder = path != "-" && fs::is_directory(path, ignored);
      const std::vector<fs::path> found = folder ? findSources(path) : std::vector<fs::path>{path};
      if (found.empty()) {
        troubles_.push_back(fmt::format("'{}' holds no source of a world", path));
      }
      std::ranges::copy_if(found, std::back_inserter(files), [&](const fs::path& file) {
        return seen.insert(file.lexically_normal()).second;
      });
    }
    return files;
  }

  /// Returns how many could be read.
  std::size_t checkAll(const std::vector<fs::path>& files) {
    struct Outcome {
      std::vector<Diagnostic> diagnostics;
      std::string trouble;
    };
    Compiler compiler(flags_.options);
    std::vector<Outcome> outcomes(files.size());
    parallelFor(files.size(), flags_.jobs, [&](std::size_t i) {
      try {
        // Only a large file starts threads of its own, and it would otherwise finish last alone.
        outcomes[i].diagnostics = compiler.compile({files[i]}, flags_.jobs).diagnostics;
      } catch (const Failure& failure) {
        outcomes[i].trouble = failure.what();
      }
    });
    std::size_t checked = 0;
    for (Outcome& outcome : outcomes) {
      std::ranges::move(outcome.diagnostics, std::back_inserter(diagnostics_));
      if (outcome.trouble.empty()) {
        ++checked;
      } else {
        troubles_.push_back(std::move(outcome.trouble));
      }
    }
    return checked;
  }

  void print(const Report& report) const {
    OutputFile output("-");
    if (format_ == OutputFormat::Json) {
      writeJsonReport(report, output);
    } else if (report.files > 0) {
      const Palette palette(flags_.color, Stream::Output);
      writeFindings(report, palette, output);
      writeVerdict(report, palette, output);
    }
    output.commit();
  }

  std::vector<std::string> paths_;
  OutputFormat format_ = OutputFormat::Text;
  SourceFlags flags_;
  std::vector<Diagnostic> diagnostics_;
  std::vector<std::string> troubles_;
};

}  // namespace

std::unique_ptr<Command> makeCheckCommand() { return std::make_unique<CheckCommand>(); }

}  // namespace worldc::cli
