#include "worldc/validator/schema/shapes.h"

#include <fmt/core.h>

#include "worldc/validator/schema/grammar.h"
#include "worldc/validator/schema/xerces_reader.h"

namespace worldc::schema {
namespace {

std::string tagNameOf(const ElementRule* rule) {
  if (!rule) {
    return "undeclared";
  }
  return rule->space == syntax::Namespace::Sim ? "sim:" + rule->name : rule->name;
}

}  // namespace

ShapeCache::ShapeCache(const Grammar& grammar) : grammar_(grammar) {}
ShapeCache::~ShapeCache() = default;

const ShapeCache::Entry& ShapeCache::lookUp(const Shape& shape, const Shape* parent) {
  const std::lock_guard lock(mutex_);
  if (const auto known = verdicts_.find(shape); known != verdicts_.end()) {
    return *known;
  }
  if (!ancestors_.contains(shape.rule)) {
    ancestors_.emplace(shape.rule, parent ? ancestorsWithin(*parent) : Ancestors());
  }
  return *verdicts_.emplace(shape, validate(shape, ancestors_.at(shape.rule))).first;
}

ShapeCache::Ancestors ShapeCache::ancestorsWithin(const Shape& parent) const {
  const Ancestors& outer = ancestors_.at(parent.rule);
  return {outer.startTags + startTagOf({parent.rule, parent.type}, outer),
          fmt::format("</{}>{}", tagNameOf(parent.rule), outer.endTags), outer.count + 1};
}

std::string ShapeCache::startTagOf(const Shape& shape, const Ancestors& around) const {
  std::string tag = "<" + tagNameOf(shape.rule);
  if (around.count == 0) {
    tag += fmt::format(R"( xmlns="{}" xmlns:sim="{}" xmlns:xsi="{}" xmlns:xs="{}")",
                       grammar_.targetNamespace(), syntax::kSimNamespace, syntax::kXsiNamespace,
                       kXsdNamespace);
  }
  if (shape.type != shape.rule->type) {
    tag += fmt::format(R"( xsi:type="{}")", shape.type->name);
  }
  for (const AttributeRule& attribute : shape.type->attributes) {
    if (shape.attributes[attribute.position]) {
      tag += fmt::format(R"( {}="")", attribute.name);
    }
  }
  return tag + shape.validatedValues + (shape.hasUndeclaredAttribute ? R"( undeclared="">)" : ">");
}

/// What Xerces says of the bare ancestors and the empty children does not count.
Verdict ShapeCache::validate(const Shape& shape, const Ancestors& around) {
  std::string document = around.startTags + startTagOf(shape, around);
  document += shape.hasStrayText ? "text" : "";
  for (const char16_t id : shape.children) {
    document += fmt::format("<{}/>", tagNameOf(shape.type->childrenById[id]));
  }
  document += fmt::format("</{}>{}", tagNameOf(shape.rule), around.endTags);
  if (!xerces_) {
    xerces_ = std::make_unique<XercesReader>(grammar_);
  }
  XercesResult result = xerces_->read(document);
  if (result.malformation) {
    return std::move(result.malformation->text);
  }
  const auto found = result.complaints.find(around.count);
  return found == result.complaints.end() ? Verdict() : std::move(found->second);
}

}  // namespace worldc::schema
