#include "worldc/compiler/tools/preview/preview.h"

#include "worldc/compiler/tools/export/world_scene.h"
#include "worldc/tests/support/catch.h"

using namespace worldc;

namespace {

Entity cubeAt(Vec3 position, std::uint32_t color) {
  return {.transform = Pose{position}, .kind = Primitive{Shape::Cube, Color{color}}};
}

/// The middle of the pixels in which one channel far outweighs the others.
std::optional<Vec2> whereIs(const Picture& picture, std::size_t channel) {
  Vec3 sum;
  for (std::size_t y = 0; y < picture.height; ++y) {
    for (std::size_t x = 0; x < picture.width; ++x) {
      const Pixel pixel = picture.at(x, y);
      if (pixel[channel] > pixel[(channel + 1) % 3] + pixel[(channel + 2) % 3] + 40) {
        sum = sum + Vec3{static_cast<double>(x), static_cast<double>(y), 1};
      }
    }
  }
  return sum.z > 0 ? std::optional(Vec2{sum.x / sum.z, sum.y / sum.z}) : std::nullopt;
}

}  // namespace

TEST_CASE("from above, +X is to the right, forward is up, and what is higher hides what is lower") {
  const World world{.handedness = Handedness::Right,
                    .entities = {cubeAt({3, 0, -3}, 0xff0000ff), cubeAt({0, 5, 0}, 0x00ff00ff),
                                 cubeAt({0, 0, 0}, 0x0000ffff)}};
  const Picture picture =
      drawPreview(sceneOfWorld(world, authoredPoses(world)).scene, {}, {.size = {48, 48}}).picture;
  CHECK(whereIs(picture, 0).value().x > whereIs(picture, 1).value().x + 10);
  CHECK(whereIs(picture, 0).value().y < whereIs(picture, 1).value().y - 10);
  CHECK_FALSE(whereIs(picture, 2));
  CHECK(decodePicture(encodePng(picture)).pixels == picture.pixels);
}

TEST_CASE("a texture repeats, mirrors or keeps its last colour beyond its edge") {
  const auto redBefore = [](SamplerWrap wrap) -> std::optional<bool> {
    Picture redThenGreen(2, 1, {255, 0, 0, 255});
    redThenGreen.at(1, 0) = {0, 255, 0, 255};
    const std::string png = encodePng(redThenGreen);
    const RenderScene scene{
        .nodes = {{.content = SurfaceInstance()}},
        .surfaces = {{.positions = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}},
                      .texcoords = {{1, 0}, {1, 0}, {2, 0}},
                      .indices = {0, 1, 2}}},
        .materials = {
            {.colorTexture = {Array::copyOf(Scalar::Byte, std::as_bytes(std::span(png))), wrap}}}};
    const Picture picture = drawPreview(scene, {}, {.size = {48, 48}}).picture;
    const std::optional<Vec2> red = whereIs(picture, 0);
    return red ? std::optional(red->x < whereIs(picture, 1).value().x) : std::nullopt;
  };
  CHECK(redBefore(SamplerWrap::Repeat).value());
  CHECK_FALSE(redBefore(SamplerWrap::Mirror).value());
  CHECK_FALSE(redBefore(SamplerWrap::Clamp).has_value());
}

TEST_CASE("a vast floor does not shrink what stands on it to a speck") {
  World world{.entities = {cubeAt({-2, 0, 0}, 0xff0000ff), cubeAt({2, 0, 0}, 0x00ff00ff),
                           cubeAt({0, 0, 0}, 0x0000ffff)}};
  world.entities.push_back({.transform = Pose{.position = {0, -1, 0}, .scale = {500, 1, 500}},
                            .kind = Primitive{Shape::Plane}});
  const Picture picture =
      drawPreview(sceneOfWorld(world, authoredPoses(world)).scene, {}, {.size = {48, 48}}).picture;
  CHECK(whereIs(picture, 0).value().x > whereIs(picture, 1).value().x + 24);
}
