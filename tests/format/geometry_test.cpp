#include "worldc/format/model/geometry.h"

#include "worldc/tests/support/catch.h"

using namespace worldc;

TEST_CASE("a pose scales, then turns, then moves") {
  const Pose pose{{10, 0, 0}, normalized({0, 1, 0, 1}), {2, 1, 1}};
  CHECK(length(transformPoint(matrixOf(pose), {1, 0, 0}) - Vec3{10, 0, -2}) < 1e-12);
}

TEST_CASE("a matrix gives back a pose that acts the same") {
  const Quat turn =
      GENERATE(Quat{}, Quat{1, 0, 0, 0}, Quat{0, 1, 0, 0}, Quat{0, 0, 1, 0}, Quat{1, 2, 3, 4});
  const Vec3 scale = GENERATE(Vec3{1, 2, 3}, Vec3{1, -2, 3}, Vec3{0, 2, 3});
  const Matrix matrix = matrixOf({{4, 5, 6}, normalized(turn), scale});
  const Vec3 point{0.3, -0.7, 1.1};
  CHECK(length(transformPoint(matrixOf(poseOf(matrix)), point) - transformPoint(matrix, point)) <
        1e-12);
}

TEST_CASE("normalising copes with zero and with huge numbers, and settles") {
  CHECK(normalized({0, 0, 0, 0}) == Quat{});
  CHECK(normalized({0, 1e300, 0, 0}) == Quat{0, 1, 0, 0});
  const Quat once = normalized({1, 1, 0, 1});
  CHECK(normalized(once) == once);
}
