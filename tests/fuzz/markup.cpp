#include <fmt/ranges.h>

#include "worldc/tests/fuzz/pipelines.h"
#include "worldc/tests/fuzz/scanners.h"
#include "worldc/tests/fuzz/target.h"
#include "worldc/tests/support/outcome.h"
#include "worldc/tests/support/tree_text.h"
#include "worldc/validator/syntax/parse.h"
#include "worldc/validator/syntax/places.h"

namespace worldc::fuzz {
namespace {

void requireTrueSpans(const Source& source) {
  const syntax::Tree& tree = source.tree;
  require(test::reassemble(tree, tree.root()) == syntax::extentOf(source, tree.root()).text(),
          "the tree loses no byte");
  for (const syntax::Element& element : tree.elements) {
    const syntax::Span text =
        tree.spanOf(element.text).value_or(syntax::Span{element.contentOffset()});
    require(text.offset >= element.contentOffset() && text.end() <= element.contentEnd(),
            "text lies between its element's tags");
    for (const syntax::Attribute& attribute : element.attributes()) {
      const Place name = syntax::placeOf(source, element, attribute);
      const syntax::Span value = tree.spanOf(attribute.value()).value();
      require(name.text() == attribute.qname->written && value.offset >= name.end().offset &&
                  value.end() < element.contentOffset(),
              "an attribute lies in its tag");
    }
  }
}

/// Whether the text could be read to its end.
bool checkSpans(std::string_view input, syntax::Markup markup) {
  static constexpr auto kLists = words("float3");
  Source source("input", std::string(input));
  syntax::parse(source, {markup, 64, kLists});
  const bool whole = source.tree.form <= syntax::Form::Doubtful;
  if (whole) {
    requireTrueSpans(source);
  }
  return whole;
}

}  // namespace

bool fuzzShapes(std::string_view input) {
  const auto outcomeWith = [&](Shortcuts shortcuts) {
    return test::outcomeOf(compileLeniently("input.xml", input, Goal::Build, shortcuts));
  };
  const std::vector<std::string> byShapes = outcomeWith(Shortcuts::Take);
  const std::vector<std::string> byXerces = outcomeWith(Shortcuts::Avoid);
  if (byShapes != byXerces) {
    fmt::print(stderr, "by shapes:\n{}\nby Xerces alone:\n{}\n", fmt::join(byShapes, "\n"),
               fmt::join(byXerces, "\n"));
  }
  require(byShapes == byXerces, "the parser and the shapes agree with Xerces alone");
  return checkSpans(input, syntax::Markup::Xml);
}

bool fuzzHtml(std::string_view input) {
  checkSpans(input, syntax::Markup::Html);
  return compileLeniently("input.html", input, Goal::Check).world.has_value();
}

}  // namespace worldc::fuzz
