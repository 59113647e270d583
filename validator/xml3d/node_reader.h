#pragma once

#include "worldc/validator/css/cascade.h"
#include "worldc/validator/syntax/node_set.h"
#include "worldc/validator/xml3d/node.h"

namespace worldc::xml3d {

/// Fills in a node whose document, element and tag are set. It touches no other node, so threads
/// may each read their own.
void readNode(Node& node, const css::Cascade& cascade, syntax::NodeSet& claimed);

}  // namespace worldc::xml3d
