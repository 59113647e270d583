#pragma once

#include <optional>
#include <string_view>

#include "worldc/format/model/library.h"
#include "worldc/validator/xml3d/token.h"

namespace worldc::xml3d {

/// One frame of one field, as an element, a JSON file or an operator gives it.
struct Values {
  std::string_view name;
  FieldType type = FieldType::Float;
  Frame frame;
  Place place;
  bool parameter = false;  ///< Of a dataflow.
  bool damaged = false;    ///< Numbers were dropped from it, which has been reported.
  /// The numbers as they were written, if they were; or a texture's URL, yet to be resolved.
  std::optional<Token> text;

  bool namesImage() const { return type == FieldType::Texture && text; }
  std::size_t tuples() const { return frame.values.size() / widthOf(type); }
  bool empty() const { return frame.values.empty() && frame.strings.empty() && !namesImage(); }
};

/// The finding for numbers that do not fill their last tuple, if they do not.
std::optional<Finding> partialTupleIn(const Values& values);

}  // namespace worldc::xml3d
