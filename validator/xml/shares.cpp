#include "worldc/validator/xml/shares.h"

#include <algorithm>
#include <iterator>

#include "worldc/validator/xml/markup.h"

namespace worldc::xml {
namespace {

/// Enough to be worth a thread and a parser, and few enough to stay in the cache.
constexpr std::size_t kElementsPerSlice = 8192;

/// The first index of each sibling in the longest run of repeatable children of `parent`.
std::vector<std::size_t> longestRun(const Outline& outline, const Element& parent,
                                    std::span<const std::string_view> repeatable) {
  std::vector<std::size_t> longest;
  std::vector<std::size_t> current;
  const auto endRun = [&] {
    if (current.size() > longest.size()) {
      longest.swap(current);
    }
    current.clear();
  };
  for (const Element& child : parent.children()) {
    if (std::ranges::count(repeatable, child.name) != 0) {
      current.push_back(static_cast<std::size_t>(&child - outline.elements.data()));
    } else {
      endRun();
    }
  }
  endRun();
  return longest;
}

/// The deepest element that holds most of the document. A small document needs no slices, and
/// gains most from the outermost run.
const Element& mainParent(const Element& root, std::span<const std::string_view> repeatable) {
  const Element* parent = &root;
  for (const Element& element : root.subtree()) {
    if (root.descendantCount < kElementsPerSlice &&
        std::ranges::count(repeatable, element.name) != 0) {
      break;
    }
    if (element.descendantCount > root.descendantCount / 2) {
      parent = &element;
    }
  }
  return *parent;
}

/// The offset of the first markup after an element, if there is any.
std::optional<std::size_t> offsetAfter(const Element& element, std::string_view text) {
  std::string_view rest = text.substr(element.offset);
  std::size_t depth = 0;
  for (auto markup = findMarkup(rest); markup; markup = findMarkup(rest)) {
    if (depth == 0 && offsetIn(text, markup->text) > element.offset) {
      return offsetIn(text, markup->text);
    }
    depth += markup->kind == MarkupKind::StartTag ? 1 : 0;
    depth -= markup->kind == MarkupKind::EndTag ? 1 : 0;
    rest = after(rest, markup->text);
  }
  return std::nullopt;
}

}  // namespace

std::size_t Share::sourceOffsetOf(std::size_t offset) const {
  for (const Piece& piece : pieces) {
    if (offset < piece.text.size() || &piece == &pieces.back()) {
      return piece.sourceOffset + (piece.inserted ? 0 : std::min(offset, piece.text.size()));
    }
    offset -= piece.text.size();
  }
  return 0;
}

std::size_t Share::skipAbsent(std::size_t element) const {
  const auto gap = std::ranges::lower_bound(absent, element, {}, &ElementRange::first);
  return gap != absent.end() && gap->first == element ? gap->end : element;
}

Layout layOut(std::string_view text, const Outline& outline,
              std::span<const std::string_view> repeatable) {
  if (outline.elements.empty()) {
    return {text, outline};
  }
  std::vector<std::size_t> siblings =
      longestRun(outline, mainParent(outline.elements.front(), repeatable), repeatable);
  const auto end =
      siblings.size() < 2 ? std::nullopt : offsetAfter(outline.elements[siblings.back()], text);
  if (!end) {
    return {text, outline};
  }
  const ElementRange run{siblings.front(),
                         siblings.back() + outline.elements[siblings.back()].subtree().size()};
  return {text, outline, std::move(siblings), run, *end};
}

std::vector<std::span<const std::size_t>> slicesOf(const Layout& layout) {
  const std::size_t inRun = layout.run.end - layout.run.first;
  const std::size_t inEach = layout.outline.elements.size() - inRun;
  const std::size_t step = std::max(kElementsPerSlice, 4 * inEach);
  std::vector<std::span<const std::size_t>> slices;
  for (std::span rest = layout.siblings; !rest.empty(); rest = rest.subspan(slices.back().size())) {
    slices.emplace_back(rest.begin(), std::ranges::lower_bound(rest, rest.front() + step));
  }
  slices.resize(std::max<std::size_t>(slices.size(), 1));
  return slices;
}

std::vector<Piece> piecesOf(const Layout& layout, std::size_t from, std::size_t to) {
  const std::vector<Edit>& edits = layout.outline.edits;
  std::vector<Piece> pieces;
  for (auto edit = std::ranges::lower_bound(edits, from, {}, &Edit::offset);
       edit != edits.end() && edit->offset < to; ++edit) {
    if (edit->offset >= from) {
      pieces.push_back({layout.text.substr(from, edit->offset - from), from, false});
      pieces.push_back({edit->replacement, edit->offset, true});
      from = std::min(edit->offset + edit->length, to);
    }
  }
  pieces.push_back({layout.text.substr(from, to - from), from, false});
  return pieces;
}

Share shareOf(const Layout& layout, std::span<const std::size_t> slice,
              std::span<const ElementRange> spared) {
  const std::vector<Element>& elements = layout.outline.elements;
  Share share{layout.run, layout.run};
  if (!slice.empty()) {
    share.slice = {slice.front(), slice.back() + elements[slice.back()].subtree().size()};
  }
  const auto leaveOut = [&absent = share.absent](ElementRange gap) {
    if (!absent.empty() && absent.back().end == gap.first) {
      absent.back().end = gap.end;
    } else if (gap.first != gap.end) {
      absent.push_back(gap);
    }
  };
  leaveOut({share.run.first, share.slice.first});
  std::ranges::for_each(spared, leaveOut);
  leaveOut({share.slice.end, share.run.end});

  std::size_t from = 0;
  for (const ElementRange gap : share.absent) {
    std::ranges::copy(piecesOf(layout, from, layout.offsetOf(gap.first)),
                      std::back_inserter(share.pieces));
    from = layout.offsetOf(gap.end);
  }
  std::ranges::copy(piecesOf(layout, from, layout.text.size()), std::back_inserter(share.pieces));
  return share;
}

}  // namespace worldc::xml
