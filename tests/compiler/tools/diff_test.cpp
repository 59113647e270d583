#include "worldc/compiler/tools/diff/diff.h"

#include <numbers>

#include <fmt/ranges.h>

#include "worldc/compiler/tools/diff/heatmap.h"
#include "worldc/compiler/tools/diff/listing.h"
#include "worldc/format/support/text.h"
#include "worldc/tests/compiler/tools/single_edits.h"
#include "worldc/tests/format/random_world.h"
#include "worldc/tests/support/catch.h"

using namespace worldc;
using namespace worldc::test;

namespace {

/// Cubes from `a@1 b@2( c@3 ) d`: a name, a place along X, and children in brackets.
World sketch(std::string_view text) {
  World world;
  std::vector<EntityIndex> open{EntityIndex::None};
  for (const std::string_view word : splitWords(text)) {
    if (word == ")") {
      open.pop_back();
      continue;
    }
    const std::size_t at = word.find('@');
    const double x = at == std::string_view::npos ? 0 : std::stod(std::string(word.substr(at + 1)));
    world.entities.push_back({.name = std::string(word.substr(0, word.find_first_of("@("))),
                              .parent = open.back(),
                              .transform = Pose{{x, 0, 0}},
                              .kind = Primitive{}});
    if (word.ends_with('(')) {
      open.push_back(entityAt(world.entities.size() - 1));
    }
  }
  return world;
}

std::string changesBetween(const World& before, const World& after,
                           diff::Tolerance tolerance = {}) {
  std::vector<std::string> lines;
  for (const diff::Change& change : diff::compare(before, after, tolerance).changes) {
    lines.push_back(fmt::format("{} {}", wordFor(change.kind), change.path));
  }
  return fmt::format("{}", fmt::join(lines, "; "));
}

World withTransform(const Transform& transform) {
  return {.entities = {{.name = "e", .transform = transform}}};
}

Quat turnAboutY(double degrees) {
  const double half = degrees * std::numbers::pi / 360;
  return {0, std::sin(half), 0, std::cos(half)};
}

World withHeights(std::uint32_t side, const std::vector<float>& heights) {
  return {.entities = {{.kind = Terrain{.heights = {side, side, Array(heights)}}}}};
}

/// All of its library is in use, and all of its ids are authored.
World wholeRandomWorld(unsigned seed) {
  World world = RandomWorld(seed).make();
  world.library.parts[0].fields.items = {{1}};
  world.library.assets[0].parts = {{1}};
  world.entities[0].kind = Model{{{1}, {1}}};
  for (std::size_t offset = 0; offset < world.entities.size(); ++offset) {
    world.entities[offset].idDerived = false;
    world.entities[offset].id.bytes[0] = static_cast<std::uint8_t>(offset);
  }
  return world;
}

}  // namespace

TEST_CASE("an edit to the hierarchy reads as what its author did") {
  const auto [before, after, changes] = GENERATE(table<const char*, const char*, std::string>({
      {"a b( c )", "a b( c )", ""},
      {"t@1 t@2 t@3", "t@9 t@1 t@2 t@3", "added /t"},
      {"t@1 t@2 t@3", "t@1 t@3", "removed /t[2]"},
      {"t x t", "t t x t", "added /t[2]"},
      {"t@10 t@20 t@30", "t@5 t@11 t@21 t@31",
       "added /t; modified /t[2]; modified /t[3]; modified /t[4]"},
      {"a@1 b@2 c@3", "c@3 a@1 b@2", "modified /"},
      {"p( t@1 t@2 )", "p( t@2 t@1 )", "modified /p"},
      {"a@1 b@2", "a@2 b@1", "modified /a; modified /b"},
      {"a( x y ) b@1", "c( x y ) b@1", "renamed /c"},
      {"t@1 t@2", "oak@1 t@2", "renamed /oak"},
      {"crate@1", "crate2@1.5", "renamed /crate2; modified /crate2"},
      {"crate@1", "statue@40", "removed /crate; added /statue"},
      {"a( x@1( y ) ) b@5", "a b@5( x@1( y ) )", "moved /b/x"},
      {"a( x@1 ) b@5", "a b@5( x@7 )", "moved /b/x; modified /b/x"},
      {"x@1 y@2", "g@9( x@1 y@2 )", "added /g; moved /g/x; moved /g/y"},
      {"a( x y z )", "b@50( x y z@1 )", "renamed /b; modified /b; modified /b/z"},
      {"wood( oak elm )", "town( inn mill )", "removed /wood; added /town"},
      {"a( x@1 ) b@5", "a b@5( y@1 )", "moved /b/y; renamed /b/y"},
      {"a( b( c d ) )", "a", "removed /a/b"},
  }));
  CAPTURE(before, after);
  CHECK(changesBetween(sketch(before), sketch(after)) == changes);
}

TEST_CASE("what is added or removed is shown with its kind") {
  const diff::Diff found = diff::compare(sketch("crate@1"), sketch("statue@40"));
  CHECK(found.changes.at(0).fields.at(0).before.text == "cubemesh");
  CHECK(found.changes.at(1).fields.at(0).after.text == "cubemesh");
}

TEST_CASE("one more among many namesakes is one change, though noise has moved them all") {
  std::string before;
  std::string after = "t@-7 ";
  for (int i = 0; i < 300; ++i) {
    before += fmt::format("t@{} ", i * 5);
    after += fmt::format("t@{} ", i * 5 + (i % 3 - 1) * 0.04 + 1e-6);
  }
  CHECK(changesBetween(sketch(before), sketch(after), {.metres = 0.05}) == "added /t");
}

TEST_CASE("a matrix that shears obeys both tolerances") {
  const auto sheared = [](double degrees) {
    return withTransform(matrixOf({.scale = {2, 1, 1}}) *
                         matrixOf({.rotation = turnAboutY(degrees)}));
  };
  CHECK(changesBetween(sheared(30), sheared(30.01), {.metres = 0.01, .degrees = 1}).empty());
  CHECK(changesBetween(sheared(90), sheared(-270), {.degrees = 1}).empty());
  CHECK(!changesBetween(sheared(30), sheared(35), {.metres = 0.2}).empty());
}

TEST_CASE("a height that differs by just the tolerance is no change") {
  CHECK(
      changesBetween(withHeights(2, {1, 1, 1, 1}), withHeights(2, {1, 1, 1, 1.1F}), {.metres = 0.1})
          .empty());
}

TEST_CASE("an authored id outweighs all else, and a derived one counts for nothing") {
  World before = sketch("a( x@1 ) b@9");
  World after = sketch("a b@9( y@70 )");
  before.entities[0].id.bytes[0] = 5;
  before.entities[1].idDerived = after.entities[2].idDerived = false;
  CHECK(changesBetween(before, after) == "moved /b/y; renamed /b/y; modified /b/y");
}

TEST_CASE("a behaviour's target is the same entity wherever that now stands") {
  World before = sketch("dog owner@1 other@2");
  World after = sketch("new@30 dog master@1 other@2");
  before.entities[0].behaviours = {behaviour::Follow{entityAt(1)}};
  after.entities[1].behaviours = {behaviour::Follow{entityAt(2)}};
  CHECK(changesBetween(before, after) == "added /new; renamed /master");
  after.entities[1].behaviours = {behaviour::Follow{entityAt(3)}};
  const diff::FieldChange field = diff::compare(before, after).changes.at(1).fields.at(0);
  CHECK(field.field == "behaviours[follow].target");
  CHECK(field.before.text + field.after.text == "/owner/other");
}

TEST_CASE("tolerances are metres and degrees, for poses and matrices alike") {
  const bool asMatrix = GENERATE(false, true);
  const auto differs = [&](const Pose& pose, diff::Tolerance tolerance) {
    const auto worldOf = [&](const Pose& at) {
      return asMatrix ? withTransform(matrixOf(at)) : withTransform(at);
    };
    return !changesBetween(worldOf({{1, 0, 0}, turnAboutY(30)}), worldOf(pose), tolerance).empty();
  };
  CHECK_FALSE(differs({{1.1, 0, 0}, turnAboutY(30)}, {.metres = 0.1}));
  CHECK(differs({{1.1, 0.1, 0}, turnAboutY(30)}, {.metres = 0.1, .degrees = 90}));
  CHECK_FALSE(differs({{1, 0, 0}, turnAboutY(31)}, {.degrees = 1.01}));
  CHECK(differs({{1, 0, 0}, turnAboutY(31)}, {.metres = 9, .degrees = 0.99}));
  const Quat q = turnAboutY(30);
  CHECK_FALSE(differs({{1, 0, 0}, {-q.x, -q.y, -q.z, -q.w}}, {}));
}

TEST_CASE("changes to terrain are summed up by region, and drawn") {
  constexpr std::uint32_t kSide = 200;
  std::vector<float> heights(std::size_t{kSide} * kSide, 5);
  const World before = withHeights(kSide, heights);
  heights[10 * kSide + 20] = heights[10 * kSide + 22] = 6;
  heights[11 * kSide + 21] = 7;
  heights[150 * kSide + 100] = 2;
  heights[0] = 5.01F;
  const diff::Diff found = diff::compare(before, withHeights(kSide, heights), {.metres = 0.1});
  const diff::ArrayDelta delta = found.changes.at(0).fields.at(0).delta.value();
  CHECK(std::tuple(delta.count, delta.largest, delta.place) ==
        std::tuple(4, -3, "row 151, cell 101"));
  REQUIRE(delta.regions.size() == 2);
  const auto [rows, cells, count, largest] = delta.regions[0];
  CHECK(std::tuple(rows.first, rows.last, cells.first, cells.last, count, largest) ==
        std::tuple(11, 12, 21, 23, 3, 2));

  const Picture map = diff::drawHeatmap(found.grids);
  const auto pixelAt = [&](std::size_t row, std::size_t cell) {
    return map.at((2 * cell + 1) * map.width / kSide / 2,
                  map.height - 1 - (2 * row + 1) * map.height / kSide / 2);
  };
  CHECK(pixelAt(11, 21)[0] > pixelAt(11, 21)[2]);
  CHECK(pixelAt(150, 100)[0] < pixelAt(150, 100)[2]);
  CHECK(pixelAt(0, 0)[0] == pixelAt(0, 0)[2]);
}

TEST_CASE("terrains of unlike sizes are compared as ground") {
  const diff::Diff found =
      diff::compare(withHeights(2, {0, 2, 0, 2}), withHeights(3, {0, 1, 2, 0, 4, 2, 0, 1, 2}));
  REQUIRE(found.changes.at(0).fields.size() == 2);
  CHECK(found.changes[0].fields[1].delta.value().count == 1);
}

TEST_CASE("any single edit to any field of a world appears in the diff") {
  const unsigned seed = GENERATE(range(0U, 12U));
  const World before = wholeRandomWorld(seed);
  CHECK(changesBetween(before, before).empty());
  World after = before;
  const std::size_t editCount = SingleEdits(after).all.size();
  REQUIRE(editCount > 500);
  // Each seed takes every twelfth edit, which keeps the sanitized run short.
  for (std::size_t number = seed; number < editCount; number += 12) {
    after = before;
    const SingleEdits::Edit edit = SingleEdits(after).all[number];
    edit.make();
    CAPTURE(seed, edit.where);
    CHECK(!diff::compare(before, after).changes.empty());
  }
}

TEST_CASE("a listing changes only in the lines of what was edited") {
  StringSink before;
  StringSink after;
  diff::writeListing(sketch("t@1( x ) t@2"), before);
  diff::writeListing(sketch("t@9 t@1( x ) t@2"), after);
  CHECK(after.text.erase(after.text.find("/t  kind"), after.text.size() - before.text.size()) ==
        before.text);
  CHECK_THAT(before.text, ContainsSubstring("/t  transform[scale].position = [2, 0, 0]\n"));
}
