#include "worldc/validator/sim/scenario.h"

#include <utility>

#include <fmt/core.h>

#include "worldc/validator/xml/decode.h"
#include "worldc/validator/xml/markup.h"
#include "worldc/validator/xml/parse.h"
#include "worldc/validator/xml/places.h"
#include "worldc/validator/xml/wording.h"

namespace worldc::sim {
namespace {

/// `scenario`, `attach` and a behaviour.
constexpr std::size_t kScenarioLevels = 3;

void reportNoScenario(const Place& place, Findings& findings) {
  findings.report(
      {Code::UnknownFormat, place, "the file is not a scenario",
       fmt::format("a scenario starts with <scenario xmlns=\"{}\">", xml::kSimNamespace)});
}

std::optional<xml::Tree> parseScenario(Source& source, const ReadContext& context) {
  if (!xml::decode(source, context.findings)) {
    return std::nullopt;
  }
  if (!xml::findRootTag(source.text)) {
    reportNoScenario({&source}, context.findings);
    return std::nullopt;
  }
  const xml::Grammar& grammar = xml::Grammar::named("sim.xsd");
  std::optional<xml::Tree> tree =
      xml::parse(source, {.grammar = grammar, .fixedLevels = kScenarioLevels}, context);
  if (!tree) {
    return std::nullopt;
  }
  if (tree->root().name != "scenario" || tree->root().space != xml::Namespace::Sim) {
    reportNoScenario(xml::placeOf(source, tree->root()), context.findings);
    return std::nullopt;
  }
  for (const xml::Violation& violation : xml::findViolations(*tree, grammar)) {
    // A scenario has no extras, so whatever the schema refuses would be lost.
    Finding finding = xml::describeViolation(*tree, violation);
    finding.code = Code::BadBehaviour;
    context.findings.report(std::move(finding));
  }
  return tree;
}

}  // namespace

std::vector<Attachment> readScenario(Source& source, const ReadContext& context) {
  const std::optional<xml::Tree> tree = parseScenario(source, context);
  if (!tree) {
    return {};
  }
  std::vector<Attachment> attachments;
  for (const xml::Element& element : tree->root().children()) {
    const std::optional<xml::Value> to = xml::attributeValue(element, "to");
    if (element.name == "attach" && to) {
      attachments.push_back({.to = {"to", std::string(to->text()), xml::placeOf(source, *to)}});
      readBehaviours(source, element, EntityIndex::None, context, attachments.back().behaviours);
    }
  }
  return attachments;
}

}  // namespace worldc::sim
