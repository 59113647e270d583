#include "worldc/format/file/entity_columns.h"

#include <utility>

#include "worldc/format/file/invariants.h"
#include "worldc/format/model/derived_ids.h"
#include "worldc/format/model/drawing.h"
#include "worldc/format/support/large_buffers.h"

namespace worldc {
namespace {

constexpr std::string_view kEntities = "entities";

consteval std::size_t positionOf(std::string_view field) {
  return static_cast<std::size_t>(std::ranges::find(kFieldNames<Entity>, field) -
                                  kFieldNames<Entity>.begin());
}

constexpr std::size_t kName = positionOf("name");
constexpr std::size_t kId = positionOf("id");
constexpr std::size_t kIdDerived = positionOf("idDerived");
constexpr std::size_t kParent = positionOf("parent");
constexpr std::size_t kTransform = positionOf("transform");
constexpr std::size_t kKind = positionOf("kind");
constexpr std::size_t kBehaviours = positionOf("behaviours");

using StoredId = std::optional<Uuid>;

}  // namespace

void writeEntities(std::span<const Entity> entities, ColumnOutput output) {
  std::vector<bool> derivable(entities.size());
  forEachDerivedId(entities, [&](EntityIndex index, const Uuid& id) {
    derivable[offsetOf(index)] = entities[offsetOf(index)].id == id;
  });
  const ColumnOutput list = output.child(0, kEntities);
  writeRow(entities.size(), list.child(0, ":length"));
  const ColumnOutput items = list.child(1, "");
  std::vector<EntityIndex> ancestors;
  for (std::size_t row = 0; row < entities.size(); ++row) {
    std::size_t position = 0;
    forEachField(entities[row], [&]<class Value>(std::string_view field, const Value& value) {
      if constexpr (std::is_same_v<Value, Uuid>) {
        writeRow(derivable[row] ? StoredId() : value, items.child(position, field));
      } else if constexpr (std::is_same_v<Value, EntityIndex>) {
        while (!ancestors.empty() && ancestors.back() != value) {
          ancestors.pop_back();
        }
        writeRow(ancestors.size(), items.child(position, "depth"));
        ancestors.push_back(entityAt(row));
      } else {
        writeRow(value, items.child(position, field));
      }
      ++position;
    });
  }
}

EntityColumns::EntityColumns(ColumnIndexer& indexer, const Limits& limits,
                             std::function<std::span<const Entity>()> allEntities)
    : allEntities_(std::move(allEntities)) {
  const ColumnTree list = indexer.lengths(columnName(kEntities, ":length"), 1, 0);
  const auto rows = static_cast<std::uint32_t>(list.listStart(1));
  checkEntityCount(rows, limits);
  indexer.charge(rows * kBytesPerRecord);
  const Entity sample;
  forEachField(sample, [&]<class Value>(std::string_view field, const Value&) {
    if constexpr (std::is_same_v<Value, EntityIndex>) {
      fields_.push_back(indexer.integers(columnName(kEntities, "depth"), rows, rows));
    } else {
      using Stored = std::conditional_t<std::is_same_v<Value, Uuid>, StoredId, Value>;
      fields_.push_back(indexRows<Stored>(columnName(kEntities, field), rows, indexer));
    }
  });
  demand(indexer.highestReference(typeid(EntityIndex)) <= rows,
         "it refers to an entity that it does not hold");
  findParents(fields_[kParent], rows);
  checkKinds();
  chargeDerivedIds(indexer);
  readBehaviours();
  built_ = std::vector<std::atomic<const Entity*>>(rows);
}

void EntityColumns::findParents(const ColumnTree& depths, std::uint32_t rows) {
  parents_.reserve(rows);
  std::vector<EntityIndex> ancestors{EntityIndex::None};
  for (std::size_t row = 0; row < rows; ++row) {
    const std::uint64_t depth = depths.column[row];
    demand(depth < ancestors.size(), "its entities are not in document order");
    ancestors.resize(depth + 1);
    parents_.push_back(ancestors.back());
    ancestors.push_back(entityAt(row));
  }
}

void EntityColumns::checkKinds() {
  names_.reserve(size());
  for (std::size_t row = 0; row < size(); ++row) {
    demand(fields_[kId].column[row] != 0 || readRow<bool>(fields_[kIdDerived], row),
           "an entity has no id");
    const auto kind = readRow<Kind>(fields_[kKind], row);
    checkKind(kind);
    if (const Ref<Asset> asset = assetOf(kind).asset) {
      drawnAssets_.push_back(asset);
    }
    const std::string_view name = fields_[kName].text(row);
    names_.push_back(name.empty() ? kindName(kind) : name);
  }
}

/// Deriving an id hashes the whole path, so a few bytes could otherwise ask for hours of work.
void EntityColumns::chargeDerivedIds(ColumnIndexer& indexer) const {
  constexpr std::uint64_t kHashedPerByte = 16;
  std::vector<std::uint64_t> pathLengths{0};  // By depth.
  for (std::size_t row = 0; row < size(); ++row) {
    pathLengths.resize(fields_[kParent].column[row] + 1);
    pathLengths.push_back(pathLengths.back() + 1 + names_[row].size());
    indexer.charge(fields_[kId].column[row] == 0 ? pathLengths.back() / kHashedPerByte : 0);
  }
}

void EntityColumns::readBehaviours() {
  const ColumnTree& lists = fields_[kBehaviours];
  behaviours_.resize(lists.listStart(size()));
  for (std::size_t row = 0; row < behaviours_.size(); ++row) {
    Codec<Behaviour>::read(lists.children.front(), row, behaviours_[row]);
  }
}

std::optional<Uuid> EntityColumns::authoredId(EntityIndex index) const {
  return readRow<bool>(fields_[kIdDerived], offsetOf(index))
             ? std::nullopt
             : readRow<StoredId>(fields_[kId], offsetOf(index));
}

Pose EntityColumns::localPose(EntityIndex index) const {
  const auto transform = readRow<Transform>(fields_[kTransform], offsetOf(index));
  const bool needsKind = std::holds_alternative<SizedPose>(transform) || isTerrain(index);
  return worldc::localPose(transform,
                           needsKind ? readRow<Kind>(fields_[kKind], offsetOf(index)) : Kind());
}

bool EntityColumns::isTerrain(EntityIndex index) const {
  static const std::size_t terrain = Kind(Terrain()).index();
  return fields_[kKind].column[offsetOf(index)] == terrain;
}

std::span<const Behaviour> EntityColumns::behaviours(EntityIndex index) const {
  const ColumnTree& lists = fields_[kBehaviours];
  return std::span(behaviours_)
      .subspan(lists.listStart(offsetOf(index)), lists.column[offsetOf(index)]);
}

bool EntityColumns::read(std::size_t row, Entity& entity) const {
  StoredId id;
  auto tree = fields_.begin();
  forEachField(entity, [&]<class Value>(std::string_view, Value& value) {
    if constexpr (std::is_same_v<Value, Uuid>) {
      Codec<StoredId>::read(*tree, row, id);
      value = id.value_or(value);
    } else if constexpr (std::is_same_v<Value, EntityIndex>) {
      value = parents_[row];
    } else {
      Codec<Value>::read(*tree, row, value);
    }
    ++tree;
  });
  return id.has_value();
}

const Entity& EntityColumns::entity(EntityIndex index) const {
  std::atomic<const Entity*>& built = built_[offsetOf(index)];
  if (built == nullptr) {
    const std::lock_guard lock(building_);
    if (built == nullptr) {
      Entity& entity = entities_.emplace_back();
      if (!read(offsetOf(index), entity)) {
        entity.id = derivedId((paths_ ? *paths_ : paths_.emplace(*this)).path(index));
      }
      built = &entity;
    }
  }
  return *built;
}

void EntityColumns::forEach(const std::function<void(EntityIndex, const Entity&)>& visit) const {
  for (std::size_t row = 0; row < size(); ++row) {
    Entity entity;
    read(row, entity);
    visit(entityAt(row), entity);
  }
}

std::vector<Entity> EntityColumns::readAll() const {
  std::vector<Entity> entities;
  reserveLarge(entities, size());
  for (std::size_t row = 0; row < size(); ++row) {
    read(row, entities.emplace_back());
  }
  forEachDerivedId(entities, [&](EntityIndex index, const Uuid& id) {
    if (fields_[kId].column[offsetOf(index)] == 0) {
      entities[offsetOf(index)].id = id;
    }
  });
  return entities;
}

}  // namespace worldc
