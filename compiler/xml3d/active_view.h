#pragma once

#include "worldc/compiler/xml3d/session.h"

namespace worldc::xml3d {

/// The view that a scene names, or else its first. Null if it has none.
const Node* activeViewOf(const Node& scene, Session& session);

}  // namespace worldc::xml3d
