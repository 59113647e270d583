#include "worldc/runtime/ecs/registry.h"

#include <algorithm>
#include <atomic>
#include <stdexcept>

#include "worldc/format/support/failure.h"

namespace worldc::sim {

detail::TypeNumber detail::nextTypeNumber() {
  static std::atomic<TypeNumber> next = 0;
  return next++;
}

void Registry::throwMissingComponent() {
  throw std::out_of_range("the entity is gone, or has no component of this type");
}

EntityId Registry::allocate() {
  auto slot = static_cast<Slot>(storage_.generations.size());
  if (vacant_.empty()) {
    storage_.generations.push_back(1);
  } else {
    std::ranges::pop_heap(vacant_, std::greater());
    slot = vacant_.back();
    vacant_.pop_back();
  }
  occupied_.insert(slot);
  return newborn_.emplace_back(occupant(slot));
}

void Registry::attach(EntityId child, EntityId parent) {
  if (parent == EntityId::None) {
    removeNow(child, detail::typeNumber<Parent>());
  } else if (!exists(parent)) {
    destroy(child);
  } else if (parent == child || (hasChildren(child) && isWithin(parent, child))) {
    throw Failure("an entity cannot be its own ancestor");
  } else {
    unlinkObservers(child, detail::typeNumber<Parent>());
    childIndex_.attach(slotOf(child), slotOf(parent));
    storage_.put(slotOf(child), Parent{parent});
  }
}

bool Registry::isWithin(EntityId entity, EntityId top) const {
  while (entity != top && entity != EntityId::None) {
    entity = parentOf(entity);
  }
  return entity != EntityId::None;
}

std::vector<EntityId> Registry::familyOf(EntityId entity) const {
  if (!exists(entity)) {
    return {};
  }
  std::vector<Slot> slots{slotOf(entity)};
  for (std::size_t next = 0; next < slots.size(); ++next) {
    childIndex_.appendChildren(slots[next], slots);
  }
  std::ranges::sort(slots);
  std::vector<EntityId> family(slots.size());
  std::ranges::transform(slots, family.begin(), [this](Slot slot) { return occupant(slot); });
  return family;
}

void Registry::destroy(EntityId entity) {
  change(entity, [this, entity] { destroyNow(entity); });
}

void Registry::clear() {
  each([this](EntityId entity, Without<Parent> /*top*/) { destroy(entity); });
}

void Registry::change(EntityId entity, std::function<void()> apply) {
  deferChanges([&] { changes_.push_back({entity, std::move(apply)}); });
}

void Registry::applyChanges() {
  while (!newborn_.empty() || !changes_.empty()) {
    if (newborn_.empty()) {
      const Change next = std::move(changes_.front());
      changes_.pop_front();
      if (alive(next.entity)) {
        next.apply();
      }
    } else {
      const std::vector<EntityId> born = std::exchange(newborn_, {});
      std::ranges::for_each(born, [this](EntityId entity) { alive_.insert(slotOf(entity)); });
      size_ += born.size();
      ++revision_;
      for (const EntityId entity : born) {
        journal_.add({entity, Journal::Kind::Created}, size_);
        linkToSystems(entity);
      }
    }
  }
}

void Registry::removeNow(EntityId entity, detail::TypeNumber type) {
  if (!storage_.has(slotOf(entity), type)) {
    return;
  }
  unlinkObservers(entity, type);
  if (type == detail::typeNumber<Parent>()) {
    childIndex_.detach(slotOf(entity));
  }
  storage_.stores[type]->erase(slotOf(entity));
  journal_.add({entity, Journal::Kind::Changed}, size_);
  ++revision_;
}

void Registry::destroyNow(EntityId entity) {
  // Every `unlink` sees the family whole.
  const std::vector<EntityId> family = familyOf(entity);
  for (const EntityId member : family) {
    for (const auto& system : systems_) {
      unlinkIfLinked(*system, member);
    }
  }
  for (const EntityId newborn : newborn_) {
    if (std::ranges::binary_search(family, parentOf(newborn))) {
      attach(newborn, EntityId::None);
      destroy(newborn);
    }
  }
  for (const EntityId member : family) {
    vacate(slotOf(member));
  }
}

void Registry::vacate(Slot slot) {
  journal_.add({occupant(slot), Journal::Kind::Destroyed}, size_);
  for (Watcher& watcher : watchers_) {
    watcher.touch(slot);
  }
  childIndex_.detach(slot);
  for (const auto& store : storage_.stores) {
    if (store && store->slots().contains(slot)) {
      store->erase(slot);
    }
  }
  Generation& generation = storage_.generations[slot];
  generation = generation == UINT32_MAX ? 1 : generation + 1;
  occupied_.erase(slot);
  alive_.erase(slot);
  vacant_.push_back(slot);
  std::ranges::push_heap(vacant_, std::greater());
  --size_;
  ++revision_;
}

std::size_t Registry::placeOfSystem(const std::type_info& type) const {
  for (std::size_t place = 0; place < systems_.size(); ++place) {
    if (const AnySystem& system = *systems_[place]; typeid(system) == type) {
      return place;
    }
  }
  throw std::out_of_range("the registry has no system of that type");
}

void Registry::adopt(std::size_t place, std::unique_ptr<AnySystem> system) {
  if (deferrals_ > 0) {
    throw std::logic_error("a system cannot be added during an update or a traversal");
  }
  AnySystem& added =
      **systems_.insert(systems_.begin() + static_cast<std::ptrdiff_t>(place), std::move(system));
  added.registry_ = this;
  each([&](EntityId entity) { linkIfComplete(added, entity); });
}

void Registry::update(double dt) {
  for (const auto& system : systems_) {
    deferChanges([&] { system->update(dt); });
  }
}

void Registry::linkIfComplete(AnySystem& system, EntityId entity) const {
  const Slot slot = slotOf(entity);
  const auto present = [&](detail::TypeNumber type) { return storage_.has(slot, type); };
  if (std::ranges::all_of(system.tuple_, present) && !system.linked_.contains(slot)) {
    system.linked_.insert(slot);
    system.linkEntity(entity);
  }
}

void Registry::linkToSystems(EntityId entity) {
  for (const auto& system : systems_) {
    linkIfComplete(*system, entity);
  }
}

void Registry::unlinkObservers(EntityId entity, detail::TypeNumber type) {
  if (!alive(entity)) {
    return;
  }
  for (const auto& system : systems_) {
    if (std::ranges::count(system->tuple_, type) != 0) {
      unlinkIfLinked(*system, entity);
    }
  }
}

void Registry::unlinkIfLinked(AnySystem& system, EntityId entity) {
  if (system.linked_.contains(slotOf(entity))) {
    system.linked_.erase(slotOf(entity));
    system.unlinkEntity(entity);
  }
}

Registry::Handles Registry::handles() const {
  Handles all;
  for (Slot slot = 0; slot < storage_.generations.size(); ++slot) {
    (alive_.contains(slot) ? all.alive : all.vacant).push_back(occupant(slot));
  }
  return all;
}

void Registry::restore(const Handles& handles) {
  if (size_ != 0 || !newborn_.empty()) {
    throw std::logic_error("only an empty registry can be restored");
  }
  std::vector<Generation> generations(handles.alive.size() + handles.vacant.size());
  for (const auto* list : {&handles.alive, &handles.vacant}) {
    for (const EntityId entity : *list) {
      const Slot slot = slotOf(entity);
      if (slot >= generations.size() || generations[slot] != 0 || generationOf(entity) == 0) {
        throw Failure("its handles do not name each slot once");
      }
      generations[slot] = generationOf(entity);
    }
  }
  storage_.generations = std::move(generations);
  journal_.forgetAll();
  vacant_.resize(handles.vacant.size());
  std::ranges::transform(handles.vacant, vacant_.begin(), slotOf);
  std::ranges::make_heap(vacant_, std::greater());
  deferChanges([&] {
    newborn_ = handles.alive;
    std::ranges::for_each(newborn_, [this](EntityId entity) { occupied_.insert(slotOf(entity)); });
  });
}

}  // namespace worldc::sim
