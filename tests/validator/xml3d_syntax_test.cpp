#include <cmath>

#include "worldc/tests/support/catch.h"
#include "worldc/validator/syntax/parse.h"
#include "worldc/validator/xml3d/css_transform.h"
#include "worldc/validator/xml3d/expressions.h"
#include "worldc/validator/xml3d/number_list.h"

using namespace worldc;
using namespace worldc::xml3d;

namespace {

/// Text that stands directly in a source, as a style sheet's does.
struct Snippet {
  explicit Snippet(std::string text) : source("snippet", std::move(text)) {
    syntax::parse(source, {});
  }
  Token token() const { return {source.text, &source, syntax::Value(element)}; }

  Source source;
  syntax::Element element;
  Faults faults;
};

template <class Number>
std::vector<Number> vectorOf(std::span<const Number> numbers) {
  return {numbers.begin(), numbers.end()};
}

}  // namespace

TEST_CASE("number lists are scanned as xml3d.js scans them") {
  const NumberList floats =
      scanNumberList(" -0,+1.;.5\t-2.5e-1\n1E1 0.123456789012 ", FieldType::Float);
  CHECK(vectorOf(floats.values.floats()) ==
        std::vector<float>{0, 1, 0.5, -0.25, 10, 0.123456789012F});
  CHECK_FALSE(std::signbit(floats.values.floats()[0]));
  CHECK(floats.oddWords == 0);

  const NumberList odd = scanNumberList("2f NaN 1-2", FieldType::Float);
  REQUIRE(odd.values.size() == 2);
  CHECK(std::isnan(odd.values.floats()[1]));
  CHECK((odd.firstOddWord == "2f" && odd.oddWords == 3 && odd.dropsNumbers));

  CHECK(vectorOf(scanNumberList("1.5 -3 2147483647", FieldType::Int).values.ints()) ==
        std::vector{1, 5, -3, 2147483647});
  CHECK(scanNumberList("TRUE 0 2 1", FieldType::Bool).values ==
        Array(std::vector<std::uint8_t>{1, 0, 1}));
}

TEST_CASE("CSS functions multiply left to right, in any unit") {
  const auto [text, expected] = GENERATE(table<std::string, Vec3>({
      {"translate3d(1px, 1in, 0) SCALE(2)", {3, 98, 1}},
      {"scale(2) translate(1px)", {4, 2, 1}},
      {"rotateZ(0.25turn) rotate3d(0, 0, 5, 100grad)", {-1, -1, 1}},
      {"rotateX(90deg)scaleZ(3)", {1, -3, 1}},
      {"skewX(45deg)", {2, 1, 1}},
      {"matrix(1, 0, 0, 1, .5, 1e1)", {1.5, 11, 1}},
  }));
  const Matrix matrix = parseCssTransform(css::tokenize(text), CssReader::Browser, {});
  CHECK(length(transformPoint(matrix, {1, 1, 1}) - expected) < 1e-12);
}

TEST_CASE("a faulty CSS transform is refused") {
  const std::string text(GENERATE("translate3d(1px, 2px)", "scale(1, 2, 3)", "scale(2px)",
                                  "rotate(1px)", "translateX(5%)", "translateX(1px",
                                  "tranlsate(1px)", "translateX(1)", "(", "scale(2),"));
  CHECK_THROWS_AS(parseCssTransform(css::tokenize(text), CssReader::Browser, {}), css::BadValue);
}

TEST_CASE("a computation has any of its forms") {
  Snippet snippet(
      "a = f(x); (a, b) = f({p: x, q: y}); {a: result} = f(); f(); a, b = dataflow['u'](x); "
      "dataflow[\"v\"];");
  const std::vector<Statement> statements = parseCompute(snippet.token(), snippet.faults).value();
  std::string shapes;
  for (const Statement& one : statements) {
    shapes += std::to_string(one.outputs.size()) + std::string(one.callee.text) +
              std::to_string(one.arguments.size()) + " ";
  }
  CHECK(shapes == "1f1 2f2 1f0 0f0 2u1 0v0 ");
  CHECK(statements[1].arguments[1].key == "q");
}

TEST_CASE("a faulty computation is one error") {
  Snippet snippet(
      GENERATE("a = f", "a = f(x", "a = (x)", "f(x) y", "f({p x})", "dataflow[u]", "= = ="));
  CHECK_FALSE(parseCompute(snippet.token(), snippet.faults));
  CHECK(snippet.faults.size() == 1);
}
