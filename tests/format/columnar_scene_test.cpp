#include "worldc/format/file/columnar_scene.h"

#include <limits>
#include <random>

#include <capnp/message.h>

#include "worldc/format/file/decimals.h"
#include "worldc/format/file/stored_assets.h"
#include "worldc/format/file/world_file.h"
#include "worldc/format/model/derived_ids.h"
#include "worldc/tests/format/random_world.h"
#include "worldc/tests/support/catch.h"
#include "worldc/tests/support/entity_answers.h"

using namespace worldc;

namespace {

std::unique_ptr<WorldView> viewOfColumns(const World& world) {
  return viewWorld(packWorld(world, WorldFormat::Columns).bytes, "w").view;
}

std::size_t sceneBytes(const World& world) { return encodeColumns(world).message.bytes.size(); }

struct NamedConstant {
  std::string_view name;
  std::size_t rows;
  std::uint64_t value;
};

void openConstants(std::initializer_list<NamedConstant> columns) {
  ColumnWriter writer;
  for (const auto& [name, rows, value] : columns) {
    writer.addConstant(name, rows, value);
  }
  openColumns(writer.finish().bytes,
              [](std::span<const ArrayInfo>) { return std::vector<Array>(); },
              {.worldBytes = 1 << 20});
}

Ref<Field> addField(Library& library, std::string name, float value) {
  library.fields.push_back({std::move(name), FieldType::Float, {{0, Array(std::vector{value})}}});
  return {static_cast<std::uint32_t>(library.fields.size())};
}

Ref<Part> addPart(Library& library, std::string name, std::vector<Ref<Field>> fields) {
  library.parts.push_back({.name = std::move(name), .fields = {std::move(fields)}});
  return {static_cast<std::uint32_t>(library.parts.size())};
}

}  // namespace

TEST_CASE("a world in columns answers as it does when it is built") {
  World world = test::RandomWorld(GENERATE(range(0U, 20U))).make();
  deriveIds(world.entities);
  const std::unique_ptr<WorldView> view = viewOfColumns(world);
  CHECK((test::answersOf(view->entities()) == test::answersOf(*tableOf(world.entities))));
  CHECK(&view->entities().entity(entityAt(3)) == &view->entities().entity(entityAt(3)));
  CHECK((view->world() == world));
}

TEST_CASE("columns are in Cap'n Proto's canonical form") {
  const World world = GENERATE(World(), test::RandomWorld(1).make());
  const std::vector<std::byte> message = encodeColumns(world).message.bytes;
  const kj::ArrayPtr<const capnp::word> segment(
      reinterpret_cast<const capnp::word*>(message.data()), message.size() / sizeof(capnp::word));
  CHECK(capnp::SegmentArrayMessageReader(kj::arrayPtr(&segment, 1)).isCanonical());
}

TEST_CASE("an id takes room only if its path does not give it") {
  World world;
  world.entities.resize(1000);
  const std::size_t withIds = sceneBytes(world);
  CHECK((viewOfColumns(world)->world() == world));
  deriveIds(world.entities);
  CHECK(sceneBytes(world) + 1000 * sizeof(Uuid) <= withIds);
  CHECK((viewOfColumns(world)->world() == world));
}

TEST_CASE("every double comes back exactly, and a typed one takes the room of its digits") {
  World world;
  for (int i = 0; i < 1000; ++i) {
    world.entities.push_back({.transform = Pose{.position = {(i * 61 - 30000) / 100.0}}});
  }
  deriveIds(world.entities);
  CHECK(sceneBytes(world) < 2 * world.entities.size() + 600);

  using Doubles = std::numeric_limits<double>;
  for (const double odd : {Doubles::max(), Doubles::lowest(), Doubles::denorm_min(), 0x1p51,
                           -0x1p53, 1.0 / 3, 0.1 + 0.2, 1e-15, 1e22}) {
    world.entities.push_back({.transform = Pose{.position = {odd, odd}}});
  }
  CHECK((viewOfColumns(world)->world() == world));
}

TEST_CASE("minus zero has the hash of zero, but in an array it keeps its bits, as NaN does") {
  const auto hashAt = [](double x) {
    return contentHash({.entities = {{.transform = Pose{.position = {x}}}}}, WorldFormat::Columns);
  };
  CHECK(hashAt(-0.0) == hashAt(0));

  World world;
  for (const float value :
       {-0.F, 0.25F, std::numeric_limits<float>::infinity(), std::bit_cast<float>(0x7fc12345U)}) {
    addField(world.library, "f", value);
  }
  CHECK((viewOfColumns(world)->world() == world));
}

TEST_CASE("the typed digits of a rotation are found again") {
  const double scale = GENERATE(1e1, 1e3, 1e6, 1e7);
  std::mt19937 random(1);
  std::normal_distribution<double> normal;
  int found = 0;
  for (int i = 0; i < 500; ++i) {
    const Quat exact = normalized({normal(random), normal(random), normal(random), normal(random)});
    const auto typed = [&](double value) { return std::round(value * scale) / scale; };
    const Quat unit = normalized({typed(exact.x), typed(exact.y), typed(exact.z), typed(exact.w)});
    if (const std::optional<Quat> decimal = decimalRotation(unit)) {
      ++found;
      CHECK(normalized(*decimal) == unit);
    }
  }
  CHECK(found > 490);
  CHECK(decimalRotation({0, 0, 0, 1}) == Quat{0, 0, 0, 1});
  CHECK_FALSE(decimalRotation({0, 0, 0, 0}));
  CHECK_FALSE(decimalRotation({0.5, 0, 0, 0.5}));
}

TEST_CASE("an asset that differs from another in its fields is stored as those overrides") {
  World world;
  Library& library = world.library;
  const Ref<Field> color = addField(library, "color", 1);
  const Ref<Field> size = addField(library, "size", 2);
  const Ref<Part> trunk = addPart(library, "trunk", {color, size});
  const auto addTree = [&](Ref<Part> ownTrunk, std::vector<Ref<Field>> crown) {
    library.assets.push_back(
        {.name = "tree", .parts = {ownTrunk, addPart(library, "crown", std::move(crown))}});
  };
  addTree(trunk, {color, size});
  const Ref<Field> red = addField(library, "color", 3);
  const Ref<Field> tint = addField(library, "tint", 4);
  addTree(trunk, {red, size});
  addTree(addPart(library, "trunk", {color, size, tint}), {color, size, tint});
  addTree(trunk, {color, tint});

  const StoredAssets stored = storeAssets(library);
  CHECK(stored.bases.size() == 1);
  CHECK(stored.parts.size() == 2);
  using Overrides = std::vector<FieldOverride>;
  CHECK(stored.assets.at(1).overrides == Overrides{{red, false, {1}}});
  CHECK(stored.assets.at(2).overrides == Overrides{{tint}});
  CHECK(stored.assets.at(3).overrides == Overrides{{size, true, {1}}, {tint, false, {1}}});
  CHECK((viewOfColumns(world)->world() == world));
}

TEST_CASE("models that each override another part share one base, though none is plain") {
  World world;
  Library& library = world.library;
  const Ref<Field> color = addField(library, "color", 0);
  std::array<Ref<Part>, 3> plain{};
  for (std::size_t model = 0; model < 12; ++model) {
    Asset asset;
    for (std::size_t position = 0; position < plain.size(); ++position) {
      if (position == model % plain.size()) {
        const Ref<Field> own = addField(library, "color", static_cast<float>(1 + model));
        asset.parts.push_back(addPart(library, "", {own}));
      } else {
        plain[position] = plain[position] ? plain[position] : addPart(library, "", {color});
        asset.parts.push_back(plain[position]);
      }
    }
    library.assets.push_back(asset);
  }
  CHECK(storeAssets(library).bases.size() == 1);
  CHECK((viewOfColumns(world)->world() == world));
}

TEST_CASE("the work of deriving ids from long paths counts towards the limit") {
  World world{.entities = {{.name = std::string(10000, 'x')}}};
  world.entities.resize(1000, {.parent = entityAt(0)});
  const auto open = [&] {
    unpackWorld(packWorld(world, WorldFormat::Columns).bytes, "w", {.worldBytes = 100000});
  };
  CHECK_NOTHROW(open());
  deriveIds(world.entities);
  CHECK_THROWS_WITH(open(), ContainsSubstring("--max-world-size"));
}

TEST_CASE("a library keeps its numbers, however its parts are ordered, shared or repeated") {
  std::mt19937 random(GENERATE(range(0U, 40U)));
  World world;
  Library& library = world.library;
  for (const char* name : {"a", "a", "b", "b", "c"}) {
    addField(library, name, static_cast<float>(library.fields.size()));
  }
  const auto randomPart = [&] {
    std::vector<Ref<Field>> fields(random() % 4);
    std::ranges::generate(fields,
                          [&] { return Ref<Field>{static_cast<std::uint32_t>(1 + random() % 5)}; });
    if (random() % 8 != 0) {
      std::ranges::sort(fields);
    }
    const Ref<Part> added = addPart(library, "", fields);
    return random() % 8 != 0 ? added
                             : Ref<Part>{static_cast<std::uint32_t>(1 + random() % added.number)};
  };
  for (int i = 0; i < 60; ++i) {
    library.assets.emplace_back().parts.resize(1 + random() % 2);
    std::ranges::generate(library.assets.back().parts, randomPart);
  }
  CHECK(storeAssets(library).bases.size() < library.assets.size());
  CHECK((viewOfColumns(world)->world() == world));
}

TEST_CASE("columns that do not hold together are refused, each for its own reason") {
  const NamedConstant two{"entities:length", 1, 2};
  const NamedConstant derived{"entities.idDerived", 2, 1};
  CHECK_NOTHROW(openConstants({two, derived, {"a column of a later release", 7, 7}}));
  const auto [faulty, reason] = GENERATE(table<NamedConstant, const char*>({
      {{"entities.depth", 2, 1}, "document order"},
      {{"entities.depth", 3, 1}, "wrong length"},
      {{"entities.anchor", 2, 4}, "out of its range"},
      {{"entities.kind:which", 2, 23}, "out of its range"},
      {{"entities.kind:which", 2, 11}, "no area"},
      {{"entities.name", 2, 9}, "a text that it does not hold"},
      {{"entities.id:present", 2, 1}, "a column of bytes"},
      {{"entities.extras:length", 2, 1 << 20}, "--max-world-size"},
      {{"entities.extras:length", 2, 1U << 31}, "too long"},
      {{"library.fields:length", 1, 1}, "does not match its type"},
      {{"library.assets:length", 1, 1}, "its library does not hold"},
      {{"library.bases:length", 1, 1}, "do not match their bases"},
  }));
  CHECK_THROWS_WITH(openConstants({two, derived, faulty}), ContainsSubstring(reason));
  CHECK_THROWS_WITH(openConstants({two}), ContainsSubstring("no id"));
}
