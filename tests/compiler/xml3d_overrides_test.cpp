#include <algorithm>
#include <random>

#include <fmt/ranges.h>

#include "worldc/compiler/compiler.h"
#include "worldc/tests/support/catch.h"
#include "worldc/tests/support/outcome.h"

using namespace worldc;

namespace {

/// Writes assets and models that extend, nest, include, match and pick in every combination.
class RandomAssets {
 public:
  explicit RandomAssets(unsigned seed) : random_(seed), faulty_(seed % 3 == 0) {}

  std::string scene() {
    std::string text =
        "<xml3d><material id='red' model='urn:xml3d:material:phong'/><data id='corners'>"
        "<float3 name='position'>0 0 0 1 0 0 0 1 0</float3></data><dataflow id='f' out='n'>"
        "<float3 param='true' name='position'/><float3 name='k'>1 1 1</float3>"
        "<compute>n = xflow.add(position, k)</compute></dataflow>\n";
    text += fmt::format("<asset id='a0'>{}{}</asset>\n", kBase, content(2));
    for (unsigned i = 1; i < 4; ++i) {
      text += heir("asset", fmt::format("a{}", i), fmt::format("a{}", random_() % i));
    }
    for (unsigned i = 0; i < 6; ++i) {
      const bool ofModel = i > 0 && random_() % 5 == 0;
      text += heir("model", fmt::format("m{}", i),
                   fmt::format("{}{}", ofModel ? 'm' : 'a', random_() % (ofModel ? i : 4)));
    }
    return text + "</xml3d>";
  }

 private:
  static constexpr std::string_view kBase = "<assetdata name='base' src='#corners'/>";

  std::string_view oneOf(std::initializer_list<std::string_view> choices) {
    return choices.begin()[random_() % choices.size()];
  }

  std::string_view seldom(std::initializer_list<std::string_view> choices) {
    return random_() % 4 == 0 ? oneOf(choices) : "";
  }

  std::string heir(std::string_view tag, const std::string& id, const std::string& base) {
    const std::string_view setting =
        seldom({"pick='body'", "pick='body, trim'", "pick='.x'", "pick='*'", "pick='.x.y, skin'",
                "material='#red'", "style='display: none'"});
    const std::string override = random_() % 2 == 0 ? entry("name='base'") : "";
    return fmt::format("<{0} id='{1}' src='#{2}' {3}>{4}{5}</{0}>\n", tag, id, base, setting,
                       override, content(1));
  }

  std::string entry(std::string_view label) {
    const bool isBase = label == "name='base'";
    const std::string_view tag = isBase ? "assetdata" : oneOf({"assetdata", "assetmesh"});
    std::string text = fmt::format("<{} {} ", tag, label);
    text.append(seldom({"class='x' ", "class='y x' "}));
    if (faulty_) {
      text.append(seldom({"includes='body' ", "includes='skin' ", "includes='bse' ",
                          "includes='arm.base' ", "includes='parent.base' "}));
    } else if (!isBase) {
      text.append(oneOf({"includes='base' ", "includes='base' ", "src='#corners' "}));
    }
    text.append(seldom({"compute='normal = xflow.normalize(position)'", "filter='keep(position)'",
                        "compute='o = own.operator(tint)'", "compute=\"n = dataflow['#f']\""}));
    const std::string_view field =
        oneOf({"<float3 name='tint' key='1'>1 0 1</float3>", "<float3 name='tint'>0 1 1</float3>",
               "<float3 name='position'>0 0 0 2 0 0 0 2 0</float3>",
               "<int name='index'>0 1 2 1</int>", faulty_ ? "<int name='index'>0 1 5</int>" : ""});
    return fmt::format("{}>{}</{}>\n", text, field, tag);
  }

  std::string content(int levels) {
    std::string text;
    for (const std::string_view label :
         {"name='body'", "name='trim'", "name='skin'", "", "match='.x'", "match='*'"}) {
      text += random_() % 4 == 0 ? entry(label) : "";
    }
    if (levels > 0 && random_() % 3 == 0) {
      const std::string_view name = oneOf({"arm", "leg"});
      const std::string_view included = oneOf({"base", "parent.base"});
      text += random_() % 2 == 0 ? fmt::format("<assetmesh includes='{}.base'/>", name) : "";
      text += fmt::format("<asset name='{}'>{}{}<assetmesh includes='{}'/></asset>", name, kBase,
                          content(levels - 1), included);
    }
    return text;
  }

  std::mt19937 random_;
  bool faulty_;
};

std::vector<std::string> outcomeOfScene(const std::string& text, Shortcuts shortcuts, Goal goal) {
  return test::outcomeOf(
      Compiler({.shortcuts = shortcuts}).compile({"scene.xml", text, {.goal = goal}}));
}

/// An asset whose meshes each include the same `entries` entries, and models that each override
/// the entry named `overridden`.
std::string modelsOfHeavyAsset(std::size_t entries, std::string_view overridden) {
  std::string scene =
      "<xml3d><asset id='a'><assetdata name='spare'/><assetmesh includes='spare'>"
      "<float3 name='position'>0 0 0 1 0 0 0 1 0</float3></assetmesh>";
  std::vector<std::string> names;
  while (names.size() < entries) {
    names.push_back(fmt::format("e{}", names.size()));
    scene += fmt::format("<assetdata name='{}'/>", names.back());
  }
  for (int i = 0; i < 1500; ++i) {
    scene += fmt::format(
        "<assetmesh includes='{}'><float3 name='position'>0 0 0 1 0 0 0 1 0</float3></assetmesh>",
        fmt::join(names, ","));
  }
  scene += "</asset>";
  for (int i = 0; i < 20; ++i) {
    scene += fmt::format(
        "<model src='#a'><assetdata name='{}'><float name='w'>1</float></assetdata></model>\n",
        overridden);
  }
  return scene + "</xml3d>";
}

}  // namespace

TEST_CASE("a model that shares its asset's results comes to what it would on its own") {
  unsigned worlds = 0;
  constexpr unsigned kSeeds = 400;
  for (unsigned seed = 0; seed < kSeeds; ++seed) {
    const std::string text = RandomAssets(seed).scene();
    CAPTURE(text);
    const std::vector<std::string> plain = outcomeOfScene(text, Shortcuts::Avoid, Goal::Build);
    CHECK(outcomeOfScene(text, Shortcuts::Take, Goal::Build) == plain);
    // A check stores nothing, and so visits only what no earlier model has drawn.
    const std::vector<std::string> checked = outcomeOfScene(text, Shortcuts::Take, Goal::Check);
    CHECK(std::vector(checked.begin() + 1, checked.end()) ==
          std::vector(plain.begin() + 1, plain.end()));
    worlds += plain.front() == "no world" ? 0 : 1;
  }
  CHECK(worlds > kSeeds / 4);
  CHECK(worlds < kSeeds);
}

TEST_CASE("a model's work is that of the entries that its overrides touch") {
  CHECK_THAT(outcomeOfScene(modelsOfHeavyAsset(100, "e0"), Shortcuts::Take, Goal::Build).back(),
             ContainsSubstring("exceeds the limit on the work"));
  const std::vector<std::string> light =
      outcomeOfScene(modelsOfHeavyAsset(100, "spare"), Shortcuts::Take, Goal::Build);
  CHECK(light.size() == 1);
  CHECK(light.front() != "no world");
}
