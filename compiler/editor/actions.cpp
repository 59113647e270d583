#include "worldc/compiler/editor/actions.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "worldc/compiler/repair/repair.h"
#include "worldc/validator/script/program.h"

namespace worldc::editor {
namespace {

/// Writes the comments that suppress findings in one file.
class Suppressor {
 public:
  explicit Suppressor(const ParsedFile& file) : file_(file) {}

  /// Where the element or the statement around the position starts.
  std::optional<std::size_t> startAround(Position position) {
    const std::size_t offset = file_.text.offsetOf(position);
    if (!file_.isMarkup()) {
      return statementAround(offset);
    }
    const Element* element = file_.tree().elementAt(offset);
    return element && element->parent() ? std::optional(element->offset) : std::nullopt;
  }

  /// After whatever has to come first.
  std::size_t startOfFile() const {
    if (const Element* first = file_.isMarkup() ? file_.documentElement() : nullptr) {
      return first->offset;
    }
    const std::string_view text = file_.source.text;
    const std::size_t mark = text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
    return text.substr(mark).starts_with("#!") ? file_.text.offsetOf({1, 0}) : mark;
  }

  /// On a line of its own, if what follows starts its line.
  TextEdit commentAt(std::size_t offset, std::string_view directive) const {
    const std::string_view indentation = file_.text.lineBefore(offset);
    const bool ownLine = trim(indentation).empty();
    std::string comment = file_.isMarkup() ? fmt::format("<!-- worldc: {} -->", directive)
                          : ownLine        ? fmt::format("// worldc: {}", directive)
                                           : fmt::format("/* worldc: {} */ ", directive);
    if (ownLine) {
      comment.append(file_.text.lineEnd()).append(indentation);
    }
    return {file_.text.rangeOf(Span{offset}), std::move(comment)};
  }

 private:
  std::optional<std::size_t> statementAround(std::size_t offset) {
    if (!program_) {
      program_.emplace(file_.source.text, js::ParseOptions{Limits().depth});
    }
    std::optional<std::size_t> start;
    for (const js::Node& node : program_->tree.nodes) {
      if (node.isStatement() && !node.is(js::Kind::Block) && node.offset <= offset &&
          offset < node.end) {
        start = node.offset;
      }
    }
    return start;
  }

  const ParsedFile& file_;
  std::optional<script::Program> program_;
};

std::vector<TextEdit> editsOfRepair(const Text& text, const EditedText& repaired) {
  const std::string& original = repaired.original();
  if (!original.ends_with(text.content())) {
    return {};
  }
  // A byte order mark that the editor hides is not part of its text.
  const std::size_t mark = original.size() - text.content().size();
  std::vector<EditedText::Kept> kept(repaired.kept().begin(), repaired.kept().end());
  kept.push_back({original.size(), repaired.current().size()});
  std::vector<TextEdit> edits;
  EditedText::Kept last;
  for (const EditedText::Kept& next : kept) {
    const std::size_t from = std::max(last.originalOffset + last.length, mark) - mark;
    const std::size_t to = std::max(next.originalOffset, mark) - mark;
    const std::size_t start = last.currentOffset + last.length;
    if (from < to || start < next.currentOffset) {
      edits.push_back({text.rangeOf(Span{from, to - from}),
                       repaired.current().substr(start, next.currentOffset - start)});
    }
    last = next;
  }
  return edits;
}

std::vector<TextEdit> separateFixesOf(std::span<const Problem> problems) {
  std::vector<TextEdit> edits;
  const auto isTaken = [&](const TextEdit& step) {
    return std::ranges::any_of(edits,
                               [&](const TextEdit& one) { return one.range.touches(step.range); });
  };
  for (const Problem& problem : problems) {
    if (std::ranges::none_of(problem.fix, isTaken)) {
      edits.insert(edits.end(), problem.fix.begin(), problem.fix.end());
    }
  }
  return edits;
}

std::string titleOfFix(const Problem& problem) {
  const std::string_view code = infoOf(*problem.code).name;
  return problem.help.empty() ? fmt::format("Fix {}", code)
                              : fmt::format("Fix {}: {}", code, problem.help);
}

}  // namespace

std::vector<Action> quickFixes(const ParsedFile& file, std::span<const Problem> problems,
                               const Range& range) {
  std::vector<Action> actions;
  Suppressor suppressor(file);
  const bool hasComments = file.isMarkup() || file.kind == FileKind::Script;
  std::set<std::pair<Code, std::optional<std::size_t>>> offered;
  for (const Problem& problem : problems) {
    if (!problem.code || !problem.range.touches(range)) {
      continue;
    }
    if (!problem.fix.empty()) {
      actions.push_back({ActionKind::Fix, titleOfFix(problem), problem.fix, &problem});
    }
    const CodeInfo& info = infoOf(*problem.code);
    if (!hasComments || info.grade == Grade::Fatal) {
      continue;
    }
    const std::optional<std::size_t> start = suppressor.startAround(problem.range.start);
    if (start && offered.emplace(info.code, start).second) {
      actions.push_back({ActionKind::Allow,
                         fmt::format("Allow {} here", info.name),
                         {suppressor.commentAt(*start, fmt::format("allow {}", info.name))},
                         &problem});
    }
    if (offered.emplace(info.code, std::nullopt).second) {
      actions.push_back({ActionKind::Allow,
                         fmt::format("Allow {} in this file", info.name),
                         {suppressor.commentAt(suppressor.startOfFile(),
                                               fmt::format("allow-file {}", info.name))},
                         &problem});
    }
  }
  std::stable_partition(actions.begin(), actions.end(),
                        [](const Action& action) { return action.kind == ActionKind::Fix; });
  return actions;
}

std::optional<Action> fixAll(Snapshot& snapshot, const ParsedFile& file,
                             std::span<const Problem> problems) {
  if (std::ranges::all_of(problems, [](const Problem& problem) { return problem.fix.empty(); })) {
    return std::nullopt;
  }
  Action action{ActionKind::FixAll, "Fix all that worldc can fix"};
  if (file.kind == FileKind::Veml || file.kind == FileKind::Xml3d) {
    const Repair repair = repairSource({file.file, snapshot.session().find(file.real)->bytes()},
                                       snapshot.optionsFor(file.file), RepairScope::Findings,
                                       snapshot.session().threads, snapshot.files());
    action.edits = editsOfRepair(file.text, repair.text);
  } else {
    action.edits = separateFixesOf(problems);
  }
  return action.edits.empty() ? std::nullopt : std::optional(std::move(action));
}

}  // namespace worldc::editor
