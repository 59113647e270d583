#pragma once

// A web page as XML3D sees it: the scenes are validated, and the rest is only for selectors.

#include <vector>

#include "worldc/validator/syntax/tree.h"

namespace worldc::xml3d {

/// The outermost `<xml3d>` elements. Only local names count in a page, so all but behaviours become
/// XML3D's. Templates are dropped.
std::vector<const syntax::Element*> findScenes(syntax::Tree& tree);

/// The first element more than `maxDepth` levels into the scene, or null.
const syntax::Element* findTooDeep(const syntax::Element& scene, std::size_t maxDepth);

}  // namespace worldc::xml3d
