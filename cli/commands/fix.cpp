#include <algorithm>
#include <iterator>

#include <fmt/ranges.h>

#include "worldc/cli/command.h"
#include "worldc/cli/path_arguments.h"
#include "worldc/compiler/repair/repair.h"
#include "worldc/compiler/repair/save.h"
#include "worldc/compiler/report/patch.h"
#include "worldc/compiler/report/report.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc::cli {
namespace {

/// `upgraded to VEML 3.0, element-order (2), url-backslash`
std::string summaryOf(const Repair& repair) {
  std::vector<std::string> parts;
  if (repair.upgraded) {
    parts.emplace_back("upgraded to VEML 3.0");
  }
  for (const auto& [code, count] : repair.mended) {
    parts.push_back(
        fmt::format(fmt::runtime(count > 1 ? "{} ({})" : "{}"), infoOf(code).name, count));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

/// For eyes rather than for `patch`.
std::string paintPatch(std::string_view patch, const Palette& palette) {
  std::string painted;
  for (std::string_view line : split(patch.substr(0, patch.size() - 1), '\n')) {
    const std::string shown =
        sanitizeLine(line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0)));
    switch (line.front()) {
      case '-': painted += palette.paint(TextStyle::Red, shown); break;
      case '+': painted += palette.paint(TextStyle::Green, shown); break;
      case '@': painted += palette.paint(TextStyle::Cyan, shown); break;
      default: painted += shown;
    }
    painted += '\n';
  }
  return painted;
}

/// A pipe may lead to `patch` or to a log, so only what a log would obey is changed.
std::string defusePatch(const std::string& patch) {
  std::string defused;
  for (const std::string_view line :
       split(std::string_view(patch).substr(0, patch.size() - 1), '\n')) {
    const bool escapes = line.find('\x1b') != std::string_view::npos ||
                         line.find("\u009b") != std::string_view::npos;
    defused.append(escapes ? inert(line) : defuseLogCommands(std::string(line))).append("\n");
  }
  if (defused != patch) {
    log("worldc: warning: text that a log would obey was replaced; redirect to a file for an exact "
        "patch\n");
  }
  return defused;
}

class FixCommand final : public Command {
 public:
  void declare(const Arguments& arguments) override {
    declarePathArguments(arguments, inputs_);
    arguments.flag("--diff", "Show the repairs, and change nothing", [this] { preview_ = true; });
    arguments.flag("--upgrade", "Also rewrite VEML as 3.0 that passes the official schema",
                   [this] { scope_ = RepairScope::Upgrade; });
    flags_.declare(arguments);
    arguments.example("worldc fix worlds/ --upgrade --diff");
  }

  ExitStatus run() override {
    const bool filters = std::ranges::count(inputs_.paths, "-") != 0;
    if (filters && inputs_.paths.size() > 1) {
      throw Failure(
          "standard input is repaired to standard output, and so cannot be combined with other "
          "paths");
    }
    SourceList sources = listSources(inputs_, flags_);
    // All are repaired before any is written, since one may be another's library.
    std::vector<Outcome> outcomes(sources.entries().size());
    forEachWithProgress(
        sources, [&](SourceList::Entry& entry, std::size_t i) { outcomes[i] = repair(entry); });
    return preview_ ? show(sources, outcomes) : save(sources, outcomes, filters);
  }

 private:
  struct Outcome {
    std::string name;
    std::string summary;  ///< Empty if nothing changes.
    std::string patch;
    Digest original;
    std::vector<Diagnostic> leftovers;
  };

  /// Leaves the bytes in the entry, if they change or cannot be read again.
  Outcome repair(SourceList::Entry& entry) const {
    SourceFile& source = entry.source;
    const CompileOptions& options = entry.project->compiler.options();
    Outcome outcome{nameInFindings(source.file, options)};
    const Bytes bytes = flags_.files->read(source.file, options.limits.sourceBytes);
    if (!bytes) {
      throw Failure(fmt::format("'{}' is larger than the limit of {} (--max-source-size)",
                                outcome.name, byteSize(options.limits.sourceBytes)));
    }
    std::string original(*bytes);
    outcome.original = digestOf(std::as_bytes(std::span(original)));
    Repair repair = repairSource({source.file, std::move(original)}, options, scope_, flags_.jobs,
                                 flags_.files);
    const bool regular = flags_.files->status(source.file).type == FileType::Regular;
    if (!regular && source.file != "-" && !preview_) {
      throw Failure(
          fmt::format("'{}' is not a regular file; repair it as standard input", outcome.name));
    }
    if (repair.changes()) {
      outcome.summary = summaryOf(repair);
      outcome.patch = preview_ ? patchOf(outcome.name, repair.text) : "";
    }
    if (repair.changes() || !regular) {
      source.bytes = std::move(repair.bytes);
    }
    outcome.leftovers = std::move(repair.leftovers);
    return outcome;
  }

  ExitStatus show(SourceList& sources, std::span<const Outcome> outcomes) const {
    const bool forTerminal = isTerminal(Stream::Output) || flags_.color == ColorChoice::Always;
    const Palette palette = paletteFor(flags_.color, Stream::Output);
    std::error_code unknown;
    const bool forFile = std::filesystem::is_regular_file("/dev/stdout", unknown);
    OutputFile output("-");
    std::uint64_t changed = 0;
    for (const Outcome& outcome : outcomes) {
      if (!outcome.patch.empty()) {
        output.write(forTerminal ? paintPatch(outcome.patch, palette)
                     : forFile   ? outcome.patch
                                 : defusePatch(outcome.patch));
        ++changed;
      }
    }
    output.commit();
    const std::vector<std::string> failures = mergeGroups(checkWithProgress(sources)).failures;
    std::ranges::for_each(failures, logError);
    log(fmt::format("{} would change\n", countOf(changed, "file")));
    if (!failures.empty()) {
      return ExitStatus::Fatal;
    }
    return changed == 0 ? ExitStatus::Success : ExitStatus::Failed;
  }

  ExitStatus save(SourceList& sources, std::span<Outcome> outcomes, bool filters) const {
    forEachWithProgress(sources, [&](const SourceList::Entry& entry, std::size_t i) {
      if (const SourceFile& source = entry.source; source.bytes && source.file == "-") {
        updateFile(source.file, *source.bytes);
      } else if (source.bytes) {
        saveRepair(source.file, outcomes[i].original, *source.bytes);
      }
    });
    for (const SourceList::Entry& entry : sources.entries()) {
      if (entry.source.bytes) {
        flags_.files->invalidate(entry.source.file);
      }
    }
    CheckedSources checked = mergeGroups(checkWithProgress(sources));
    std::ranges::for_each(checked.failures, logError);
    std::string fixed;
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      if (Outcome& outcome = outcomes[i]; sources.entries()[i].failure.empty()) {
        std::ranges::move(outcome.leftovers, std::back_inserter(checked.diagnostics));
        if (!outcome.summary.empty()) {
          fixed += fmt::format("fixed {}: {}\n", sanitizeLine(outcome.name), outcome.summary);
        }
      }
    }

    const Report report{checked.diagnostics, checked.files.size(), checked.failures.size(),
                        flags_.maxFindings};
    const Palette palette = paletteFor(flags_.color, filters ? Stream::Error : Stream::Output);
    StringSink text;
    writeFindings(report, palette, text);
    text.write(fixed);
    if (report.files > 0 || checked.failures.empty()) {
      writeVerdict(report, palette, text);
    }
    if (filters) {
      log(text.text);
    } else {
      updateFile("-", text.text);
    }
    return statusOf(report);
  }

  SourceSelection inputs_;
  bool preview_ = false;
  RepairScope scope_ = RepairScope::Findings;
  SourceFlags flags_;
};

}  // namespace

std::unique_ptr<Command> makeFixCommand() { return std::make_unique<FixCommand>(); }

}  // namespace worldc::cli
