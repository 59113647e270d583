#pragma once

#include "worldc/validator/syntax/node_set.h"
#include "worldc/validator/xml3d/node.h"
#include "worldc/validator/xml3d/style.h"

namespace worldc::xml3d {

/// Fills in a node whose document, element and tag are set. It touches no other node, so threads
/// may each read their own.
void readNode(Node& node, const StyleSheet& sheet, syntax::NodeSet& claimed);

}  // namespace worldc::xml3d
