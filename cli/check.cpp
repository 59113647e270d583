#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "worldc/cli/bake_flags.h"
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
    declareBakeFlags(arguments, flags_.options);
    flags_.declare(arguments);
    arguments.example("worldc check worlds/ --deny warnings");
  }

  ExitStatus run() override {
    std::vector<Job> jobs = listJobs();
    if (flags_.options.sourcePath && jobs.size() > 1) {
      throw Failure("--source-path names the home of one file, but there are several");
    }
    Compiler compiler(flags_.options);
    parallelFor(jobs.size(), flags_.jobs, [&](std::size_t i) { runJob(jobs[i], compiler); });

    std::vector<Diagnostic> diagnostics;
    for (Job& job : jobs) {
      std::ranges::move(job.diagnostics, std::back_inserter(diagnostics));
    }
    const std::vector<std::string> troubles = troublesOf(jobs);
    std::ranges::for_each(troubles, logTrouble);
    const auto checked = static_cast<std::uint64_t>(std::ranges::count(jobs, true, &Job::checked));
    removeRepeats(diagnostics);
    const Report report{diagnostics, checked, troubles.size(), flags_.maxFindings};
    print(report);
    if (!troubles.empty()) {
      return ExitStatus::Trouble;
    }
    return report.valid() ? ExitStatus::Fine : ExitStatus::Faults;
  }

 private:
  struct Job {
    SourceFile source;
    const std::string* folder =
        nullptr;  ///< The argument that it was found in, if it was not named.
    bool checked = false;
    std::vector<Diagnostic> diagnostics;
    std::string trouble;
  };

  /// Each file once, in the order of the arguments.
  std::vector<Job> listJobs() {
    std::vector<Job> jobs;
    std::set<std::pair<fs::path, std::string>> seen;
    std::error_code ignored;
    const auto add = [&](Job job) {
      const SourceFile& source = job.source;
      if (paths_.size() == 1 ||
          seen.emplace(fs::weakly_canonical(source.file, ignored), source.request.fragment)
              .second) {
        jobs.push_back(std::move(job));
      }
    };
    for (const std::string& path : paths_) {
      if (path == "-" || !fs::is_directory(path, ignored)) {
        add({SourceFile::named(path, Goal::Check)});
        continue;
      }
      const std::vector<fs::path> found = findSources(path);
      const std::size_t before = jobs.size();
      for (const fs::path& file : found) {
        add({{.file = file, .request = {.goal = Goal::Check}}, &path});
      }
      if (jobs.size() - before == found.size()) {
        searchedFolders_.push_back(&path);
      }
    }
    return jobs;
  }

  void runJob(Job& job, Compiler& compiler) const {
    try {
      // Only a large file starts threads of its own, and it would otherwise finish last alone.
      Compilation compilation = compiler.compile(job.source, flags_.jobs);
      job.checked = compilation.recognised || !job.folder || !hasCommonSuffix(job.source.file);
      if (job.checked) {
        job.diagnostics = std::move(compilation.diagnostics);
      }
    } catch (const Failure& failure) {
      job.trouble = failure.what();
    }
  }

  std::vector<std::string> troublesOf(const std::vector<Job>& jobs) const {
    std::vector<std::string> troubles;
    std::set<const std::string*> fruitful;
    for (const Job& job : jobs) {
      if (!job.trouble.empty()) {
        troubles.push_back(job.trouble);
      }
      if (job.checked || !job.trouble.empty()) {
        fruitful.insert(job.folder);
      }
    }
    for (const std::string* folder : searchedFolders_) {
      if (!fruitful.contains(folder)) {
        troubles.push_back(fmt::format("'{}' holds no source of a world", *folder));
      }
    }
    return troubles;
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
  std::vector<const std::string*> searchedFolders_;  ///< Those whose files no other argument had.
};

}  // namespace

std::unique_ptr<Command> makeCheckCommand() { return std::make_unique<CheckCommand>(); }

}  // namespace worldc::cli
