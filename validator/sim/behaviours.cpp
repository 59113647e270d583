#include "worldc/validator/sim/behaviours.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "worldc/format/behaviours/rules.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/schema/wording.h"
#include "worldc/validator/syntax/places.h"

namespace worldc::sim {
namespace {

class BehaviourReader {
 public:
  BehaviourReader(const Source& source, const syntax::Element& element, Findings& findings)
      : source_(source), element_(element), findings_(findings) {}

  void read(AuthoredBehaviour& authored) {
    if (const std::string_view text = trim(element_.text); !text.empty()) {
      report(
          {fmt::format("{} cannot contain text, but has {}", schema::tagOf(element_), quote(text)),
           "a behaviour's parameters are attributes"},
          syntax::placeOf(source_, syntax::Value(element_)));
    }
    for (const behaviour::Attribute& attribute : behaviour::attributesOf(authored.behaviour)) {
      readAttribute(attribute, authored);
    }
    for (behaviour::ParameterFault& fault : behaviour::parameterFaults(authored.behaviour)) {
      reportUnlessFollowOn(std::move(fault), authored.behaviour);
    }
  }

 private:
  void readAttribute(const behaviour::Attribute& attribute, AuthoredBehaviour& authored) {
    const std::optional<syntax::Value> value = syntax::attributeValue(element_, attribute.name);
    if (!value) {
      if (attribute.required) {
        unread_.emplace_back(attribute.name);
      }
    } else if (attribute.reference) {
      authored.references.push_back(
          {attribute.name, std::string(value->text()), syntax::placeOf(source_, *value)});
    } else if (auto complaint =
                   behaviour::setAttribute(authored.behaviour, attribute.name, value->text())) {
      report(std::move(*complaint), syntax::placeOf(source_, *value));
      unread_.emplace_back(attribute.name);
    }
  }

  void reportUnlessFollowOn(behaviour::ParameterFault fault, const Behaviour& read) {
    if (std::ranges::count(unread_, fault.attribute) + std::ranges::count(unread_, fault.rival) >
        0) {
      return;
    }
    const std::optional<syntax::Value> value = syntax::attributeValue(element_, fault.attribute);
    const std::optional<syntax::Value> rival = syntax::attributeValue(element_, fault.rival);
    if (!fault.rival.empty() && !(value && rival)) {
      const auto isMisspelt = [&](const syntax::Attribute& written) {
        return !behaviour::findAttribute(read, written.name());
      };
      if (std::ranges::any_of(element_.attributes(), isMisspelt)) {
        return;
      }
      fault.complaint.help = fmt::format("that is the default value of {}; set both attributes",
                                         value ? fault.rival : fault.attribute);
    }
    report(std::move(fault.complaint), syntax::placeOf(source_, value ? *value : *rival));
  }

  void report(behaviour::Complaint complaint, const Place& place) {
    findings_.report(
        {Code::BadBehaviour, place, std::move(complaint.message), std::move(complaint.help)});
  }

  const Source& source_;
  const syntax::Element& element_;
  Findings& findings_;
  std::vector<std::string_view> unread_;  ///< Attributes whose fault is already reported.
};

}  // namespace

void readBehaviours(const Source& source, const syntax::Element& entity, EntityIndex owner,
                    const ReadContext& context, std::vector<AuthoredBehaviour>& behaviours) {
  for (const syntax::Element& element : entity.children()) {
    if (element.space() != syntax::Namespace::Sim) {
      continue;
    }
    if (std::optional<Behaviour> defaults = behaviour::behaviourOfElement(element.name())) {
      behaviours.push_back({owner, std::move(*defaults), syntax::placeOf(source, element)});
      BehaviourReader(source, element, context.findings).read(behaviours.back());
    }
  }
}

}  // namespace worldc::sim
