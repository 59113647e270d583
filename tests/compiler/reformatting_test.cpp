#include <algorithm>
#include <random>

#include "worldc/compiler/compiler.h"
#include "worldc/format/support/files.h"
#include "worldc/format/support/text.h"
#include "worldc/tests/support/catch.h"
#include "worldc/tests/support/findings_text.h"
#include "worldc/validator/syntax/parse.h"

namespace worldc::test {
namespace {

/// Writes a document again in another way, with the same meaning.
class Reformatter {
 public:
  explicit Reformatter(unsigned seed) : random_(seed) {}

  std::string rewrite(std::string text) {
    source_ = Source("original", std::move(text));
    syntax::parse(source_, {.maxDepth = 100});
    return rewrite(source_.tree.root());
  }

 private:
  std::string oneOf(std::initializer_list<const char*> choices) {
    return choices.begin()[random_() % choices.size()];
  }

  std::string space() { return oneOf({" ", "\n", "\r\n", "\t  "}); }
  std::string filler() { return oneOf({"", "", "<!-- <entity> -->", "<?editor fold?>"}); }

  /// One reference is enough to keep a list of numbers from its fast path.
  std::string respelt(std::string_view value) {
    std::string text(value);
    const std::size_t at = random_() % (3 * text.size() + 1);
    if (at < text.size() && text.find('&') == std::string::npos &&
        (isLetter(text[at]) || isDigit(text[at]))) {
      text.replace(at, 1, fmt::format("&#x{:x};", static_cast<int>(text[at])));
    }
    return text;
  }

  std::string_view asWritten(std::string_view value) const {
    return value.empty() ? value : placeWithin(source_, value).text();
  }

  std::string startTag(const syntax::Element& element) {
    std::vector attributes(element.attributes().begin(), element.attributes().end());
    for (const syntax::Declaration& declaration : source_.tree.declarationsOf(element)) {
      attributes.push_back(declaration.attribute);
    }
    std::ranges::shuffle(attributes, random_);
    std::string written = "<" + std::string(element.qname->written);
    for (const syntax::Attribute& attribute : attributes) {
      const std::string_view value = asWritten(attribute.value());
      const bool quoted = value.find_first_of("'\"") != std::string_view::npos;
      const std::string mark = quoted ? std::string(value.data() - 1, 1) : oneOf({"'", "\""});
      written += space().append(attribute.qname->written);
      written += oneOf({"=", " = "}) + mark;
      written += respelt(value) + mark;
    }
    return written;
  }

  std::string rewrite(const syntax::Element& element) {
    std::string content =
        element.hasCdata
            ? std::string(source_.tree.textOf(
                  {element.contentOffset(), element.contentEnd() - element.contentOffset()}))
            : respelt(asWritten(element.text));
    for (const syntax::Element& child : element.children()) {
      content += filler();
      content += rewrite(child);
    }
    const std::string start = startTag(element);
    if (content.empty() && random_() % 2 == 0) {
      return start + "/>";
    }
    return fmt::format("{}{}{}</{}>", start, oneOf({">", " >"}), content, element.qname->written);
  }

  Source source_{"", ""};
  std::mt19937 random_;
};

std::string hashOfSource(const SourceFile& source) {
  const Compilation compilation = Compiler({}).compile(source);
  INFO(wordingOf(compilation.diagnostics));
  REQUIRE(compilation.world);
  return contentHash(*compilation.world).hex();
}

TEST_CASE("reformatting a source never changes its hash") {
  const std::string sample =
      GENERATE("behaviours/pasture.veml", "fairground/fairground.veml", "orchard/garden.veml",
               "orchard/trees.xml#apple-tree", "valley/valley.veml");
  SourceFile source = SourceFile::named(WORLDC_SOURCE_DIR "/samples/" + sample);
  const std::string original = readFile(source.file, Limits().sourceBytes).value();
  const std::string hash = hashOfSource(source);
  for (unsigned seed = 0; seed < 10; ++seed) {
    source.bytes = Reformatter(seed).rewrite(original);
    CAPTURE(sample, seed);
    CHECK(source.bytes != original);
    CHECK(hashOfSource(source) == hash);
  }
}

}  // namespace
}  // namespace worldc::test
