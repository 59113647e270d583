#include "worldc/validator/webverse/poses.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace worldc::webverse {
namespace {

bool agree(double a, double b) {
  return std::abs(a - b) <= 1e-4 + 1e-7 * std::max(std::abs(a), std::abs(b));
}

double rounded(double value) { return std::round(value * 1e6) / 1e6 + 0.0; }

}  // namespace

bool isNear(Vec3 a, Vec3 b) { return agree(a.x, b.x) && agree(a.y, b.y) && agree(a.z, b.z); }

bool isNear(Quat a, Quat b) {
  return isNear(rotate(a, {1, 0, 0}), rotate(b, {1, 0, 0})) &&
         isNear(rotate(a, {0, 1, 0}), rotate(b, {0, 1, 0}));
}

std::string shown(Vec3 v) {
  return fmt::format("({:.7g}, {:.7g}, {:.7g})", rounded(v.x), rounded(v.y), rounded(v.z));
}

std::string shown(Quat q) {
  return fmt::format("({:.4g}, {:.4g}, {:.4g}, {:.4g})", rounded(q.x), rounded(q.y), rounded(q.z),
                     rounded(q.w));
}

}  // namespace worldc::webverse
