#pragma once

#include "worldc/validator/xml3d/node.h"

namespace worldc::xml3d {

/// Adds a fault, with its repair if it has one, for all of the node's markup that XML3D 5 renamed
/// or dropped. The node is in a document that is read as XML3D 5.
void noteVersion4Markup(Node& node);

}  // namespace worldc::xml3d
