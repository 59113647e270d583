#include "worldc/format/file/world_file.h"

#include <capnp/message.h>

#include "worldc/compiler/tools/summary.h"
#include "worldc/format/file/columnar_scene.h"
#include "worldc/format/file/container.h"
#include "worldc/format/file/scene.h"
#include "worldc/format/support/failure.h"
#include "worldc/tests/format/random_world.h"
#include "worldc/tests/support/catch.h"

using namespace worldc;

namespace {

World worldWithTerrain(std::uint32_t side = 5) {
  const Grid grid{side, side, Array(std::vector<float>(std::size_t{side} * side, 1))};
  World world;
  world.entities = {{.name = "ground", .kind = Terrain{4, 4, 4, {}, grid, {{.weights = grid}}}}};
  return world;
}

/// A file whose checksums and hash are right for whatever it holds.
std::string sealed(WorldFormat format, std::span<const std::byte> message,
                   const std::vector<Array>& arrays) {
  std::vector sections{packSection(message, {}, 1)};
  for (const Array& array : arrays) {
    sections.push_back(packSection(array.bytes(), {}, 1));
  }
  return writeContainer(format, digestOf(message), sections).bytes;
}

EncodedScene encoded(const World& world, WorldFormat format) {
  if (format == WorldFormat::Records) {
    return encodeScene(world);
  }
  ColumnarScene scene = encodeColumns(world);
  return {scene.message.bytes, scene.arrays};
}

auto eachFormat() {
  return Catch::Generators::values({WorldFormat::Records, WorldFormat::Columns});
}

}  // namespace

TEST_CASE("any world survives writing and reading") {
  const WorldFormat format = GENERATE(eachFormat());
  const World world = test::RandomWorld(GENERATE(range(0U, 40U))).make();
  const PackedWorld packed = packWorld(world, format);
  const OpenedWorld opened = unpackWorld(packed.bytes, "w");
  CHECK(opened.world == world);
  CHECK(opened.summary.contentHash == contentHash(world, format));
  CHECK(packWorld(opened.world, format, 3).bytes == packed.bytes);
}

TEST_CASE("equal arrays are stored once, and large ones apart") {
  const WorldFormat format = GENERATE(eachFormat());
  CHECK(encoded(worldWithTerrain(), format).arrays.size() == 1);
  World world = worldWithTerrain(1100);
  world.entities.push_back(worldWithTerrain().entities.front());
  CHECK(packWorld(world, format).summary.sections.size() == 3);
}

TEST_CASE("a world that is cut short, lengthened or has any bit flipped is refused") {
  const WorldFormat format = GENERATE(eachFormat());
  const std::string whole = packWorld(worldWithTerrain(), format).bytes;
  CHECK_THROWS_AS(unpackWorld(whole + "x", "w"), Failure);
  for (std::size_t offset = 0; offset < whole.size(); ++offset) {
    CHECK_THROWS_AS(unpackWorld(whole.substr(0, offset), "w"), Failure);
    for (int bit = 0; bit < 8; ++bit) {
      std::string flipped = whole;
      flipped[offset] = static_cast<char>(flipped[offset] ^ (1 << bit));
      CHECK_THROWS_AS(unpackWorld(flipped, "w"), Failure);
    }
  }
}

TEST_CASE("damage behind the checksums is refused, or leaves a world that is safe to use") {
  const WorldFormat format = GENERATE(eachFormat());
  const EncodedScene scene = encoded(worldWithTerrain(), format);
  std::size_t refused = 0;
  for (std::size_t bit = 0; bit < scene.message.size() * 8; ++bit) {
    std::vector<std::byte> message = scene.message;
    message[bit / 8] ^= std::byte{1} << (bit % 8);
    try {
      summarize(*viewWorld(sealed(format, message, scene.arrays), "w").view);
    } catch (const Failure&) {
      ++refused;
    }
  }
  CHECK(refused > scene.message.size());
}

TEST_CASE("an array is inflated and checked only when it is used") {
  const WorldFormat format = GENERATE(eachFormat());
  const EncodedScene scene = encoded(worldWithTerrain(), format);
  const World world =
      unpackWorld(sealed(format, scene.message, {Array(std::vector<float>(25, 2))}), "w").world;
  CHECK_THROWS_WITH(heightAt(std::get<Terrain>(world.entities[0].kind), 0, 0),
                    ContainsSubstring("does not match its digest"));
}

TEST_CASE("a parent that does not come first is refused") {
  World world;
  world.entities = {{.parent = entityAt(1)}, {}};
  CHECK_THROWS_WITH(unpackWorld(packWorld(world).bytes, "w"), ContainsSubstring("document order"));
  CHECK_THROWS_WITH(packWorld(world, WorldFormat::Columns), ContainsSubstring("document order"));
}

TEST_CASE("a newer format is refused by name") {
  std::string bytes = packWorld({}).bytes;
  bytes[kWorldMagic.size()] = 9;
  CHECK_THROWS_WITH(unpackWorld(bytes, "w"), ContainsSubstring("format version 9"));
}

TEST_CASE("a world past a limit is refused with the flag that raises it") {
  const WorldFormat format = GENERATE(eachFormat());
  const std::string bytes = packWorld(worldWithTerrain(100), format).bytes;
  CHECK_THROWS_WITH(unpackWorld(bytes, "w", {.worldBytes = 9000}),
                    ContainsSubstring("--max-world-size"));
  CHECK_NOTHROW(
      unpackWorld(bytes, "w", {.worldBytes = unpackedSizeOf(worldWithTerrain(100), format)}));
  CHECK_THROWS_WITH(unpackWorld(bytes, "w", {.entities = 0}), ContainsSubstring("--max-entities"));
}

TEST_CASE("a library that does not hold together is refused") {
  const WorldFormat format = GENERATE(eachFormat());
  const Library faulty = GENERATE(
      Library{.fields = {{.name = "no frames"}}}, Library{.parts = {{.fields = {{{1}}}}}},
      Library{.assets = {{.parts = {{0}}}}}, Library{.assets = {{.children = {{.asset = {1}}}}}});
  CHECK_THROWS_WITH(unpackWorld(packWorld({.library = faulty}, format).bytes, "w"),
                    ContainsSubstring("damaged") || ContainsSubstring("cannot store"));
}

TEST_CASE("a grid that claims rows or columns but holds nothing is refused") {
  const WorldFormat format = GENERATE(eachFormat());
  World world = worldWithTerrain();
  std::get<Terrain>(world.entities.at(0).kind).layers.at(0).weights =
      GENERATE(Grid{.rows = UINT32_MAX}, Grid{.columns = UINT32_MAX});
  CHECK_THROWS_WITH(unpackWorld(packWorld(world, format).bytes, "w"), ContainsSubstring("damaged"));
}

TEST_CASE("a small world that draws a huge number of meshes is refused") {
  const WorldFormat format = GENERATE(eachFormat());
  World world{.library = {.parts = {{}}, .assets = {{.parts = {{1}}}}}};
  for (std::uint32_t number = 1; number < 70; ++number) {
    world.library.assets.push_back({.children = {{.asset = {number}}, {.asset = {number}}}});
  }
  world.entities = {{.kind = Model{{.asset = {70}}}}};
  CHECK_THROWS_WITH(unpackWorld(packWorld(world, format).bytes, "w"),
                    ContainsSubstring("--max-entities"));
}

TEST_CASE("a scene is in Cap'n Proto's canonical form, and its size is known beforehand") {
  const World world =
      GENERATE(values({World(), worldWithTerrain()}),
               map([](unsigned seed) { return test::RandomWorld(seed).make(); }, range(0U, 40U)));
  const std::vector<std::byte> message = encodeScene(world).message;
  const kj::ArrayPtr<const capnp::word> segment(
      reinterpret_cast<const capnp::word*>(message.data()), message.size() / sizeof(capnp::word));
  CHECK(capnp::SegmentArrayMessageReader(kj::arrayPtr(&segment, 1)).isCanonical());
  CHECK(measureScene(world).messageBytes == message.size());
}

TEST_CASE("a scene that threads share packs to the same bytes for any number of them") {
  const WorldFormat format = GENERATE(eachFormat());
  World world;
  for (int i = 0; i < 1000; ++i) {
    world.entities.push_back({.name = std::to_string(i) + std::string(10000 + i, 'x')});
  }
  const std::string alone = packWorld(world, format, 1).bytes;
  CHECK((packWorld(world, format, 3).bytes == alone));
  CHECK((unpackWorld(alone, "w").world == world));
}

TEST_CASE("the functions of release 0.1.0 still use format 1") {
  const World world = worldWithTerrain();
  CHECK(packWorld(world).bytes == packWorld(world, WorldFormat::Records).bytes);
  CHECK(packWorld(world).summary.formatVersion == 1);
  CHECK(contentHash(world) == contentHash(world, WorldFormat::Records));
  CHECK(unpackedSizeOf(world) == unpackedSizeOf(world, WorldFormat::Records));
}
