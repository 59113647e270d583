#include "worldc/tests/compiler/veml/read_veml.h"

using namespace worldc;
using namespace worldc::test;

namespace {

std::string terrainText(std::string_view heights, std::string_view masks = "1,1;1,1",
                        int layers = 1,
                        std::string_view extent = "length='4' width='4' height='10'") {
  std::string content;
  for (int i = 0; i < layers; ++i) {
    content +=
        "<layer><diffuse-texture/><normal-texture/><mask-texture/><specular>black</specular>"
        "<metallic>0</metallic><smoothness>0</smoothness></layer>";
  }
  const std::string attribute = heights == "absent" ? "" : fmt::format("\nheights='{}'", heights);
  return vemlText(
      {entityText("terrain", fmt::format("{}\n<layer-masks>{}</layer-masks>", content, masks),
                  fmt::format("tag='t' {}{}", extent, attribute))});
}

/// A grid of many lines, whose last cell is `last`.
std::string longGrid(std::string_view last, std::string_view rowEnd = ";\r\n") {
  std::string grid;
  for (int row = 0; row < 40; ++row) {
    grid += fmt::format("0.25, 1e-1,+1{}", rowEnd);
  }
  return grid + fmt::format("0,0,{}", last);
}

}  // namespace

TEST_CASE("each fault of a terrain names its row and cell") {
  checkFaults({
      {terrainText("0,1;2,3"), "", ""},
      {terrainText("0,1,2;1,2,3;2,3,4"), "", ""},
      {terrainText("absent", "1,1,1"), "", ""},
      {terrainText("0,0.1;0,0.1", "1", 1, "length='1' width='1' height='0.1'"), "", ""},
      {terrainText("0,1,2;\n1,2;\n2,3,4"), "terrain-ragged-row",
       "6:1 [1,2] row 2 of the heights has 2 cells, not 3"},
      {terrainText("0,1;1,2,3;2,3,4"), "terrain-ragged-row",
       "row 1 of the heights has 2 cells, not 3"},
      {terrainText("0,0;0,0,0;0,0,0;0,0,0,0"), "terrain-ragged-row",
       "row 1 of the heights has 2 cells, not 3 (and 1 more"},
      {terrainText("absent", "1", 1, "length='1' width='1' height='1' hieghts='0,1;1,0'"),
       "missing-attribute", "would be flat"},
      {terrainText("0,1,2"), "terrain-too-small", "1 row of 3 cells"},
      {terrainText(""), "terrain-too-small", ""},
      {terrainText("0,,2;1,2,3;2,3,4"), "terrain-bad-cell",
       "row 1, cell 2 of the heights is empty"},
      {terrainText("0,1,2;1,2,;2,3,4"), "terrain-bad-cell",
       "row 2, cell 3 of the heights is empty"},
      {terrainText("0,1;;2,3"), "terrain-bad-cell", "row 2, cell 1"},
      {terrainText("0,NaN;1e99,3"), "terrain-bad-cell",
       "[NaN] row 1, cell 2 of the heights is 'NaN', not a finite number (and 1 more"},
      {terrainText("0,1\n2,3"), "terrain-bad-cell", "rows with ';'"},
      {terrainText("0,-1;2,10.5"), "terrain-height-range",
       "[-1] row 1, cell 2 of the heights is -1, outside 0 to 10 (and 1 more"},
      {terrainText("0,1;2,3;"), "terrain-trailing-separator", "[;]"},
      {terrainText("0,1,;2,3,"), "terrain-trailing-separator", "[,]"},
      {terrainText("0,1;2,3", "1,1;1,1|"), "terrain-trailing-separator", "[|]"},
      {terrainText("0,1;2,3", "1,1;1,1|<!-- rock -->\n&#48;,0;0,2", 2), "terrain-weight-range",
       "7:11 [2] row 2, cell 2 of mask 2"},
      {terrainText("0,1;2,3", "masks/rock.png"), "terrain-bad-cell", "not an image"},
      {terrainText("0,1;2,3", "1,1;1,1", 2), "terrain-mask-count", "2 layers but 1 mask"},
      {terrainText("0,1;2,3", "1,1;1,1", 0), "terrain-mask-count", "0 layers but 1 mask"},
      {terrainText("0,1;2,3", "1,1,1;1,1,1"), "terrain-mask-size", "2 rows of 3 cells"},
      {terrainText("0,1;2,3", "1,1;1,1|1", 2), "terrain-mask-size", "but mask 1 has"},
      {terrainText("0,1;2,3", "1", 1, "length='0' width='1' height='-1'"),
       "terrain-extent terrain-extent", "'length'"},
      {terrainText("0,1;2,3", "1", 1, "length='1' width='1'"), "missing-attribute", "'height'"},
      {terrainText("0,99;2,3", "1,1;1"), "terrain-height-range terrain-ragged-row", ""},
  });
}

TEST_CASE("grids are stored as authored") {
  const World world = readVeml(terrainText(" 0, 1.5, 2;\n 3, +4, 5e0 ", "0.5,1")).world;
  const auto& terrain = std::get<Terrain>(world.entities.at(0).kind);
  CHECK(terrain.heights == Grid{2, 3, Array(std::vector<float>{0, 1.5, 2, 3, 4, 5})});
  CHECK(terrain.layers.at(0).weights == Grid{1, 2, Array(std::vector<float>{0.5, 1})});
}

TEST_CASE("a list that is read in place gives the same as one that must be decoded") {
  const VemlReading cut = readVeml(terrainText(longGrid("11"), longGrid("2")));
  const VemlReading parsed =
      readVeml(terrainText(longGrid("11", "&#59;\r\n"), longGrid("2", "&#59;\r\n")));
  CHECK_THAT(cut.wording(), ContainsSubstring("45:5 [11] row 41, cell 3 of the heights"));
  CHECK(cut.wording() == parsed.wording());
  CHECK(cut.world == parsed.world);
}

TEST_CASE("a terrain past the limit is refused") {
  CHECK(readVeml(terrainText("0,1,2;1,2,3", "1,1"), {.terrainSide = 3}).codes().empty());
  CHECK_THAT(readVeml(terrainText("0,1,2;1,2,3", "1,1"), {.terrainSide = 2}).wording(),
             ContainsSubstring("--max-terrain-side"));
}
