#pragma once

// Where the parts of a source's tree are written.

#include <string_view>
#include <vector>

#include "worldc/validator/source.h"

namespace worldc::syntax {

/// The name in the element's start tag.
inline Place placeOf(const Source& source, const Element& element) {
  return {&source, element.offset + 1, element.qname->written.size()};
}

/// The attribute's name.
inline Place placeOf(const Source& source, const Element& element, const Attribute& attribute) {
  return {&source, element.offset + attribute.offsetInTag, attribute.qname->written.size()};
}

/// All of the element, from its start tag through its end tag.
inline Place extentOf(const Source& source, const Element& element) {
  return {&source, element.offset, element.end - element.offset};
}

/// The name of the attribute or the element that holds the value.
Place placeOfName(const Source& source, const Value& value);

/// `part`, which lies within `value.text()`, as it was written.
Place placeOf(const Source& source, const Value& value, std::string_view part);

/// The value without the white space around it, or its name if it is blank.
Place placeOf(const Source& source, const Value& value);

/// Each stretch of text directly in the element, other than white space.
std::vector<Place> placesOfStrayText(const Source& source, const Element& element);

}  // namespace worldc::syntax
