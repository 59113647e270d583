#pragma once

// A web page as XML3D sees it: the scenes are validated, and the rest only lends them its styles.

#include <string_view>
#include <vector>

#include "worldc/validator/syntax/tree.h"

namespace worldc::xml3d {

struct Page {
  std::vector<const syntax::Element*> scenes;  ///< The outermost `<xml3d>` elements.
  std::vector<std::string_view> styleSheets;
};

/// Only local names count in a page, so all but behaviours become XML3D's. Templates are dropped.
Page readPage(syntax::Tree& tree);

/// The first element more than `maxDepth` levels into the scene, or null.
const syntax::Element* findTooDeep(const syntax::Element& scene, std::size_t maxDepth);

}  // namespace worldc::xml3d
