#include "worldc/validator/veml/entities.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/format/support/large_buffers.h"
#include "worldc/validator/veml/kinds.h"
#include "worldc/validator/veml/transforms.h"
#include "worldc/validator/xml/extras.h"
#include "worldc/validator/xml/parse.h"
#include "worldc/validator/xml/places.h"
#include "worldc/validator/xml/violations.h"

namespace worldc::veml {
namespace {

class EntityReader {
 public:
  EntityReader(const Mistyped& mistyped, ValueReader& values)
      : mistyped_(mistyped), values_(values) {}

  std::optional<AuthoredEntities> read(const xml::Element& environment) && {
    if (!findEntities(environment, EntityIndex::None, 1)) {
      return std::nullopt;
    }
    reserveLarge(result_.entities, parents_.size());
    for (std::size_t offset = 0; offset < parents_.size(); ++offset) {
      Entity& entity = result_.entities.emplace_back();
      entity.parent = parents_[offset];
      readEntity(*result_.elements[offset], entity);
      sim::readBehaviours(values_.source(), *result_.elements[offset], entityAt(offset),
                          values_.context(), result_.behaviours);
    }
    return std::move(result_);
  }

 private:
  /// Whether they are within the limits.
  bool findEntities(const xml::Element& element, EntityIndex parent, std::size_t depth) {
    const Limits& limits = values_.context().limits;
    for (const xml::Element& child : element.children()) {
      if (!child.is("entity")) {
        continue;
      }
      if (depth > limits.depth) {
        values_.context().findings.report(
            xml::nestedTooDeeply(xml::placeOf(values_.source(), child), limits));
        return false;
      }
      if (parents_.size() == limits.entities) {
        values_.report(Code::LimitExceeded, child,
                       fmt::format("the entities pass the limit of {}", limits.entities),
                       "raise it with --max-entities");
        return false;
      }
      child.claimed = true;
      parents_.push_back(parent);
      result_.elements.push_back(&child);
      if (!findEntities(child, entityAt(parents_.size() - 1), depth + 1)) {
        return false;
      }
    }
    return true;
  }

  void readEntity(const xml::Element& element, Entity& entity) {
    readIdentity(element, entity);
    const bool typed = readType(element, entity);
    if (const xml::Element* transform = claimChild(element, "transform");
        transform && !mistyped_.contains(transform)) {
      entity.transform = readTransform(*transform, values_);
      if (typed) {
        checkTransformFits(*transform, entity, values_);
      }
    }
    checkOnCanvas(element, entity);
    values_.readAttribute(element, "on-load-event", entity.onLoadEvent);
    values_.readAttribute(element, "anchor", entity.anchor);
    values_.readChild(element, "synchronizer", entity.synchronizer);
    forEachChild(element, "placement-socket", [&](const xml::Element& socket) {
      entity.placementSockets.push_back({readPosition(socket, "position", values_),
                                         readRotation(socket, "rotation", values_),
                                         readPosition(socket, "connecting-offset", values_)});
    });
    entity.extras = xml::collectExtras(values_.source(), element, isReadEntity);
  }

  void readIdentity(const xml::Element& element, Entity& entity) {
    values_.readAttribute(element, "tag", entity.name);
    values_.requireText(xml::attributeValue(element, "tag"));

    const auto id = xml::attributeValue(element, "id");
    if (!id) {
      return;
    }
    if (const auto uuid = parseUuid(trim(id->text()))) {
      entity.id = *uuid;
      entity.idDerived = false;
      id->claim();
    } else {
      values_.report(
          Code::InvalidId, *id, fmt::format("the id {} is not a UUID", quote(id->text())),
          "write 32 hex digits, grouped 8-4-4-4-12, or leave 'id' out; a name goes in 'tag'");
    }
  }

  /// Whether the entity has a known kind.
  bool readType(const xml::Element& element, Entity& entity) {
    if (mistyped_.contains(&element)) {
      return false;
    }

    if (const std::string_view type = xml::typeNameOf(element); type.empty() || type == "entity") {
      values_.report(Finding{Code::UntypedEntity, xml::placeOf(values_.source(), element),
                             "<entity> has no kind, and is read as a container",
                             "give it an xsi:type: WebVerse drops an entity without one"}
                         .breaking(Player::Webverse));
      return false;
    }
    entity.kind = readKind(element, values_);
    return true;
  }

  void checkOnCanvas(const xml::Element& element, const Entity& entity) const {
    if (!isInterfaceElement(entity.kind)) {
      return;
    }
    if (entity.parent != EntityIndex::None) {
      const Kind& parent = result_.entities[offsetOf(entity.parent)].kind;
      if (std::holds_alternative<Canvas>(parent) || isInterfaceElement(parent) ||
          mistyped_.contains(result_.elements[offsetOf(entity.parent)])) {
        return;
      }
    }
    values_.report(Finding{
        Code::OutsideCanvas, xml::placeOf(values_.source(), element),
        fmt::format("the {} {} is not on a canvas", kindName(entity.kind), quote(entity.name)),
        "make it the child of a canvas, or of another interface element: "
        "WebVerse gives up all parenting here"}
                       .breaking(Player::Webverse));
  }

  const Mistyped& mistyped_;
  ValueReader& values_;
  std::vector<EntityIndex> parents_;
  AuthoredEntities result_;
};

}  // namespace

std::optional<AuthoredEntities> readEntities(const xml::Element& environment,
                                             const Mistyped& mistyped, ValueReader& values) {
  return EntityReader(mistyped, values).read(environment);
}

}  // namespace worldc::veml
