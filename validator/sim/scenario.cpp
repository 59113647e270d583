#include "worldc/validator/sim/scenario.h"

#include <utility>

#include <fmt/core.h>

#include "worldc/validator/schema/validator.h"
#include "worldc/validator/schema/wording.h"
#include "worldc/validator/syntax/encoding.h"
#include "worldc/validator/syntax/parse.h"
#include "worldc/validator/syntax/places.h"
#include "worldc/validator/syntax/xml/prolog.h"

namespace worldc::sim {
namespace {

/// `scenario`, `attach` and a behaviour.
constexpr std::size_t kScenarioLevels = 3;

Finding notAScenario(const Place& place) {
  return {Code::UnknownFormat, place, "the file is not a scenario",
          fmt::format("a scenario starts with <scenario xmlns=\"{}\">", syntax::kSimNamespace)};
}

bool parseScenario(Source& source, const ReadOptions& options, Faults& faults) {
  if (!syntax::decode(source, faults)) {
    return false;
  }
  const schema::Dialect dialect{schema::Grammar::named("sim.xsd"),
                                {.maxDepth = options.limits.depth + kScenarioLevels}};
  syntax::parse(source, dialect.parsing);
  if (!xml::findRootName(source.text)) {
    faults.push_back(notAScenario({&source}));
    return false;
  }
  const auto validation = schema::validateDocument(source, dialect, options, faults);
  if (!validation) {
    return false;
  }
  if (const syntax::Element& root = source.tree.root();
      root.name() != "scenario" || root.space() != syntax::Namespace::Sim) {
    faults.push_back(notAScenario(syntax::placeOf(source, root)));
    return false;
  }
  for (const schema::Violation& violation : validation->violations) {
    // A scenario has no extras, so whatever the schema refuses would be lost.
    faults.push_back(schema::describeViolation(source, violation));
    faults.back().code = Code::BadBehaviour;
  }
  return true;
}

}  // namespace

std::vector<Attachment> readScenario(Source& source, const ReadContext& context) {
  Faults faults;
  const bool readable = parseScenario(source, context, faults);
  context.findings.reportAll(std::move(faults));
  if (!readable) {
    return {};
  }
  std::vector<Attachment> attachments;
  for (const syntax::Element& element : source.tree.root().children()) {
    const std::optional<syntax::Value> to = syntax::attributeValue(element, "to");
    if (element.name() == "attach" && to) {
      attachments.push_back({.to = {"to", std::string(to->text()), syntax::placeOf(source, *to)}});
      readBehaviours(source, element, EntityIndex::None, context, attachments.back().behaviours);
    }
  }
  return attachments;
}

}  // namespace worldc::sim
