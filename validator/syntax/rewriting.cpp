#include "worldc/validator/syntax/rewriting.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "worldc/format/support/text.h"
#include "worldc/format/support/url.h"
#include "worldc/validator/syntax/places.h"

namespace worldc::syntax {
namespace {

/// A child, with the white space and comments before it and a comment that ends its line.
struct ChildBlock {
  const Element* element;
  Place place;
  std::size_t rank = 0;
};

/// Steps over a comment that follows on the same line, and ends it.
std::size_t pastTrailingComment(const Source& source, std::size_t offset) {
  const std::string_view text = source.text;
  const std::size_t start = text.find_first_not_of(" \t", offset);
  const std::span<const Node> nodes = source.tree.nodesFrom(offset);
  if (nodes.empty() || nodes.front().span.offset != start ||
      nodes.front().kind != NodeKind::Comment) {
    return offset;
  }
  const std::size_t end = nodes.front().span.end();
  const std::size_t next = text.find_first_not_of(" \t", end);
  return next != std::string_view::npos && (text[next] == '\r' || text[next] == '\n') ? end
                                                                                      : offset;
}

std::vector<ChildBlock> blocksOf(const Source& source, const Element& parent) {
  constexpr std::size_t kUsualChildren = 8;
  std::vector<ChildBlock> blocks;
  blocks.reserve(kUsualChildren);
  std::size_t start = pastTrailingComment(source, parent.contentOffset());
  for (const Element& child : parent.children()) {
    const std::size_t end = pastTrailingComment(source, child.end);
    blocks.push_back({&child, {&source, start, end - start}});
    start = end;
  }
  return blocks;
}

/// The line end and indentation before an element; empty if it does not start its line.
std::string_view lineStartOf(const Source& source, const Element& element) {
  const std::string_view before = source.text.substr(0, element.offset);
  const std::string_view line = before.substr(0, before.find_last_not_of(" \t") + 1);
  if (!line.ends_with('\n') && !line.ends_with('\r')) {
    return {};
  }
  return before.substr(line.size() - (line.ends_with("\r\n") ? 2 : 1));
}

/// Leaves all white space where it is. Nothing if a comment would be left behind, or if a child
/// is so large that the repairs within it should not have to wait.
std::optional<std::vector<Replacement>> swapInPlace(const Source& source,
                                                    std::span<const ChildBlock> written,
                                                    std::span<const ChildBlock> sorted) {
  constexpr std::uint32_t kMostDescendantsSwapped = 16;
  std::vector<Replacement> steps;
  for (std::size_t i = 0; i < written.size(); ++i) {
    const Element& leaving = *written[i].element;
    if (&leaving == sorted[i].element) {
      continue;
    }
    const Place extent = extentOf(source, leaving);
    if (leaving.descendantCount > kMostDescendantsSwapped ||
        trim(written[i].place.text()) != extent.text()) {
      return std::nullopt;
    }
    steps.push_back({extent, std::string(extentOf(source, *sorted[i].element).text())});
  }
  return steps;
}

/// `blocks` are sorted, and move with their comments and the white space before them.
std::vector<Replacement> moveAroundLargest(std::span<const ChildBlock> blocks) {
  // The children of the largest one's rank stay, so that the repairs in them are not in the way.
  const std::size_t pivot = std::ranges::max_element(blocks, {}, [](const ChildBlock& block) {
                              return block.element->descendantCount;
                            })->rank;
  const auto staying = std::ranges::equal_range(blocks, pivot, {}, &ChildBlock::rank);
  Replacement earlier{staying.front().place.start()};
  Replacement later{staying.back().place.end()};
  std::vector<Replacement> steps;
  for (const ChildBlock& block : blocks) {
    if (block.rank != pivot) {
      (block.rank < pivot ? earlier : later).text.append(block.place.text());
      steps.push_back({block.place});
    }
  }
  for (const Replacement& arrival : {earlier, later}) {
    if (!arrival.text.empty()) {
      steps.push_back(arrival);
    }
  }
  return steps;
}

}  // namespace

std::vector<Replacement> renameElement(const Source& source, const Element& element,
                                       std::string_view name) {
  const std::string written = fmt::format("{}{}", element.qname->prefix(), name);
  std::vector<Replacement> steps{{placeOf(source, element), written}};
  if (element.endTagSize > 0) {
    steps.push_back({{&source, element.contentEnd() + 2, element.qname->written.size()}, written});
  }
  return steps;
}

std::vector<Replacement> sortChildren(const Source& source, const Element& parent,
                                      std::span<const std::string_view> order) {
  if (parent.strayText) {
    return {};
  }
  std::vector<ChildBlock> blocks = blocksOf(source, parent);
  for (ChildBlock& block : blocks) {
    block.rank =
        static_cast<std::size_t>(std::ranges::find(order, block.element->name()) - order.begin());
  }
  std::erase_if(blocks, [&](const ChildBlock& block) {
    return block.rank == order.size() || block.element->space() != Namespace::Own;
  });
  std::vector<ChildBlock> sorted = blocks;
  std::stable_sort(sorted.begin(), sorted.end(),
                   [](const ChildBlock& a, const ChildBlock& b) { return a.rank < b.rank; });
  std::optional<std::vector<Replacement>> swaps = swapInPlace(source, blocks, sorted);
  return swaps ? std::move(*swaps) : moveAroundLargest(sorted);
}

Replacement appendChildren(const Source& source, const Element& parent,
                           std::span<const std::string> children) {
  const std::vector<ChildBlock> blocks = blocksOf(source, parent);
  std::string text;
  for (const std::string& child : children) {
    text.append(blocks.empty() ? "" : lineStartOf(source, *blocks.back().element)).append(child);
  }
  if (!blocks.empty()) {
    return {blocks.back().place.end(), text};
  }
  if (!parent.selfClosing) {
    return {{&source, parent.contentOffset()}, text};
  }
  return {{&source, parent.end - 2, 2},
          fmt::format(">{}</{}>", text, placeOf(source, parent).text())};
}

std::vector<Replacement> repeatInLikeUrls(const Source& source,
                                          std::span<const Replacement> first) {
  std::map<std::pair<std::string_view, std::string_view>, std::string_view> newPaths;
  std::vector<Replacement> steps;
  const auto visit = [&](const QName& name, std::string_view value) {
    if (trim(value).empty()) {
      return;
    }
    const std::string_view holder = name.written;
    const Place path = placeWithin(source, pathOfUrl(placeWithin(source, trim(value)).text()));
    const auto given = std::ranges::lower_bound(
        first, path.offset, {}, [](const Replacement& step) { return step.place.offset; });
    if (given != first.end() && given->place.offset == path.offset) {
      newPaths[{holder, given->place.text()}] = given->text;
    } else if (const auto known = newPaths.find({holder, path.text()}); known != newPaths.end()) {
      steps.push_back({path, std::string(known->second)});
    }
  };
  for (const Element& element : source.tree.elements) {
    for (const Attribute& attribute : element.attributes()) {
      visit(*attribute.qname, attribute.value());
    }
    visit(*element.qname, element.text);
  }
  return steps;
}

}  // namespace worldc::syntax
