#include "worldc/validator/xml3d/expressions.h"

#include <array>

#include <fmt/core.h>

#include "worldc/compiler/compiler.h"
#include "worldc/tests/fuzz/scanners.h"
#include "worldc/tests/fuzz/target.h"
#include "worldc/validator/syntax/parse.h"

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
    const xml3d::Selector selector{xml3d::parseIncludes(token_, faults_)};
    selector.selects("crown", std::array<std::string_view, 2>{"a", "b"});
    for (const Finding& fault : faults_) {
      requireWithin(fault.place);
    }
    return computes || filters;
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

  Source source_;
  syntax::Element element_;
  Token token_{{}, &source_, syntax::Value(element_)};
  Faults faults_;
};

/// As a style sheet, as a `style` in a page of XML3D 5 and of XML3D 4, and as a scene's `view`.
/// True if it moves or hides anything.
bool tryAsCss(std::string_view input) {
  bool applies = false;
  for (const std::string_view place :
       {"<style>{}</style><xml3d>{}", "<xml3d><group style=\"{}\">{}",
        "<xml3d><shader></shader><group style=\"{}\">{}", "<xml3d view=\"{}\">{}"}) {
    const std::string page = fmt::format(
        fmt::runtime(place), input, "<view></view><group id='tall' class='a b'><group></group>");
    const Compilation compilation = Compiler({}).compile({"page.html", page});
    for (const Entity& entity : compilation.world.value_or(World()).entities) {
      applies = applies || entity.hidden || localMatrix(entity) != Matrix();
    }
  }
  return applies;
}

}  // namespace

bool fuzzExpressions(std::string_view input) {
  const bool isStyle = tryAsCss(input);
  return ExpressionTrial(input).run() || isStyle;
}

}  // namespace worldc::fuzz
