#include "worldc/validator/syntax/places.h"

#include "worldc/format/support/text.h"

namespace worldc::syntax {

Place placeOfName(const Source& source, const Value& value) {
  return value.attribute() ? placeOf(source, value.element(), *value.attribute())
                           : placeOf(source, value.element());
}

Place placeOf(const Source& source, const Value& value, std::string_view part) {
  // A default comes from the schema, and is written nowhere.
  const std::optional<Span> span = source.tree.spanOf(part);
  return span ? placeWithin(source, *span) : placeOfName(source, value);
}

Place placeOf(const Source& source, const Value& value) {
  const std::string_view part = trim(value.text());
  return part.empty() ? placeOfName(source, value) : placeOf(source, value, part);
}

std::vector<Place> placesOfStrayText(const Source& source, const Element& element) {
  std::vector<Place> places;
  source.tree.forEachPart(element, [&](Span span, const Node* node) {
    const std::string_view text = trim(source.tree.textOf(span));
    if (node ? node->kind == NodeKind::Cdata : !text.empty()) {
      places.push_back(placeWithin(source, text));
    }
  });
  return places;
}

}  // namespace worldc::syntax
