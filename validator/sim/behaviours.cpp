#include "worldc/validator/sim/behaviours.h"

#include <fmt/core.h>

#include "worldc/format/support/numbers.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/xml/places.h"

namespace worldc::sim {

void readBehaviours(const Source& source, const xml::Element& entity, EntityIndex owner,
                    const ReadContext& context, std::vector<AuthoredBehaviour>& behaviours) {
  for (const xml::Element& element : entity.children()) {
    if (element.space != xml::Namespace::Sim || element.name != behaviour::Falling::kName) {
      continue;
    }
    const auto read = [&](std::string_view name, double& target) {
      const auto value = xml::attributeValue(element, name);
      if (const auto number = value ? parseNumber<double>(value->text()) : target) {
        target = *number;
      } else {
        context.findings.report({Code::BadNumber, xml::placeOf(source, *value),
                                 fmt::format("{} is not a number", quote(value->text()))});
      }
    };
    behaviour::Falling falling;
    read("speed", falling.speed);
    read("acceleration", falling.acceleration);
    falling.floor.terrain = trim(element.attributeText("floor")) == "terrain";
    if (!falling.floor.terrain) {
      read("floor", falling.floor.height);
    }
    behaviours.push_back({owner, falling, xml::placeOf(source, element)});
  }
}

}  // namespace worldc::sim
