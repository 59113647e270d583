#include <algorithm>
#include <random>

#include <fmt/ranges.h>

#include "worldc/compiler/compiler.h"
#include "worldc/format/support/text.h"
#include "worldc/tests/support/catch.h"
#include "worldc/tests/support/outcome.h"
#include "worldc/tests/support/veml_text.h"
#include "worldc/validator/schema/xerces_reader.h"

using namespace worldc;

namespace {

/// Writes sources that are mostly repeats and long lists, and now and then anything but.
class TrickySource {
 public:
  /// One in `rarity` of the places that can be odd is. A harmless oddity is no fault.
  TrickySource(unsigned seed, unsigned rarity, bool harmless)
      : random_(seed), rarity_(rarity), harmless_(harmless) {}

  std::string veml(std::size_t count) {
    std::string entities = fmt::format(
        "<entity xsi:type='terrain' tag='t' length='9' width='9' height='99' heights='{};{}'>{}"
        "<layer><diffuse-texture/><normal-texture/><mask-texture/><specular>black</specular>"
        "<metallic>0</metallic><smoothness>0</smoothness></layer><layer-masks>{};{}</layer-masks></"
        "entity>",
        list(",", "&#10;"), list(",", "\r\n"), test::kTransform, list(",", "<!-- 7, -->"),
        list(",", "<![CDATA[ ]]>"));
    while (count-- > 0) {
      entities += entity(2);
    }
    return test::vemlText({entities});
  }

  std::string xml3d(std::size_t count) {
    std::string scene = fmt::format(
        "<xml3d xmlns='http://www.xml3d.org/2009/xml3d'><asset id='a'><assetmesh name='m'>"
        "<float3 name='position'>{}</float3><float name='w'>{}</float></assetmesh></asset>",
        list(" ", "<!-- 7 -->"), list(" ", "<![CDATA[ 7 ]]>"));
    while (count-- > 0) {
      scene += node(2);
    }
    return scene + "</xml3d>";
  }

 private:
  std::string pick(std::initializer_list<std::string_view> choices) {
    return std::string(choices.begin()[random_() % choices.size()]);
  }

  std::string mostly(std::string usual, std::initializer_list<std::string_view> harmless,
                     std::initializer_list<std::string_view> faulty) {
    return random_() % rarity_ != 0 ? std::move(usual)
                                    : pick(harmless_ || random_() % 2 == 0 ? harmless : faulty);
  }

  std::string number() {
    return mostly(fmt::format("0.{}", 1 + random_() % 999), {" 1 ", "&#49;", "+1e-1", "\t1"},
                  {"", "x", "1e999", "NaN"});
  }

  std::string name() {
    return mostly(fmt::format("n{}", random_()),
                  {"a&amp;b", "caf\xc3\xa9", "a\r\nb", "a>b", "it\"s"},
                  {"", "a&b", "a<b", "\x01", "\xff"});
  }

  std::string gap() {
    return mostly(pick({"", "\n  ", "\r\n\t"}), {"<!-- <entity> -->", "<?note <group/> ?>"},
                  {"stray", "<odd/>", "<!-- -- -->", "<![CDATA[x]]>"});
  }

  std::string list(std::string_view separator, std::string_view oddity) {
    std::string text = number();
    for (int i = 1; i < 90; ++i) {
      text.append(separator)
          .append(random_() % (std::size_t{20} * rarity_) == 0 ? oddity : "")
          .append(random_() % 30 == 0 ? number() : "0.5");
    }
    return text;
  }

  std::string entity(int levels) {
    const std::string transform = fmt::format(
        "<transform xsi:type='scaletransform'>{}<position "
        "x='{}'{}/><rotation{}<scale/></transform>",
        gap(), number(), mostly("", {" y = '2'"}, {" x='1'", " q='1'", "y='1'"}),
        mostly("/>", {"></rotation>"}, {"> </rotation>", ">1</rotation>"}));
    const std::string children =
        levels > 0 && random_() % 2 == 0 ? entity(levels - 1) + entity(0) : "";
    const std::string label = fmt::format(
        "<entity xsi:type='text' tag='l' text='{}' font-size='1' text-wrap='{}'><transform "
        "xsi:type='canvastransform'>"
        "<position-percent/><size-percent/></transform></entity>",
        name(), mostly("wrap", {"no-wrap"}, {"never"}));
    const std::string color = mostly(
        "red", {"<![CDATA[red]]>", "r<!-- -->ed", "\r\nred", "r&#101;d"}, {"", " ", "rde", "]]>"});
    switch (random_() % 4) {
      case 0:
        return fmt::format("<entity xsi:type='canvas' tag='{}'>{}{}</entity>", name(), transform,
                           label);
      case 1:
        return fmt::format(
            "<entity xsi:type='light' tag='{}'>{}<sim:falling speed='{}'/></entity>{}", name(),
            transform, number(), gap());
      default:
        return fmt::format("<entity xsi:type='{}' tag='{}'>{}{}<color>{}</color>{}</entity>",
                           mostly("cubemesh", {"conemesh"}, {"light", "cube"}), name(), transform,
                           children, color, mostly("", {" "}, {label}));
    }
  }

  std::string node(int levels) {
    if (levels > 0 && random_() % 3 == 0) {
      return fmt::format("<group class='{}'>{}{}{}</group>", name(), node(levels - 1), gap(),
                         node(0));
    }
    const std::string attribute =
        mostly("", {" xmlns:x='urn:x' x:y='1'", " xmlns=''"}, {" xmlns='urn:x'", " z:y='1'"});
    return fmt::format(
        "<model id='{}' src='#a'{}><assetdata name='m'>{}<float "
        "name='k'>{}</float></assetdata></model>{}",
        name(), attribute, mostly("", {" "}, {"<group/>"}),
        mostly(number(), {"1<!-- -->2", "1\r\n2"}, {"<![CDATA[1]]>", "&nbsp;"}), gap());
  }

  std::mt19937 random_;
  unsigned rarity_;
  bool harmless_;
};

/// Of text that is Latin-1 at most.
std::string asUtf16(std::string_view text) {
  std::string wide = "\xff\xfe";
  for (const char c : text) {
    wide.append({c, '\0'});
  }
  return wide;
}

std::vector<std::string> outcomeOf(const std::string& text, Shortcuts shortcuts, unsigned threads) {
  return test::outcomeOf(Compiler({.shortcuts = shortcuts}).compile({"source", text}, threads));
}

/// How many elements Xerces reads while the source is compiled.
std::uint64_t workOfXerces(const std::string& text, const char* name = "source") {
  const std::uint64_t before = schema::XercesReader::elementsRead();
  REQUIRE(Compiler({}).compile({name, text}).world);
  return schema::XercesReader::elementsRead() - before;
}

std::string repeated(std::string_view text, std::size_t count) {
  return fmt::format("{}", fmt::join(std::vector(count, text), ""));
}

}  // namespace

TEST_CASE("every shortcut gives the findings, places and bits that Xerces alone gives") {
  unsigned worlds = 0;
  constexpr unsigned kSeeds = 160;
  for (unsigned seed = 0; seed < kSeeds; ++seed) {
    const bool harmless = seed % 3 == 0;
    TrickySource source(seed, harmless ? 30 : 120, harmless);
    std::string text = seed % 2 == 0 ? source.veml(12) : source.xml3d(20);
    text = seed % 7 == 0 ? asUtf16(text) : text;
    CAPTURE(seed);
    const std::vector<std::string> plain = outcomeOf(text, Shortcuts::Avoid, 1);
    CHECK(outcomeOf(text, Shortcuts::Take, 1) == plain);
    worlds += plain.front() == "no world" ? 0 : 1;
  }
  CHECK(worlds > kSeeds / 3);
  CHECK(worlds < kSeeds);
}

TEST_CASE("a source with any one byte lost or changed reads as it does by Xerces alone") {
  const std::string whole = "<?xml version='1.0'?><!-- c -->" +
                            test::vemlText({.entities = test::entityText("light", "<sim:falling/>",
                                                                         "tag='a&amp;\xc3\xa9'"),
                                            .metadata = "<title>T<![CDATA[x]]><?p q?></title>"});
  const std::array<std::string_view, 7> replacements{"", " ", "<", "&", ":", "\"", "\xff"};
  std::size_t malformed = 0;
  for (std::size_t offset = 0; offset < whole.size(); ++offset) {
    for (const std::string_view replacement : {replacements[0], replacements[1 + offset % 6]}) {
      const std::string text = std::string(whole).replace(offset, 1, replacement);
      CAPTURE(text);
      const std::vector<std::string> plain = outcomeOf(text, Shortcuts::Avoid, 1);
      CHECK(outcomeOf(text, Shortcuts::Take, 1) == plain);
      malformed += plain.front() == "no world" ? 1 : 0;
    }
  }
  CHECK(malformed > whole.size());
  CHECK(malformed < 2 * whole.size());
}

TEST_CASE("Xerces sees each shape once, however it is typed and whether or not it is valid") {
  const std::string disordered =
      "<transform xsi:type='scaletransform'><rotation/><position x='1' y='2'/><scale/></transform>";
  const std::string retyped =
      "\r\n<transform  xsi:type = \"scaletransform\" ><!-- caf\xc3\xa9 --><rotation></rotation>\t"
      "<position y=\"&#50;\" x='3'/><scale /></transform>";
  const auto town = [](const std::string& entities) {
    return test::vemlText({test::entityText("container", entities)});
  };
  const std::string plain = test::entityText("light", "", "tag='a' layer='1'", disordered);
  const std::string typed = test::entityText("light", "",
                                             "gr\xc3\xb6\xc3\x9f"
                                             "e='2' tag='&amp;'",
                                             retyped);
  CHECK(workOfXerces(town(repeated(plain, 500))) < 100);
  CHECK(workOfXerces("<!DOCTYPE veml>" + town(repeated(typed + plain, 20))) == 0);
  // The parser cannot vouch for XML 1.1, so Xerces reads all of it.
  CHECK(workOfXerces("<?xml version='1.1'?>" + town(repeated(plain, 500))) > 2500);

  const std::string groups =
      repeated("<group onclick='a()'><group></group><view></view></group>", 200);
  CHECK(workOfXerces("<xml3d>" + groups + "</xml3d>") < 100);
  CHECK(workOfXerces("<p>A page<xml3d>" + groups, "page.html") == 0);
}

TEST_CASE("a document that is shared between threads reads as it does whole") {
  const auto [seed, harmless] =
      GENERATE(table<unsigned, bool>({{2, true}, {3, true}, {4, false}, {5, false}}));
  TrickySource source(seed, harmless ? 500 : 9000, harmless);
  const std::string text = seed % 2 == 0 ? source.veml(2400) : source.xml3d(2500);
  const std::vector<std::string> plain = outcomeOf(text, Shortcuts::Avoid, 1);
  CHECK(outcomeOf(text, Shortcuts::Take, 3) == plain);
  CHECK((!harmless || plain.front() != "no world"));
}

TEST_CASE("a namespace that one sibling declares does not vouch for another") {
  const std::string falling = test::entityText("light", "<s:falling/>");
  const std::string entities =
      test::entityText("container", test::entityText("light")) +
      test::entityText("container", falling, "tag='e' xmlns:s='urn:worldc:sim:1'") +
      test::entityText("container", falling);
  const std::vector<std::string> plain = outcomeOf(test::vemlText({entities}), Shortcuts::Avoid, 1);
  CHECK(plain.front() == "no world");
  CHECK(outcomeOf(test::vemlText({entities}), Shortcuts::Take, 1) == plain);
}

TEST_CASE("a long list that is only an extra keeps XML's rules for white space") {
  std::string list;
  while (list.size() < 300) {
    list += "1\t2\r\n";
  }
  const std::string text =
      test::vemlText({test::entityText("light", "", "tag='e' heights='" + list + "'")});
  const std::vector<std::string> plain = outcomeOf(text, Shortcuts::Avoid, 1);
  CHECK(plain.front() != "no world");
  CHECK(outcomeOf(text, Shortcuts::Take, 1) == plain);
}
