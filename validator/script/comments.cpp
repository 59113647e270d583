#include "worldc/validator/script/comments.h"

#include <algorithm>
#include <map>

namespace worldc::script {
namespace {

/// The outermost node that comes next, unless a bracket closes first.
std::optional<js::Span> nodeAfter(const js::Tree& tree, js::Span comment) {
  const auto next = std::upper_bound(
      tree.nodes.begin() + 1, tree.nodes.end(), comment.offset,
      [](std::size_t offset, const js::Node& node) { return offset < node.offset; });
  if (next == tree.nodes.end()) {
    return std::nullopt;
  }
  for (const js::Node* before = &*std::prev(next); before != &next->parent();
       before = &before->parent()) {
    if (before->end > comment.offset) {
      return std::nullopt;
    }
  }
  return next->span();
}

/// A comment that ends a line of code covers its line, and any other what follows it.
std::optional<js::Span> coveredBy(const Program& program, js::Span comment) {
  constexpr std::size_t kLongestLine = 4096;  // Keeps many comments on one line linear.
  const js::Tree& tree = program.tree;
  const std::size_t start = comment.offset - std::min(comment.offset, kLongestLine);
  std::string_view line = tree.textOf(js::Span{start, comment.offset - start});
  line.remove_prefix(line.find_last_of("\r\n") + 1);
  const std::string_view rest = tree.text.substr(comment.end(), kLongestLine);
  if (!trim(line).empty() && trim(rest.substr(0, rest.find('\n'))).empty()) {
    return js::Span{comment.offset - line.size(), line.size()};
  }
  return program.error ? js::Span{comment.end(), tree.text.size() - comment.end()}
                       : nodeAfter(tree, comment);
}

}  // namespace

void addSuppressions(std::span<const Unit* const> units, Findings& findings) {
  std::map<const Source*, std::vector<Suppressions::ScriptComment>> bySource;
  for (const Unit* unit : units) {
    for (const js::Span comment : unit->tree().comments) {
      if (!Suppressions::isAddressedBy(unit->tree().textOf(comment))) {
        continue;
      }
      const std::optional<js::Span> covered = coveredBy(*unit->program, comment);
      const Place place = unit->code.placeOf(comment);
      const CodeText& script = unit->outermost().code;
      bySource[place.source].push_back(
          {place, covered ? std::optional(unit->code.placeOf(*covered)) : std::nullopt,
           script.place()});
    }
  }
  for (const auto& [source, comments] : bySource) {
    findings.addSuppressions(*source, comments);
  }
}

}  // namespace worldc::script
