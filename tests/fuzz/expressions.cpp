#include "worldc/validator/xml3d/expressions.h"

#include <array>

#include "worldc/tests/fuzz/scanners.h"
#include "worldc/tests/fuzz/target.h"
#include "worldc/validator/syntax/parse.h"
#include "worldc/validator/xml3d/style.h"

namespace worldc::fuzz {
namespace {

using xml3d::Token;

/// The input as text of a source, where any of the small languages may stand.
class ExpressionTrial {
 public:
  explicit ExpressionTrial(std::string_view input)
      : source_("input", "<model id='tall' class='a b'></model>" + std::string(input)) {
    syntax::parse(source_, {.maxDepth = 1});
    token_ = {source_.text.substr(source_.text.size() - input.size()), &source_,
              syntax::Value(source_.tree.root())};
  }

  bool run() {
    const bool computes = compute();
    const bool filters = filter();
    const bool styles = declarations(token_, xml3d::CssReader::Browser);
    declarations(token_, xml3d::CssReader::Lenient);
    const bool selects = styleSheet();
    const xml3d::Selector selector{xml3d::parseIncludes(token_, faults_)};
    selector.selects("crown", std::array<std::string_view, 2>{"a", "b"});
    for (const Finding& fault : faults_) {
      requireWithin(fault.place);
    }
    return computes || filters || styles || selects;
  }

 private:
  void requireWithin(const Place& place) const {
    require(place.source == &source_ && place.offset <= source_.text.size() &&
                place.length <= source_.text.size() - place.offset,
            "a place lies in its source");
  }

  void requireNamed(std::span<const xml3d::Binding> bindings) const {
    for (const xml3d::Binding& binding : bindings) {
      require(!binding.name.text.empty(), "a binding has a name");
      requireWithin(binding.name.place());
    }
  }

  bool compute() {
    const std::size_t before = faults_.size();
    const auto statements = xml3d::parseCompute(token_, faults_);
    require(statements.has_value() == (faults_.size() == before), "a computation or a fault");
    for (const xml3d::Statement& statement : statements.value_or(std::vector<xml3d::Statement>())) {
      requireWithin(statement.callee.place());
      requireNamed(statement.outputs);
      requireNamed(statement.arguments);
    }
    return statements.has_value();
  }

  bool filter() {
    const std::size_t before = faults_.size();
    const auto parsed = xml3d::parseFilter(token_, faults_);
    require(parsed.has_value() == (faults_.size() == before), "a filter or a fault");
    if (parsed) {
      requireNamed(parsed->names);
    }
    return parsed.has_value();
  }

  bool declarations(const Token& block, xml3d::CssReader reader) {
    xml3d::Style style;
    const bool held = xml3d::applyDeclarations(block, reader, style, faults_);
    for (const std::optional<Token>& url : {style.material, style.shader}) {
      requireWithin(url.value_or(token_).place());
    }
    return held;
  }

  bool styleSheet() {
    const auto blocks = xml3d::StyleSheet(std::array{token_.text}).blocksFor(source_.tree.root());
    for (const std::string_view block : blocks) {
      declarations(token_.with(block), xml3d::CssReader::Browser);
    }
    return !blocks.empty();
  }

  Source source_;
  syntax::Element element_;
  Token token_{{}, &source_, syntax::Value(element_)};
  Faults faults_;
};

}  // namespace

bool fuzzExpressions(std::string_view input) { return ExpressionTrial(input).run(); }

}  // namespace worldc::fuzz
