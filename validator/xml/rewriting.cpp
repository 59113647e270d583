#include "worldc/validator/xml/rewriting.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "worldc/format/support/text.h"
#include "worldc/format/support/url.h"
#include "worldc/validator/xml/markup.h"
#include "worldc/validator/xml/places.h"

namespace worldc::xml {
namespace {

/// A child, with the white space and comments before it and a comment that ends its line.
struct ChildBlock {
  const Element* element;
  Place place;
  std::size_t rank = 0;
};

std::size_t trailingCommentLength(std::string_view text) {
  const std::size_t start = text.find_first_not_of(" \t");
  if (start == std::string_view::npos || !text.substr(start).starts_with("<!--")) {
    return 0;
  }
  const std::size_t end = start + findMarkup(text)->text.size();
  const std::size_t next = text.find_first_not_of(" \t", end);
  return next != std::string_view::npos && (text[next] == '\r' || text[next] == '\n') ? end : 0;
}

std::vector<ChildBlock> blocksOf(const Source& source, const Element& parent) {
  const std::string_view text = source.text;
  const auto pastComment = [&](std::size_t offset) {
    return offset + trailingCommentLength(text.substr(offset));
  };
  std::vector<ChildBlock> blocks;
  std::size_t start = pastComment(parent.offset + startTagOf(source, parent).text.size());
  for (const Element& child : parent.children()) {
    const std::size_t end = pastComment(extentOf(source, child).end().offset);
    blocks.push_back({&child, {&source, start, end - start}});
    start = end;
  }
  return blocks;
}

/// The line end and indentation before an element; empty if it does not start its line.
std::string_view lineStartOf(const Source& source, const Element& element) {
  const std::string_view before = std::string_view(source.text).substr(0, element.offset);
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
  const std::string written = fmt::format("{}{}", prefixOf(source, element), name);
  std::vector<Replacement> steps{{placeOf(source, element), written}};
  if (startTagOf(source, element).kind == MarkupKind::StartTag) {
    const std::string_view whole = extentOf(source, element).text();
    steps.push_back({placeWithin(source, tagName(whole.substr(whole.rfind("</")))), written});
  }
  return steps;
}

std::vector<Replacement> sortChildren(const Source& source, const Element& parent,
                                      std::span<const std::string_view> order) {
  if (parent.strayText) {
    return {};
  }
  std::vector<ChildBlock> blocks;
  for (ChildBlock& block : blocksOf(source, parent)) {
    const auto listed = std::ranges::find(order, block.element->name);
    if (listed != order.end() && block.element->space == Namespace::Own) {
      block.rank = static_cast<std::size_t>(listed - order.begin());
      blocks.push_back(block);
    }
  }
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
  const Markup opening = startTagOf(source, parent);
  if (opening.kind == MarkupKind::StartTag) {
    return {placeWithin(source, opening.text).end(), text};
  }
  return {placeWithin(source, opening.text.substr(opening.text.size() - 2)),
          fmt::format(">{}</{}>", text, placeOf(source, parent).text())};
}

std::vector<Replacement> repeatInLikeUrls(const Source& source,
                                          std::span<const Replacement> first) {
  std::map<std::pair<std::string_view, std::string_view>, std::string_view> newPaths;
  std::vector<Replacement> steps;
  const auto visit = [&](std::string_view holder, std::string_view value) {
    const Place path = placeWithin(source, pathOfUrl(trim(value)));
    const auto given = std::ranges::lower_bound(
        first, path.offset, {}, [](const Replacement& step) { return step.place.offset; });
    if (given != first.end() && given->place.offset == path.offset) {
      newPaths[{holder, given->place.text()}] = given->text;
    } else if (const auto known = newPaths.find({holder, path.text()}); known != newPaths.end()) {
      steps.push_back({path, std::string(known->second)});
    }
  };
  std::string_view rest = source.text;
  while (const auto markup = findMarkup(rest)) {
    rest = after(rest, markup->text);
    if (markup->opensElement()) {
      for (const auto& [name, value] : rawAttributes(markup->text)) {
        if (!value.empty()) {
          visit(name, value);
        }
      }
      visit(tagName(markup->text), rest.substr(0, rest.find('<')));
    }
  }
  return steps;
}

}  // namespace worldc::xml
