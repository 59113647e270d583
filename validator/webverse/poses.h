#pragma once

// Comparing and printing the parts of a pose.

#include <string>

#include "worldc/format/model/geometry.h"

namespace worldc::webverse {

bool isNear(Vec3 a, Vec3 b);
bool isNear(Quat a, Quat b);

/// Without the noise that composing transforms leaves.
std::string shown(Vec3 v);
std::string shown(Quat q);

}  // namespace worldc::webverse
