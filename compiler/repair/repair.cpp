#include "worldc/compiler/repair/repair.h"

#include <algorithm>
#include <iterator>

#include <fmt/core.h>

#include "worldc/compiler/repair/upgrade.h"
#include "worldc/format/support/failure.h"
#include "worldc/validator/language.h"
#include "worldc/validator/syntax/encoding.h"
#include "worldc/validator/syntax/rewriting.h"

namespace worldc {
namespace {

/// A fix waits a pass for each one that it lies within, so real sources need only a few.
constexpr int kMostPasses = 100;

/// The fixes of one pass. None touches another, so each finds the text that it was made for.
class FixSet {
 public:
  bool add(std::span<const TextChange> fix) {
    if (fix.empty() ||
        std::ranges::any_of(fix, [&](const TextChange& step) { return touchesTaken(step); })) {
      return false;
    }
    for (const TextChange& step : fix) {
      std::size_t& end = taken_[step.offset];
      end = std::max(end, step.offset + step.length);
      changes_.push_back({step.offset, step.length, step.text});
    }
    return true;
  }

  std::vector<TextChange> take() && { return std::move(changes_); }

 private:
  bool touchesTaken(const TextChange& step) const {
    const auto later = taken_.upper_bound(step.offset + step.length);
    return later != taken_.begin() && std::prev(later)->second >= step.offset;
  }

  std::map<std::size_t, std::size_t> taken_;  ///< The end of each stretch, by its start.
  std::vector<TextChange> changes_;
};

TextChange changeFor(const Replacement& step) {
  return {step.place.offset, step.place.length, step.text};
}

/// An upgrade must satisfy the schema even where a project allows it to be broken.
CompileOptions optionsForRepair(CompileOptions options, RepairScope scope) {
  options.budget = {};
  options.embed = false;
  if (scope == RepairScope::Upgrade) {
    Policy irregularities;
    for (const CodeInfo& info : allCodes()) {
      if (info.grade == Grade::Irregular) {
        irregularities.setLevel(info.name, Level::Warn);
      }
    }
    options.policy.overlay(irregularities);
  }
  return options;
}

class Repairer {
 public:
  Repairer(SourceFile input, CompileOptions options, RepairScope scope, unsigned threads,
           std::shared_ptr<FileSystem> files)
      : compiler_(optionsForRepair(std::move(options), scope), std::move(files)),
        file_(std::move(input.file)),
        source_(nameInFindings(file_, compiler_.options()), ""),
        repair_{std::move(input.bytes.value())},
        scope_(scope),
        threads_(threads) {}

  Repair run() && {
    const std::optional<Language> language = parseAgain();
    if (!language) {
      return std::move(repair_);
    }
    repair_.text = EditedText(std::string(mark()).append(source_.text));
    const bool upgrades = scope_ == RepairScope::Upgrade && language == Language::Veml;
    for (int pass = 0; applyFixes() || (upgrades && applyUpgrade()); ++pass) {
      if (pass == kMostPasses) {
        refuse("its fixes keep producing further fixes");
      }
    }
    if (upgrades) {
      Findings findings(compiler_.options().policy);
      veml::reportUpgradeLeftovers(source_, ReadContext(findings, {compiler_.options().limits}));
      repair_.leftovers = findings.takeDiagnostics();
    }
    return std::move(repair_);
  }

 private:
  std::optional<Language> parseAgain() {
    source_ = Source(source_.name, repair_.bytes);
    Faults unreported;
    return parseSource(source_, compiler_.options().limits, unreported);
  }

  std::string_view mark() const { return source_.encoding.byteOrderMark ? kByteOrderMark : ""; }

  [[noreturn]] void refuse(std::string_view why) const {
    throw Failure(fmt::format("'{}' was not changed: {}", source_.name, why));
  }

  std::vector<Diagnostic> ownFindings() {
    std::vector<Diagnostic> findings =
        compiler_.compile({file_, repair_.bytes, {.goal = Goal::Check}}, threads_).diagnostics;
    std::erase_if(findings,
                  [&](const Diagnostic& one) { return one.location.file != source_.name; });
    return findings;
  }

  bool applyFixes() {
    const std::vector<Diagnostic> findings = ownFindings();
    const auto has = [&](Code code) {
      return std::ranges::count(findings, code, &Diagnostic::code) != 0;
    };
    if (has(Code::MalformedXml)) {
      if (repair_.changes()) {
        refuse("a fix would break its XML");
      }
      return false;
    }
    if (has(Code::WebverseEncoding) && source_.encoding.name == Encoding::kUtf8) {
      ++repair_.mended[Code::WebverseEncoding];
      repair_.text.apply({{0, mark().size()}});
      repair_.bytes = repair_.text.current();
      parseAgain();
      return true;
    }
    return apply(chooseFixes(findings));
  }

  std::vector<TextChange> chooseFixes(std::span<const Diagnostic> findings) {
    FixSet fixes;
    std::vector<Replacement> respelt;
    for (const Diagnostic& finding : findings) {
      if (!fixes.add(finding.fix)) {
        continue;
      }
      ++repair_.mended[finding.code];
      if (const TextChange& step = finding.fix.front(); finding.code == Code::MissingResource) {
        respelt.push_back({{&source_, step.offset, step.length}, step.text});
      }
    }
    // A file is reported only where it is first named.
    for (const Replacement& repeat : syntax::repeatInLikeUrls(source_, respelt)) {
      const TextChange change = changeFor(repeat);
      fixes.add({&change, 1});
    }
    return std::move(fixes).take();
  }

  bool applyUpgrade() {
    std::vector<TextChange> changes;
    std::ranges::transform(veml::upgradeSteps(source_, compiler_.options().limits),
                           std::back_inserter(changes), changeFor);
    repair_.upgraded = repair_.upgraded || !changes.empty();
    return apply(std::move(changes));
  }

  bool apply(std::vector<TextChange> changes) {
    if (changes.empty()) {
      return false;
    }
    if (!repair_.changes() && syntax::encode(source_.text, source_.encoding) != repair_.bytes) {
      refuse(fmt::format("its {} cannot be written back byte for byte", source_.encoding.name));
    }
    for (TextChange& change : changes) {
      change.offset += mark().size();
    }
    repair_.text.apply(std::move(changes));
    std::optional<std::string> bytes = syntax::encode(
        std::string_view(repair_.text.current()).substr(mark().size()), source_.encoding);
    if (!bytes) {
      refuse(fmt::format("a fix cannot be written in {}", source_.encoding.name));
    }
    repair_.bytes = std::move(*bytes);
    parseAgain();
    return true;
  }

  Compiler compiler_;
  std::filesystem::path file_;
  Source source_;
  Repair repair_;
  RepairScope scope_;
  unsigned threads_;
};

}  // namespace

Repair repairSource(SourceFile input, CompileOptions options, RepairScope scope, unsigned threads,
                    std::shared_ptr<FileSystem> files) {
  return Repairer(std::move(input), std::move(options), scope, threads, std::move(files)).run();
}

}  // namespace worldc
