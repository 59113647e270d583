#include "worldc/compiler/veml/entities.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/compiler/extras.h"
#include "worldc/compiler/veml/kinds.h"
#include "worldc/format/support/large_buffers.h"
#include "worldc/format/support/parallel.h"
#include "worldc/validator/schema/schema.h"
#include "worldc/validator/syntax/parse.h"
#include "worldc/validator/syntax/places.h"
#include "worldc/validator/veml/transforms.h"

namespace worldc::veml {
namespace {

/// Reads what concerns one entity alone.
class EntityReader {
 public:
  EntityReader(const Mistyped& mistyped, ValueReader& values)
      : mistyped_(mistyped), values_(values) {}

  void readEntity(const syntax::Element& element, Entity& entity) {
    readIdentity(element, entity);
    const bool typed = readType(element, entity);
    if (const syntax::Element* transform = values_.claimChild(element, "transform");
        transform && !mistyped_.contains(transform)) {
      entity.transform = readTransform(*transform, values_);
      if (typed) {
        checkTransformFits(*transform, entity, values_);
      }
    }
    values_.readAttribute(element, "on-load-event", entity.onLoadEvent);
    values_.readAttribute(element, "anchor", entity.anchor);
    values_.readChild(element, "synchronizer", entity.synchronizer);
    values_.forEachChild(element, "placement-socket", [&](const syntax::Element& socket) {
      entity.placementSockets.push_back({readPosition(socket, "position", values_),
                                         readRotation(socket, "rotation", values_),
                                         readPosition(socket, "connecting-offset", values_)});
    });
    entity.extras = extrasOf(element, values_);
  }

 private:
  void readIdentity(const syntax::Element& element, Entity& entity) {
    values_.readAttribute(element, "tag", entity.name);
    values_.requireText(syntax::attributeValue(element, "tag"));

    const auto id = syntax::attributeValue(element, "id");
    if (!id) {
      return;
    }
    if (const auto uuid = parseUuid(trim(id->text()))) {
      entity.id = *uuid;
      entity.idDerived = false;
      values_.claim(*id);
    } else {
      values_.report(
          Code::InvalidId, *id, fmt::format("the id {} is not a UUID", quote(id->text())),
          "write 32 hex digits, grouped 8-4-4-4-12, or leave 'id' out; a name goes in 'tag'");
    }
  }

  /// Whether the entity has a known kind.
  bool readType(const syntax::Element& element, Entity& entity) {
    if (mistyped_.contains(&element)) {
      return false;
    }

    if (const std::string_view type = schema::typeNameOf(element);
        type.empty() || type == "entity") {
      values_.report(Finding{Code::UntypedEntity, syntax::placeOf(values_.source(), element),
                             "<entity> has no type, and is read as a container",
                             "give it an xsi:type: WebVerse drops an entity without one"}
                         .breaking(Player::Webverse));
      return false;
    }
    entity.kind = readKind(element, values_);
    return true;
  }

  const Mistyped& mistyped_;
  ValueReader& values_;
};

class HierarchyReader {
 public:
  HierarchyReader(const Mistyped& mistyped, ValueReader& values)
      : mistyped_(mistyped), values_(values) {}

  std::optional<AuthoredEntities> read(const syntax::Element& environment) && {
    if (!findEntities(environment, EntityIndex::None, 1)) {
      return std::nullopt;
    }
    reserveLarge(result_.entities, parents_.size());
    prefault(result_.entities.data(), parents_.size() * sizeof(Entity), values_.context().threads);
    result_.entities.resize(parents_.size());
    readEach();
    const bool hasBehaviours =
        std::ranges::count(values_.source().tree.names, syntax::Namespace::Sim,
                           &syntax::QName::space) != 0;
    for (std::size_t offset = 0; offset < parents_.size(); ++offset) {
      const syntax::Element& element = *result_.elements[offset];
      checkOnCanvas(element, result_.entities[offset]);
      if (hasBehaviours) {
        sim::readBehaviours(values_.source(), element, entityAt(offset), values_.context(),
                            result_.behaviours);
      }
    }
    return std::move(result_);
  }

 private:
  /// Whether they are within the limits.
  bool findEntities(const syntax::Element& element, EntityIndex parent, std::size_t depth) {
    const Limits& limits = values_.context().limits;
    for (const syntax::Element& child : element.children()) {
      if (!child.is("entity")) {
        continue;
      }
      if (depth > limits.depth) {
        values_.report(syntax::nestedTooDeeply(syntax::placeOf(values_.source(), child), limits));
        return false;
      }
      if (parents_.size() == limits.entities) {
        values_.report(
            Code::LimitExceeded, child,
            fmt::format("the number of entities exceeds the limit of {}", limits.entities),
            "raise it with --max-entities");
        return false;
      }
      values_.claim(child);
      parents_.push_back(parent);
      result_.elements.push_back(&child);
      if (!findEntities(child, entityAt(parents_.size() - 1), depth + 1)) {
        return false;
      }
    }
    return true;
  }

  void readEach() {
    constexpr std::size_t kEntitiesPerTask = 4096;
    struct Found {
      Faults faults;
      std::vector<ResourceUse> resources;
    };
    std::vector<Found> found(parents_.size() / kEntitiesPerTask + 1);
    parallelForRanges(parents_.size(), kEntitiesPerTask, values_.context().threads,
                      [&](std::size_t first, std::size_t end) {
                        Found& own = found[first / kEntitiesPerTask];
                        ValueReader values(values_, own.faults);
                        EntityReader reader(mistyped_, values);
                        for (std::size_t offset = first; offset < end; ++offset) {
                          result_.entities[offset].parent = parents_[offset];
                          reader.readEntity(*result_.elements[offset], result_.entities[offset]);
                        }
                        own.resources = values.takeResources();
                      });
    for (auto& [faults, resources] : found) {
      values_.context().findings.reportAll(std::move(faults));
      values_.addResources(std::move(resources));
    }
  }

  void checkOnCanvas(const syntax::Element& element, const Entity& entity) const {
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
        Code::OutsideCanvas, syntax::placeOf(values_.source(), element),
        fmt::format("the {} {} is not on a canvas", kindName(entity.kind), quote(entity.name)),
        "make it the child of a canvas, or of another UI element: "
        "WebVerse stops attaching entities to their parents here"}
                       .breaking(Player::Webverse));
  }

  const Mistyped& mistyped_;
  ValueReader& values_;
  std::vector<EntityIndex> parents_;
  AuthoredEntities result_;
};

}  // namespace

std::vector<Extra> extrasOf(const syntax::Element& element, const ValueReader& values) {
  return collectExtras(values.source(), element, values.claimed(),
                       [&](const syntax::Element& inner) {
                         return inner.is("entity") && values.claimed().contains(inner);
                       });
}

std::optional<AuthoredEntities> readEntities(const syntax::Element& environment,
                                             const Mistyped& mistyped, ValueReader& values) {
  return HierarchyReader(mistyped, values).read(environment);
}

}  // namespace worldc::veml
