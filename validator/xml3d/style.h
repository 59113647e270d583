#pragma once

#include <optional>

#include "worldc/format/model/geometry.h"
#include "worldc/validator/css/cascade.h"
#include "worldc/validator/xml3d/css_transform.h"
#include "worldc/validator/xml3d/element_reader.h"

namespace worldc::xml3d {

struct CssTransform {
  Matrix matrix;
  Token text;
};

/// What CSS says of an element, as far as it bears on a scene.
struct Style {
  std::optional<CssTransform> transform;
  std::optional<Token> material;  ///< The URL of `material: url(...)`.
  std::optional<Token> shader;    ///< The same in 4.x.
  bool hidden = false;
};

/// Who reads the transforms of an element's `style`, and who those of the style sheets.
struct CssReaders {
  CssReader own;
  CssReader sheets;
};

/// Claims the element's `style` if the result holds all that it says.
Style readStyle(const ElementReader& reader, const css::Cascade& cascade, CssReaders readers);

}  // namespace worldc::xml3d
