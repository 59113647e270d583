#include "worldc/validator/syntax/parse.h"

#include <fmt/core.h>

#include "worldc/validator/syntax/html/parser.h"
#include "worldc/validator/syntax/places.h"
#include "worldc/validator/syntax/xml/parser.h"

namespace worldc::syntax {

void parse(Source& source, const ParseOptions& options) {
  source.tree = (options.markup == Markup::Html ? html::parse : xml::parse)(source.text, options);
}

std::optional<Finding> findPassedLimit(const Source& source, const Limits& limits) {
  if (source.tree.form < Form::TooDeep) {
    return std::nullopt;
  }
  const Place place = placeOf(source, source.tree.elements.back());
  return source.tree.form == Form::TooDeep
             ? nestedTooDeeply(place, limits)
             : Finding{Code::LimitExceeded, place, "the tag is larger than the limit of 4 GiB"};
}

Finding nestedTooDeeply(const Place& place, const Limits& limits) {
  return {Code::LimitExceeded, place,
          fmt::format("the nesting is deeper than the limit of {} levels", limits.depth),
          "raise it with --max-depth"};
}

}  // namespace worldc::syntax
