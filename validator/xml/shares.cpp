#include "worldc/validator/xml/shares.h"

#include <algorithm>

namespace worldc::xml {
namespace {

/// Fewer elements than this are parsed sooner than a thread gains anything.
constexpr std::size_t kFewestElementsPerShare = 4096;
/// Several shares for each thread even out their finishing times.
constexpr std::size_t kSharesPerThread = 4;

void appendPieces(std::string_view text, std::span<const Edit> edits, std::size_t from,
                  std::size_t to, std::vector<Piece>& pieces) {
  for (auto edit = std::ranges::lower_bound(edits, from, {}, &Edit::offset);
       edit != edits.end() && edit->offset < to; ++edit) {
    if (edit->offset >= from) {
      pieces.push_back({text.substr(from, edit->offset - from), from, false});
      pieces.push_back({edit->replacement, edit->offset, true});
      from = std::min(edit->offset + edit->length, to);
    }
  }
  pieces.push_back({text.substr(from, to - from), from, false});
}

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

/// The deepest element that holds most of the document.
const Element& mainParent(const Element& root) {
  const Element* parent = &root;
  for (const Element& element : root.subtree()) {
    if (element.descendantCount > root.descendantCount / 2) {
      parent = &element;
    }
  }
  return *parent;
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

Share wholeDocument(std::string_view text, const Outline& outline) {
  const ElementRange all{0, outline.elements.size()};
  Share share{all, all};
  appendPieces(text, outline.edits, 0, text.size(), share.pieces);
  return share;
}

std::vector<Share> shareOut(std::string_view text, const Outline& outline,
                            std::span<const std::string_view> repeatable, unsigned threads) {
  const std::vector<Element>& elements = outline.elements;
  const std::size_t count =
      std::min(elements.size() / kFewestElementsPerShare, threads * kSharesPerThread);
  if (threads < 2 || count < 2) {
    return {wholeDocument(text, outline)};
  }
  // The run's last sibling stays in the tail, so that each slice ends where an element starts.
  const std::vector<std::size_t> siblings =
      longestRun(outline, mainParent(elements.front()), repeatable);
  const ElementRange run =
      siblings.empty() ? ElementRange() : ElementRange{siblings.front(), siblings.back()};
  const std::size_t repeatedInEach = elements.size() - (run.end - run.first);
  if (repeatedInEach * count > elements.size() / 2) {
    return {wholeDocument(text, outline)};
  }

  std::vector<Share> shares;
  const std::size_t step = (run.end - run.first) / count + 1;
  for (std::size_t first = run.first; first < run.end; first = shares.back().slice.end) {
    const std::size_t end = *std::ranges::lower_bound(siblings, std::min(first + step, run.end));
    Share& share = shares.emplace_back(Share{run, {first, end}});
    appendPieces(text, outline.edits, 0, elements[run.first].offset, share.pieces);
    appendPieces(text, outline.edits, elements[first].offset, elements[end].offset, share.pieces);
    appendPieces(text, outline.edits, elements[run.end].offset, text.size(), share.pieces);
  }
  return shares;
}

}  // namespace worldc::xml
