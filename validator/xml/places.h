#pragma once

// Where a node stands in its source. A tree keeps only the offset of each element; the rest is
// found again in the text, when there is something to report.

#include <span>
#include <string_view>
#include <vector>

#include "worldc/validator/source.h"
#include "worldc/validator/xml/markup.h"
#include "worldc/validator/xml/tree.h"

namespace worldc::xml {

/// The name in the element's start tag.
Place placeOf(const Source& source, const Element& element);

Markup startTagOf(const Source& source, const Element& element);

/// All of the element, from its start tag through its end tag.
Place extentOf(const Source& source, const Element& element);

/// The element's prefix as its author wrote it, with the colon; empty if it has none.
std::string_view prefixOf(const Source& source, const Element& element);

/// The attribute's name.
Place placeOf(const Source& source, const Element& element, const Attribute& attribute);

/// `part`, which lies within `value.text()`, as it was written.
Place placeOf(const Source& source, const Value& value, std::string_view part);

/// Like `placeOf`, for parts that are in order, in one pass over the value.
std::vector<Place> placesOf(const Source& source, const Value& value,
                            std::span<const std::string_view> parts);

/// The value without the white space around it, or its name if it is blank.
Place placeOf(const Source& source, const Value& value);

/// Each stretch of text directly in the element, other than white space.
std::vector<Place> placesOfStrayText(const Source& source, const Element& element);

}  // namespace worldc::xml
