#include <algorithm>
#include <random>

#include "worldc/compiler/compiler.h"
#include "worldc/format/support/files.h"
#include "worldc/format/support/text.h"
#include "worldc/tests/support/catch.h"
#include "worldc/tests/support/findings_text.h"
#include "worldc/validator/xml/markup.h"

namespace worldc::test {
namespace {

/// Writes a document again in another way, with the same meaning.
class Reformatter {
 public:
  explicit Reformatter(unsigned seed) : random_(seed) {}

  std::string rewrite(std::string_view text) {
    std::string written;
    while (const auto markup = xml::findMarkup(text)) {
      const std::string_view content(text.data(), markup->text.data());
      written += trim(content).empty() ? (written.empty() ? "" : filler()) : respelt(content);
      written += markup->opensElement() ? startTag(*markup) : std::string(markup->text);
      text = xml::after(text, markup->text);
    }
    return written;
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

  std::string startTag(const xml::Markup& tag) {
    const std::string name(xml::tagName(tag.text));
    std::vector<xml::RawAttribute> attributes = xml::rawAttributes(tag.text);
    std::ranges::shuffle(attributes, random_);
    std::string written = "<" + name;
    for (const auto& [key, value] : attributes) {
      const bool quoted = value.find_first_of("'\"") != std::string_view::npos;
      const std::string mark = quoted ? std::string(value.data() - 1, 1) : oneOf({"'", "\""});
      written += space().append(key);
      written += oneOf({"=", " = "}) + mark;
      written += respelt(value) + mark;
    }
    if (tag.kind == xml::MarkupKind::StartTag) {
      return written + oneOf({">", " >"});
    }
    return written + (random_() % 2 == 0 ? "/>" : "></" + name + ">");
  }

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
