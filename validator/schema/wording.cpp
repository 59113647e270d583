#include "worldc/validator/schema/wording.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "worldc/format/support/text.h"
#include "worldc/validator/syntax/places.h"

namespace worldc::schema {
namespace {

using syntax::Attribute;
using syntax::Element;
using syntax::Namespace;
using syntax::Value;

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

std::string helpWithChild(const Violation& violation) {
  const Element& child = *violation.child;
  if (child.space() == Namespace::Foreign && violation.likelyElement == child.name()) {
    return "it is in another namespace; remove its xmlns";
  }
  if (!violation.likelyElement.empty()) {
    // A foreign prefix is the mistake, so it is left out.
    const std::string name =
        fmt::format("{}{}", child.space() == Namespace::Foreign ? "" : child.qname->prefix(),
                    violation.likelyElement);
    return fmt::format("did you mean {}?", startTag(name, violation.likelyType));
  }
  return violation.expected.empty()
             ? fmt::format("{} cannot contain elements", tagOf(*violation.owner))
             : vocabularyHelp(child.name(), violation.expected);
}

Finding describeChild(const Source& source, const Violation& violation) {
  const Element& child = *violation.child;
  const Place place = placeOf(source, child);
  const std::string owner = tagOf(*violation.owner);
  switch (violation.kind) {
    case ViolationKind::MisplacedElement:
      return {Code::ElementOrder, place,
              fmt::format("<{}> belongs before <{}>", child.name(), violation.sibling->name()),
              fmt::format("the order in {} is {}", owner, fmt::join(violation.expected, ", "))};
    case ViolationKind::RepeatedElement:
      return {Code::RepeatedElement,
              place,
              fmt::format("<{}> has no effect, as {} already has <{}>", child.name(), owner,
                          violation.sibling->name()),
              "remove one of the two",
              {{placeOf(source, *violation.sibling), "this one is used"}}};
    case ViolationKind::MissingElement:
      return {Code::MissingElement, place,
              fmt::format("{} needs {}, but has <{}>", owner, listTags(violation.expected),
                          child.name()),
              violation.likelyElement.empty() ? "" : helpWithChild(violation)};
    default:
      const bool leaf = child.descendantCount == 0;
      return {leaf ? Code::UnknownElement : Code::UnknownSubtree, place,
              fmt::format("{} is not known in {}{}", tagOf(child), owner,
                          leaf ? "" : ", so everything inside it would be lost"),
              helpWithChild(violation)};
  }
}

Finding describeUnknownType(const Source& source, const Violation& violation) {
  const Element& owner = *violation.owner;
  const Attribute& attribute = *violation.attribute;
  const std::string_view type = typeNameOf(owner);
  Finding finding{Code::UnknownType, placeOf(source, Value(owner, attribute)),
                  fmt::format("{} is not a type of <{}>", quote(attribute.value()), owner.name())};
  const std::string_view written = trim(attribute.value());
  const std::string_view prefix = syntax::prefixOf(written);
  if (std::ranges::count(violation.expected, type) == 0) {
    finding.help = vocabularyHelp(type, violation.expected);
  } else if (source.tree.namespaceOf(owner, prefix)) {
    finding.help = "its prefix is bound to the wrong namespace; remove it";
  } else {
    const std::string meant = fmt::format("{}{}", owner.qname->prefix(), type);
    finding.help = fmt::format("the prefix {} is not declared; write {}",
                               quote(prefix.substr(0, prefix.size() - 1)), quote(meant));
    finding.fix = {{finding.place, meant}};
  }
  return finding;
}

Finding describeAttribute(const Source& source, const Violation& violation) {
  const Element& owner = *violation.owner;
  const Attribute& attribute = *violation.attribute;
  switch (violation.kind) {
    case ViolationKind::UnlistedValue:
      return {Code::UnlistedValue, placeOf(source, Value(owner, attribute)),
              fmt::format("{} is not a valid value for '{}'", quote(attribute.value()),
                          attribute.name()),
              vocabularyHelp(attribute.value(), violation.expected)};
    case ViolationKind::UnknownType: return describeUnknownType(source, violation);
    case ViolationKind::MissingAttribute:
      return {Code::MissingAttribute, placeOf(source, owner, attribute),
              fmt::format("{} needs '{}', but has {}", tagOf(owner), violation.expected.front(),
                          quote(attribute.name())),
              didYouMean(attribute.name(), violation.expected)};
    default:
      return {Code::UnknownAttribute, placeOf(source, owner, attribute),
              fmt::format("{} is not an attribute of {}", quote(attribute.name()), tagOf(owner)),
              vocabularyHelp(attribute.name(), violation.expected)};
  }
}

Finding describeStrayText(const Source& source, const Element& owner) {
  const std::vector<Place> places = placesOfStrayText(source, owner);
  if (places.empty()) {
    return {Code::StrayText, placeOf(source, owner),
            fmt::format("{} must be empty, without even a space", tagOf(owner)),
            "end its start tag with '/>' and remove its end tag"};
  }
  return {Code::StrayText, places.front(),
          fmt::format("{} cannot contain text, so {} is ignored", tagOf(owner),
                      quote(places.front().text())),
          owner.descendantCount == 0 && owner.attributeCount == 0
              ? "its values go in attributes or child elements"
              : "remove it, or make it a comment"};
}

Finding describeOwner(const Source& source, const Violation& violation) {
  const Element& owner = *violation.owner;
  const Place place = placeOf(source, owner);
  switch (violation.kind) {
    case ViolationKind::MissingElement:
      return {Code::MissingElement, place,
              fmt::format("{} has no {}", tagOf(owner), listTags(violation.expected))};
    case ViolationKind::MissingAttribute:
      return {Code::MissingAttribute, place,
              fmt::format("{} has no '{}'", tagOf(owner), violation.expected.front())};
    case ViolationKind::MissingType:
      return {Code::MissingType, place, fmt::format("{} has no xsi:type", tagOf(owner)),
              violation.likelyType.empty()
                  ? vocabularyHelp("", violation.expected)
                  : fmt::format("did you mean {}?", startTag(owner.name(), violation.likelyType))};
    case ViolationKind::StrayText: return describeStrayText(source, owner);
    default:
      return {Code::SchemaViolation, place,
              fmt::format("the schema rejects something in {}", tagOf(owner)), violation.complaint};
  }
}

}  // namespace

std::string tagOf(const Element& element) {
  return element.space() == Namespace::Sim
             ? fmt::format("<{}{}>", element.qname->prefix(), element.name())
             : startTag(element.name(), typeNameOf(element));
}

Finding describeViolation(const Source& source, const Violation& violation) {
  Finding finding{};
  if (violation.child) {
    finding = describeChild(source, violation);
  } else if (violation.attribute) {
    finding = describeAttribute(source, violation);
  } else {
    finding = describeOwner(source, violation);
  }
  if ((violation.child ? violation.child : violation.owner)->space() == Namespace::Sim) {
    finding.code = Code::BadBehaviour;
  }
  return finding;
}

}  // namespace worldc::schema
