#include "worldc/validator/xml/wording.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "worldc/format/support/text.h"
#include "worldc/validator/xml/places.h"

namespace worldc::xml {
namespace {

std::string startTag(std::string_view name, std::string_view type) {
  return type.empty() ? fmt::format("<{}>", name) : fmt::format("<{} xsi:type=\"{}\">", name, type);
}

std::string listTags(std::span<const std::string_view> names) {
  std::vector<std::string> tags;
  for (const std::string_view name : names) {
    tags.push_back(startTag(name, ""));
  }
  return listWords(std::vector<std::string_view>(tags.begin(), tags.end()));
}

std::string helpWithChild(const Source& source, const Violation& violation) {
  const Element& child = *violation.child;
  if (child.space == Namespace::Foreign && violation.likelyElement == child.name) {
    return "it is in another namespace; remove its xmlns";
  }
  if (!violation.likelyElement.empty()) {
    // A foreign prefix is the mistake, so it is left out.
    const std::string name =
        fmt::format("{}{}", child.space == Namespace::Foreign ? "" : prefixOf(source, child),
                    violation.likelyElement);
    return fmt::format("did you mean {}?", startTag(name, violation.likelyType));
  }
  return violation.expected.empty()
             ? fmt::format("{} takes no elements", tagOf(source, *violation.owner))
             : vocabularyHelp(child.name, violation.expected);
}

Finding describeChild(const Source& source, const Violation& violation) {
  const Element& child = *violation.child;
  const Place place = placeOf(source, child);
  const std::string owner = tagOf(source, *violation.owner);
  switch (violation.kind) {
    case ViolationKind::MisplacedElement:
      return {Code::ElementOrder, place,
              fmt::format("<{}> belongs before <{}>", child.name, violation.sibling->name),
              fmt::format("the order in {} is {}", owner, fmt::join(violation.expected, ", "))};
    case ViolationKind::RepeatedElement:
      return {Code::RepeatedElement,
              place,
              fmt::format("<{}> has no effect, as {} already has <{}>", child.name, owner,
                          violation.sibling->name),
              "remove one of the two",
              {{placeOf(source, *violation.sibling), "this one counts"}}};
    case ViolationKind::MissingElement:
      return {
          Code::MissingElement, place,
          fmt::format("{} needs {}, but has <{}>", owner, listTags(violation.expected), child.name),
          violation.likelyElement.empty() ? "" : helpWithChild(source, violation)};
    default:
      const bool leaf = child.descendantCount == 0;
      return {leaf ? Code::UnknownElement : Code::UnknownSubtree, place,
              fmt::format("{} is not known in {}{}", tagOf(source, child), owner,
                          leaf ? "" : ", so all that it holds would be lost"),
              helpWithChild(source, violation)};
  }
}

Finding describeAttribute(const Source& source, const Violation& violation) {
  const Element& owner = *violation.owner;
  const Attribute& attribute = *violation.attribute;
  switch (violation.kind) {
    case ViolationKind::UnlistedValue:
      return {Code::UnlistedValue, placeOf(source, Value(owner, attribute)),
              fmt::format("{} is not a value of '{}'", quote(attribute.value), attribute.name),
              vocabularyHelp(attribute.value, violation.expected)};
    case ViolationKind::UnknownType:
      return {Code::UnknownType, placeOf(source, Value(owner, attribute)),
              fmt::format("{} is not a type of <{}>", quote(attribute.value), owner.name),
              std::ranges::count(violation.expected, typeNameOf(owner)) != 0
                  ? "its prefix stands for the wrong namespace; remove it"
                  : vocabularyHelp(typeNameOf(owner), violation.expected)};
    case ViolationKind::MissingAttribute:
      return {Code::MissingAttribute, placeOf(source, owner, attribute),
              fmt::format("{} needs '{}', but has {}", tagOf(source, owner),
                          violation.expected.front(), quote(attribute.name)),
              didYouMean(attribute.name, violation.expected)};
    default:
      return {
          Code::UnknownAttribute, placeOf(source, owner, attribute),
          fmt::format("{} is not an attribute of {}", quote(attribute.name), tagOf(source, owner)),
          vocabularyHelp(attribute.name, violation.expected)};
  }
}

Finding describeStrayText(const Source& source, const Element& owner) {
  const std::vector<Place> places = placesOfStrayText(source, owner);
  if (places.empty()) {
    return {Code::StrayText, placeOf(source, owner),
            fmt::format("{} must hold nothing, not even a space", tagOf(source, owner)),
            "end its start tag with '/>' and remove its end tag"};
  }
  return {Code::StrayText, places.front(),
          fmt::format("{} takes no text, so {} is ignored", tagOf(source, owner),
                      quote(places.front().text())),
          owner.descendantCount == 0 && owner.attributeCount == 0
              ? "its values go in attributes or child elements"
              : "remove it, or make it a comment"};
}

Finding describeOwner(const Tree& tree, const Violation& violation) {
  const Element& owner = *violation.owner;
  const Source& source = *tree.source;
  const Place place = placeOf(source, owner);
  switch (violation.kind) {
    case ViolationKind::MissingElement:
      return {Code::MissingElement, place,
              fmt::format("{} has no {}", tagOf(source, owner), listTags(violation.expected))};
    case ViolationKind::MissingAttribute:
      return {Code::MissingAttribute, place,
              fmt::format("{} has no '{}'", tagOf(source, owner), violation.expected.front())};
    case ViolationKind::MissingType:
      return {Code::MissingType, place, fmt::format("{} has no xsi:type", tagOf(source, owner)),
              violation.likelyType.empty()
                  ? vocabularyHelp("", violation.expected)
                  : fmt::format("did you mean {}?", startTag(owner.name, violation.likelyType))};
    case ViolationKind::StrayText: return describeStrayText(source, owner);
    default:
      return {Code::SchemaViolation, place,
              fmt::format("the schema refuses something in {}", tagOf(source, owner)),
              std::string(violation.complaint)};
  }
}

}  // namespace

std::string tagOf(const Source& source, const Element& element) {
  return element.space == Namespace::Sim
             ? fmt::format("<{}{}>", prefixOf(source, element), element.name)
             : startTag(element.name, typeNameOf(element));
}

Finding describeViolation(const Tree& tree, const Violation& violation) {
  Finding finding{};
  if (violation.child) {
    finding = describeChild(*tree.source, violation);
  } else if (violation.attribute) {
    finding = describeAttribute(*tree.source, violation);
  } else {
    finding = describeOwner(tree, violation);
  }
  if ((violation.child ? violation.child : violation.owner)->space == Namespace::Sim) {
    finding.code = Code::BadBehaviour;
  }
  return finding;
}

}  // namespace worldc::xml
