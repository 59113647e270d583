#include "worldc/validator/syntax/js/parallel_parser.h"

#include <algorithm>
#include <string>
#include <utility>

#include "worldc/format/support/parallel.h"
#include "worldc/validator/syntax/js/tree_builder.h"

namespace worldc::js {
namespace {

constexpr std::string_view kPlaceholder = "debugger;";

struct Run {
  Span span;
  std::optional<Tree> tree;
  std::size_t placeholder = 0;  ///< Its offset in the outline.
};

std::optional<Tree> parseIfValid(std::string_view text, std::size_t offset, std::size_t maxDepth) {
  const ConcreteTree concrete = ConcreteTree::parse(text);
  Tree tree;
  if (!concrete.isValid() || buildTree(concrete, offset, maxDepth, tree)) {
    return std::nullopt;
  }
  return tree;
}

/// The text with one statement in the place of each run.
std::string outlineOf(std::string_view text, std::span<Run> runs) {
  std::string outline;
  std::size_t copied = 0;
  for (Run& run : runs) {
    outline += text.substr(copied, run.span.offset - copied);
    run.placeholder = outline.size();
    outline += kPlaceholder;
    copied = run.span.end();
  }
  return outline.append(text.substr(copied));
}

/// Puts the runs' statements back into the tree of the outline.
class Splicer {
 public:
  explicit Splicer(std::span<Run> runs) : runs_(runs) {}

  /// Nothing unless each placeholder is one of a list of statements, rather than, say, in a string.
  std::optional<Tree> splice(const Tree& outline) && {
    std::size_t nodeCount = outline.nodes.size();
    for (const Run& run : runs_) {
      nodeCount += run.tree->nodes.size();
    }
    whole_.nodes.reserve(nodeCount);
    walk(
        outline, [&](const Node& node) { enter(node); }, [&](const Node& node) { leave(node); });
    for (const Span comment : outline.comments) {
      whole_.comments.push_back({offsetInText(comment.offset), comment.length});
    }
    std::ranges::sort(whole_.comments, {}, &Span::offset);
    return next_ == runs_.size() ? std::optional(std::move(whole_)) : std::nullopt;
  }

 private:
  std::uint32_t offsetInText(std::size_t offset) const {
    const auto later = std::ranges::lower_bound(runs_, offset, {}, &Run::placeholder);
    if (later != runs_.begin()) {
      const Run& before = *std::prev(later);
      offset = before.span.end() + offset - before.placeholder - kPlaceholder.size();
    }
    return static_cast<std::uint32_t>(offset);
  }

  std::uint32_t distanceToParent(std::size_t index) const {
    return open_.empty() ? 0 : static_cast<std::uint32_t>(index - open_.back());
  }

  void enter(const Node& node) {
    if (next_ < runs_.size() && node.offset == runs_[next_].placeholder &&
        node.is(Kind::SimpleStatement) && node.parent().is(Kind::Program, Kind::Block)) {
      placeholder_ = &node;
      append(*std::exchange(runs_[next_++].tree, std::nullopt));
      return;
    }
    Node& copy = whole_.nodes.emplace_back(node);
    copy.offset = offsetInText(node.offset);
    copy.end = offsetInText(node.end);
    copy.parentDistance = distanceToParent(whole_.nodes.size() - 1);
    open_.push_back(whole_.nodes.size() - 1);
  }

  void leave(const Node& node) {
    if (&node != placeholder_) {
      whole_.nodes[open_.back()].descendantCount = distanceToParent(whole_.nodes.size() - 1);
      open_.pop_back();
    }
  }

  void append(const Tree& run) {
    std::vector<Node>& nodes = whole_.nodes;
    const std::size_t first = nodes.size();
    nodes.insert(nodes.end(), run.nodes.begin() + 1, run.nodes.end());
    for (std::size_t i = first; i < nodes.size(); i += nodes[i].subtree().size()) {
      nodes[i].parentDistance = distanceToParent(i);
    }
    whole_.comments.insert(whole_.comments.end(), run.comments.begin(), run.comments.end());
  }

  std::span<Run> runs_;
  std::size_t next_ = 0;
  const Node* placeholder_ = nullptr;
  std::vector<std::size_t> open_;
  Tree whole_;
};

}  // namespace

std::optional<Tree> parseInRuns(std::string_view text, std::span<const Span> spans,
                                const ParseOptions& options) {
  std::vector<Run> runs;
  for (const Span span : spans) {
    runs.push_back({span});
  }
  parallelFor(runs.size(), options.threads, [&](std::size_t index) {
    const Span span = runs[index].span;
    runs[index].tree =
        parseIfValid(text.substr(span.offset, span.length), span.offset, options.maxDepth);
  });
  std::erase_if(runs, [](const Run& run) { return !run.tree; });
  if (runs.empty()) {
    return std::nullopt;
  }
  const std::optional<Tree> outline = parseIfValid(outlineOf(text, runs), 0, options.maxDepth);
  return outline ? Splicer(runs).splice(*outline) : std::nullopt;
}

}  // namespace worldc::js
