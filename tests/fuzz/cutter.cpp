#include <algorithm>
#include <optional>
#include <tuple>

#include "worldc/format/support/text.h"
#include "worldc/tests/fuzz/scanners.h"
#include "worldc/tests/fuzz/target.h"
#include "worldc/validator/xml/decode.h"
#include "worldc/validator/xml/markup.h"
#include "worldc/validator/xml/parse.h"
#include "worldc/validator/xml3d/dialect.h"

namespace worldc::fuzz {
namespace {

std::string withLongLists(std::string_view input) {
  constexpr std::string_view kRow = "1.5,2e1, -3|4;\r\n";
  constexpr std::size_t kRows = 16;
  constexpr std::size_t kLongestText = 1 << 15;
  std::string text;
  for (const char c : input) {
    if (c != '~' || text.size() > kLongestText) {
      text += c;
      continue;
    }
    for (std::size_t row = 0; row < kRows; ++row) {
      text += kRow;
    }
  }
  return text;
}

constexpr auto kGrids = words("heights", "layer-masks");

xml::Dialect cuttingDialect(std::string_view text) {
  static constexpr auto kEntities = words("entity");
  if (text.find("xml3d") == std::string_view::npos) {
    return {.grammar = xml::Grammar::named("veml-3.0.xsd"),
            .numberLists = kGrids,
            .repeatable = kEntities};
  }
  return {.grammar = xml::Grammar::named("xml3d.xsd"),
          .numberLists = xml3d::kNumberLists,
          .repeatable = xml3d::kRepeatable};
}

struct Parsed {
  Parsed(const Source& source, const xml::Dialect& dialect) {
    const Policy policy;
    Findings findings(policy);
    tree = xml::parse(source, dialect, {findings});
    diagnostics = findings.diagnostics();
  }

  std::optional<xml::Tree> tree;
  std::vector<Diagnostic> diagnostics;
};

bool sameFault(const Diagnostic& a, const Diagnostic& b) {
  return std::tie(a.code, a.message, a.location.line, a.location.column) ==
         std::tie(b.code, b.message, b.location.line, b.location.column);
}

/// Xerces normalises white space, and a cut list keeps it.
bool sameValue(std::string_view name, std::string_view a, std::string_view b) {
  const bool isList =
      std::ranges::count(kGrids, name) + std::ranges::count(xml3d::kNumberLists, name) != 0;
  return isList ? splitWords(a) == splitWords(b) : a == b;
}

bool sameAttribute(const xml::Attribute& a, const xml::Attribute& b) {
  return a.name == b.name && sameValue(a.name, a.value, b.value);
}

bool sameMarkup(const xml::Element& cut, const xml::Element& plain) {
  return std::tie(cut.name, cut.offset, cut.descendantCount, cut.space) ==
             std::tie(plain.name, plain.offset, plain.descendantCount, plain.space) &&
         std::ranges::equal(cut.attributes(), plain.attributes(), sameAttribute);
}

bool sameText(const xml::Element& cut, const xml::Element& plain) {
  // Only a list is parted by comments.
  return cut.strayText == plain.strayText &&
         (cut.numberList || sameValue(xml::withoutPrefix(cut.name), cut.text, plain.text));
}

/// Within an element whose type it refused, Xerces may judge text by the type of an ancestor. That
/// element is an error whatever it holds.
bool isWithinRefusedType(const xml::Element& element, const xml::Tree& tree) {
  return std::ranges::any_of(tree.complaints, [&](const xml::Complaint& complaint) {
    const xml::Element* outer = complaint.element;
    return complaint.aboutType && outer < &element && &element <= outer + outer->descendantCount;
  });
}

std::vector<std::size_t> offsetsOfInvalid(const xml::Tree& tree) {
  std::vector<std::size_t> offsets;
  for (const xml::Complaint& complaint : tree.complaints) {
    if (!isWithinRefusedType(*complaint.element, tree)) {
      offsets.push_back(complaint.element->offset);
    }
  }
  return offsets;
}

}  // namespace

bool fuzzCutter(std::string_view input) {
  Source source{"input", withLongLists(input)};
  const Policy policy;
  if (Findings findings(policy); !xml::decode(source, findings)) {
    return false;
  }
  const xml::Dialect dialect = cuttingDialect(source.text);
  const Parsed cut(source, dialect);
  const Parsed plain(source, {.grammar = dialect.grammar});
  require(std::ranges::equal(cut.diagnostics, plain.diagnostics, sameFault),
          "cutting leaves a malformation where it is");
  require(cut.tree.has_value() == cut.diagnostics.empty(), "there is a tree or a reason");
  if (cut.tree) {
    const auto sameElement = [&](const xml::Element& a, const xml::Element& b) {
      return sameMarkup(a, b) && (sameText(a, b) || isWithinRefusedType(b, *plain.tree));
    };
    require(std::ranges::equal(cut.tree->elements, plain.tree->elements, sameElement),
            "cutting leaves the tree as it is");
    require(offsetsOfInvalid(*cut.tree) == offsetsOfInvalid(*plain.tree),
            "cutting leaves the same elements invalid");
  }
  return cut.tree.has_value();
}

}  // namespace worldc::fuzz
