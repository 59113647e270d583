#include "worldc/validator/xml/parse.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/format/support/parallel.h"
#include "worldc/validator/xml/malformed.h"
#include "worldc/validator/xml/markup.h"
#include "worldc/validator/xml/outline.h"
#include "worldc/validator/xml/places.h"
#include "worldc/validator/xml/shares.h"
#include "worldc/validator/xml/twins.h"
#include "worldc/validator/xml/xerces_reader.h"

namespace worldc::xml {
namespace {

/// Reads the document again, whole and with offsets, to find its first fault exactly.
Finding findMalformation(const Source& source, const Dialect& dialect, std::size_t maxDepth) {
  Outline outline = outlineOf(source.text, dialect, maxDepth);
  std::pmr::monotonic_buffer_resource arena;
  const ShareResult result = readShare(shareOf({source.text, outline}, {}), dialect,
                                       outline.elements, outline.cuts, arena, Offsets::Track);
  Malformation fault = result.malformation.value_or(Malformation{});
  // Where a text was cut, its two ends are one place. A fault there is that of the start tag.
  for (const CutList& cut : outline.cuts) {
    const std::size_t start = offsetIn(source.text, cut.numbers);
    if (cut.attribute.empty() && fault.sourceOffset == start + cut.numbers.size()) {
      fault.sourceOffset = start;
    }
  }
  return explainMalformation(source, fault);
}

/// At any sign of a fault, Xerces reads the twins too, so that each gets its own findings.
ShareResult readSlice(const Layout& layout, std::span<const std::size_t> slice,
                      const Dialect& dialect, std::span<Element> elements,
                      std::pmr::memory_resource& arena) {
  const auto readWithout = [&](std::span<const ElementRange> spared) {
    return readShare(shareOf(layout, slice, spared), dialect, elements, layout.outline.cuts, arena,
                     Offsets::Skip);
  };
  Twins twins(layout, dialect, slice);
  ShareResult result = readWithout(twins.found());
  const bool complete =
      !result.malformation && result.complaints.empty() && twins.fillIn(elements, arena);
  return complete || twins.found().empty() ? result : readWithout({});
}

}  // namespace

Finding nestedTooDeeply(const Place& place, const Limits& limits) {
  return {Code::LimitExceeded, place,
          fmt::format("the nesting is deeper than the limit of {} levels", limits.depth),
          "raise it with --max-depth"};
}

std::optional<Tree> parse(const Source& source, const Dialect& dialect,
                          const ReadContext& context) {
  const std::size_t maxDepth = context.limits.depth + dialect.fixedLevels;
  const Dialect withoutShortcuts{dialect.grammar, dialect.edits};
  const Dialect& cutting = context.shortcuts == Shortcuts::Take ? dialect : withoutShortcuts;
  Outline outline = outlineOf(source.text, cutting, maxDepth);
  if (outline.tooDeep) {
    context.findings.report(
        nestedTooDeeply(placeOf(source, outline.elements[*outline.tooDeep]), context.limits));
    return std::nullopt;
  }

  const Layout layout = layOut(source.text, outline, cutting.repeatable);
  const std::vector<std::span<const std::size_t>> slices = slicesOf(layout);
  Tree tree{&source};
  tree.arenas.resize(slices.size());
  std::vector<ShareResult> results(slices.size());
  parallelFor(slices.size(), context.threads, [&](std::size_t i) {
    tree.arenas[i] = std::make_unique<std::pmr::monotonic_buffer_resource>();
    results[i] = readSlice(layout, slices[i], dialect, outline.elements, *tree.arenas[i]);
  });
  tree.elements = std::move(outline.elements);

  for (const ShareResult& result : results) {
    if (result.malformation) {
      context.findings.report(findMalformation(source, cutting, maxDepth));
      return std::nullopt;
    }
    tree.complaints.insert(tree.complaints.end(), result.complaints.begin(),
                           result.complaints.end());
    for (const std::size_t index : result.withStrayText) {
      tree.elements[index].strayText = true;
    }
  }
  std::ranges::stable_sort(tree.complaints, {}, &Complaint::element);
  tree.complaints.erase(std::ranges::unique(tree.complaints, {}, &Complaint::element).begin(),
                        tree.complaints.end());
  return tree;
}

}  // namespace worldc::xml
