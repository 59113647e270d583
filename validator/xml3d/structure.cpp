#include "worldc/validator/xml3d/structure.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/format/support/text.h"
#include "worldc/validator/schema/wording.h"
#include "worldc/validator/syntax/places.h"

namespace worldc::xml3d {
namespace {

using schema::Violation;
using schema::ViolationKind;

/// Attributes that any element of a page may have, and those of other vocabularies.
bool isHostAttribute(const syntax::Attribute& attribute) {
  constexpr auto kGlobal = words("title", "lang", "hidden", "tabindex", "is", "slot", "role");
  const std::string_view name = attribute.name();

  return name.starts_with("on") || name.starts_with("data-") || name.starts_with("aria-") ||
         !attribute.qname->prefix().empty() || std::ranges::count(kGlobal, name) != 0;
}

bool leadsToScene(const Node& node) {
  return std::ranges::any_of(node.subtree(), isSceneNode, &Node::tag);
}

/// The innermost element around `node` that the scene reaches, whatever refers to what.
const Node& innermostDrawn(const Node& node) {
  const Node* drawn = &node;
  for (const Node* inner = &node; inner->tag != Tag::Scene && inner->element->parent();) {
    const Node& outer = node.document->nodeOf(*inner->element->parent());
    drawn = passesSceneOn(inner->tag) ? drawn : &outer;
    inner = &outer;
  }
  return *drawn;
}

/// Whether the child has content of its own that nothing can reach where it stands.
bool isLost(const Node& child, const Node& owner) {
  if (!passesSceneOn(owner.tag) && leadsToScene(child)) {
    return true;
  }
  const bool entry = child.tag == Tag::AssetData || child.tag == Tag::AssetMesh;
  const bool data = child.tag == Tag::Value || (child.tag == Tag::Data && child.id.empty());
  return (entry && owner.declaration) || (data && owner.tag == Tag::Value);
}

bool isSelfClosedInHtml(const Document& document, const Node& node) {
  return document.markup == syntax::Markup::Html && node.element->selfClosing;
}

std::string helpWithSelfClosed(const Node& node) {
  return fmt::format("in HTML, '/>' does not close an element: write <{0} ...></{0}>",
                     node.place().text());
}

std::string helpWithSwallowed(const Document& document, const Node& owner) {
  return isSelfClosedInHtml(document, owner)
             ? helpWithSelfClosed(owner)
             : fmt::format("move it out, or close <{}> before it", owner.element->name());
}

/// `name` is in the start tag of an element that does not pass on the scene within it.
Finding swallowedBy(const Place& name, bool isSelfClosed) {
  return {Code::SwallowedElement, name,
          fmt::format("a part of the scene is ignored inside <{}>", name.text()),
          isSelfClosed
              ? fmt::format("in HTML, '/>' does not close an element: write <{0} ...></{0}>",
                            name.text())
              : "move it out"};
}

bool mentionsSceneNode(std::string_view markup) {
  const std::string lower = lowerCase(markup);
  return std::ranges::any_of(
      words("<group", "<mesh", "<model", "<light", "<view"),
      [&](std::string_view tag) { return lower.find(tag) != std::string::npos; });
}

/// After `<script/>`, `<template/>` and their like, HTML reads no more elements.
void noteSwallowedMarkup(const Node& scene, Faults& faults) {
  const Source& source = *scene.document->source;
  for (const Node& node : scene.subtree()) {
    const syntax::Element& element = *node.element;
    if (element.selfClosing && element.descendantCount == 0 && mentionsSceneNode(element.text)) {
      faults.push_back(swallowedBy(node.place(), true));
    }
  }
  constexpr std::string_view kTemplate = "<template";
  for (const syntax::Node& node : source.tree.nodesFrom(scene.element->offset)) {
    if (node.span.offset >= scene.element->end) {
      break;
    }
    const std::string_view markup = source.tree.textOf(node.span);
    if (equalIgnoringCase(markup.substr(0, kTemplate.size()), kTemplate) &&
        markup.substr(0, markup.find('>')).ends_with('/') && mentionsSceneNode(markup)) {
      faults.push_back(swallowedBy({&source, node.span.offset + 1, kTemplate.size() - 1}, true));
    }
  }
}

Finding gradeChild(const Document& document, const Violation& violation, Finding finding) {
  const Node& owner = document.nodeOf(*violation.owner);
  const Node& child = document.nodeOf(*violation.child);
  const bool lost = isLost(child, owner);
  if (child.element->is("proto")) {
    finding.code = Code::CustomElement;
    finding.message = "<proto> is from early versions of XML3D 4, and is not evaluated";
    finding.help = "write a <dataflow>, and call it with compute=\"dataflow['#id']\"";
    return finding;
  }
  if (child.tag == Tag::Other && passesSceneOn(owner.tag) && leadsToScene(child)) {
    return swallowedBy(child.place(), isSelfClosedInHtml(document, child));
  }
  if (!lost && (child.tag == Tag::Custom || child.tag == Tag::Other)) {
    const bool grouping = passesSceneOn(owner.tag) && child.element->descendantCount > 0;
    finding.code = Code::CustomElement;
    finding.message = fmt::format("<{}> is not an element of XML3D, and {}", child.element->name(),
                                  grouping ? "acts as a group" : "has no effect");
    finding.help = didYouMean(child.element->name(), violation.expected);
    return finding;
  }
  finding.code = lost ? Code::SwallowedElement : Code::CustomElement;
  finding.message =
      fmt::format("<{}> {} <{}>", child.element->name(),
                  lost ? "is ignored inside" : "does not belong in", owner.element->name());
  finding.help = helpWithSwallowed(document, owner);
  finding.related = {{owner.place(), "opened here"}};
  return finding;
}

std::optional<Finding> grade(const Document& document, const Violation& violation) {
  if (violation.kind == ViolationKind::UnknownAttribute &&
      violation.owner->space() != syntax::Namespace::Sim && isHostAttribute(*violation.attribute)) {
    return std::nullopt;
  }
  if (violation.child && violation.child->is("style") && document.markup != syntax::Markup::Xml) {
    return std::nullopt;  // It applies wherever it is in a page.
  }
  Finding finding = schema::describeViolation(*document.source, violation);
  if (finding.code == Code::BadBehaviour) {
    if (const Node& owner = document.nodeOf(*violation.owner);
        violation.child && isSelfClosedInHtml(document, owner)) {
      finding.help = helpWithSelfClosed(owner);
    } else if (violation.child && violation.expected.empty()) {
      finding.help = "a behaviour belongs in a <group>, a <mesh> or a <model>";
    }
    return finding;
  }
  switch (violation.kind) {
    case ViolationKind::UnknownElement: return gradeChild(document, violation, std::move(finding));
    case ViolationKind::UnknownAttribute:
      finding.code = Code::CustomAttribute;
      finding.help = violation.attribute->name() == "proto"
                         ? "<dataflow> has replaced prototypes, so this data is left unresolved"
                         : didYouMean(violation.attribute->name(), violation.expected);
      return finding;
    case ViolationKind::StrayText:
      finding.code = Code::IgnoredValue;
      return syntax::placesOfStrayText(*document.source, *violation.owner).empty()
                 ? std::nullopt
                 : std::optional(finding);
    default: return finding;
  }
}

/// In `<p><xml3d><div>`, the last tag closes the paragraph and the scene with it.
std::optional<Finding> findEarlyEnd(const Source& source, const syntax::Element& scene) {
  if (scene.endTagSize > 0) {
    return std::nullopt;
  }
  for (const syntax::Node& node : source.tree.nodesFrom(scene.end)) {
    const std::string_view markup = source.tree.textOf(node.span);
    if (node.kind == syntax::NodeKind::Ignored && equalIgnoringCase(markup, "</xml3d>")) {
      const std::size_t tagEnd = source.text.find_first_of(" \t\r\n>", scene.end);
      return Finding{Code::IgnoredValue,
                     {&source, scene.end, tagEnd - scene.end},
                     "in HTML this tag closes the scene, so what follows it is not drawn",
                     "close or remove the element around <xml3d> that this tag ends",
                     {{{&source, node.span.offset, node.span.length}, "this end tag is ignored"}}};
    }
  }
  return std::nullopt;
}

}  // namespace

void noteStructure(Document& document, std::span<const Violation> violations) {
  std::vector<bool> hasFault(document.nodes.size());
  for (const Violation& violation : violations) {
    if (std::optional<Finding> finding = grade(document, violation)) {
      // A part of the scene is lost whether or not anything uses what has swallowed it.
      const Node& owner = document.nodeOf(*violation.owner);
      const bool losesScene = finding->code == Code::SwallowedElement &&
                              leadsToScene(document.nodeOf(*violation.child));
      const Node& holder = losesScene ? innermostDrawn(owner) : owner;
      document.nodes[document.indexOf(holder)].faults.push_back(std::move(*finding));
      hasFault[document.indexOf(owner)] = true;
    }
  }
  if (document.markup != syntax::Markup::Html) {
    return;
  }
  for (const Node* scene : document.scenes) {
    noteSwallowedMarkup(*scene, document.nodes[document.indexOf(*scene)].faults);
    for (const Node& node : scene->subtree()) {
      if (node.element->descendantCount > 0 && node.element->selfClosing && node.faults.empty() &&
          !hasFault[document.indexOf(node)]) {
        document.nodes[document.indexOf(node)].faults.push_back(
            {Code::SelfClosedTag, node.place(),
             fmt::format("<{}> stays open, so the elements after it become its children",
                         node.element->name()),
             helpWithSelfClosed(node)});
      }
    }
  }
  // Only the last scene can be the one that a stray end tag after it was meant for.
  if (!document.scenes.empty()) {
    const Node& last = *document.scenes.back();
    if (std::optional<Finding> finding = findEarlyEnd(*document.source, *last.element)) {
      document.nodes[document.indexOf(last)].faults.push_back(std::move(*finding));
    }
  }
}

}  // namespace worldc::xml3d
