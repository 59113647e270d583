#include "worldc/validator/xml3d/structure.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/format/support/text.h"
#include "worldc/validator/xml/markup.h"
#include "worldc/validator/xml/places.h"
#include "worldc/validator/xml/wording.h"
#include "worldc/validator/xml3d/dialect.h"

namespace worldc::xml3d {
namespace {

using xml::Violation;
using xml::ViolationKind;

/// Attributes that any element of a page may have, and those of other vocabularies.
bool isHostAttribute(const Violation& violation, const Finding& finding) {
  constexpr auto kGlobal = words("title", "lang", "hidden", "tabindex", "is", "slot", "role");
  const std::string_view name = violation.attribute->name;

  return name.starts_with("on") || name.starts_with("data-") || name.starts_with("aria-") ||
         finding.place.text().find(':') != std::string_view::npos ||
         std::ranges::count(kGlobal, name) != 0;
}

/// Whether the child has content of its own that nothing can reach where it stands.
bool isLost(const Node& child, const Node& owner) {
  if (isSceneNode(child.tag)) {
    return !passesSceneOn(owner.tag);
  }
  const bool entry = child.tag == Tag::AssetData || child.tag == Tag::AssetMesh;
  const bool data = child.tag == Tag::Value || (child.tag == Tag::Data && child.id.empty());
  return (entry && owner.declaration) || (data && owner.tag == Tag::Value);
}

bool isSelfClosedInHtml(const Document& document, const Node& node) {
  return document.host == Host::Html &&
         xml::findMarkup(std::string_view(document.source->text).substr(node.element->offset))
                 ->kind == xml::MarkupKind::EmptyTag;
}

std::string helpWithSelfClosed(const Node& node) {
  return fmt::format("in HTML, '/>' closes nothing: write <{0} ...></{0}>", node.place().text());
}

std::string helpWithSwallowed(const Document& document, const Node& owner) {
  return isSelfClosedInHtml(document, owner)
             ? helpWithSelfClosed(owner)
             : fmt::format("move it out, or close <{}> before it", owner.element->name);
}

Finding gradeChild(const Document& document, const Violation& violation, Finding finding) {
  const Node& owner = document.nodeOf(*violation.owner);
  const Node& child = document.nodeOf(*violation.child);
  if (child.tag == Tag::Custom || child.tag == Tag::Other) {
    const bool grouping = passesSceneOn(owner.tag) && child.element->descendantCount > 0;
    finding.code = Code::CustomElement;
    finding.message = fmt::format("<{}> is not an element of XML3D, and {}", child.element->name,
                                  grouping ? "acts as a group" : "has no effect");
    finding.help = didYouMean(child.element->name, violation.expected);
    return finding;
  }
  const bool lost = isLost(child, owner);
  finding.code = lost ? Code::SwallowedElement : Code::CustomElement;
  finding.message =
      fmt::format("<{}> {} <{}>", child.element->name,
                  lost ? "is lost inside" : "does not belong in", owner.element->name);
  finding.help = helpWithSwallowed(document, owner);
  finding.related = {{owner.place(), "opened here"}};
  return finding;
}

std::optional<Finding> grade(const Document& document, const Violation& violation) {
  Finding finding = xml::describeViolation(document.tree, violation);
  if (finding.code == Code::BadBehaviour) {
    if (const Node& owner = document.nodeOf(*violation.owner);
        violation.child && isSelfClosedInHtml(document, owner)) {
      finding.help = helpWithSelfClosed(owner);
    } else if (violation.child && violation.expected.empty()) {
      finding.help = "a behaviour stands in a <group>, a <mesh> or a <model>";
    }
    return finding;
  }
  switch (violation.kind) {
    case ViolationKind::UnknownElement: return gradeChild(document, violation, std::move(finding));
    case ViolationKind::UnknownAttribute:
      finding.code = Code::CustomAttribute;
      finding.help = didYouMean(violation.attribute->name, violation.expected);
      return isHostAttribute(violation, finding) ? std::nullopt : std::optional(finding);
    case ViolationKind::StrayText:
      finding.code = Code::IgnoredValue;
      return xml::placesOfStrayText(*document.source, *violation.owner).empty()
                 ? std::nullopt
                 : std::optional(finding);
    default: return finding;
  }
}

}  // namespace

void noteStructure(Document& document) {
  const xml::Grammar& grammar = dialectWith({}).grammar;
  for (const Violation& violation :
       xml::findViolations(document.tree, grammar, xml::UnknownChildren::Descend)) {
    if (std::optional<Finding> finding = grade(document, violation)) {
      document.nodes[document.indexOf(*violation.owner)].faults.push_back(std::move(*finding));
    }
  }
  for (Node& node : std::span(document.nodes).subspan(1)) {
    if (node.element->descendantCount > 0 && node.faults.empty() &&
        isSelfClosedInHtml(document, node)) {
      node.faults.push_back(
          {Code::SelfClosedTag, node.place(),
           fmt::format("<{}> stays open, and holds what follows it", node.element->name),
           helpWithSelfClosed(node)});
    }
  }
}

}  // namespace worldc::xml3d
