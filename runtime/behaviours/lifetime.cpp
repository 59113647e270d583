#include "worldc/runtime/behaviours/lifetime.h"

#include "worldc/runtime/events.h"

namespace worldc::sim {

void LifetimeSystem::link(Lifetime& lifetime, EntityId /*entity*/) {
  if (!lifetime.end) {
    lifetime.end = clock_.now() + nanosecondsIn(lifetime.seconds);
  }
}

void LifetimeSystem::update(double /*dt*/) {
  registry().eachInBulk(
      [now = clock_.now()](const Lifetime& lifetime) { return lifetime.end > now; },
      [this](EntityId entity) {
        if (EventLog* events = ifEnabled(events_)) {
          events->add(EventKind::Expiry, entity);
        }
        registry().destroy(entity);
      });
}

}  // namespace worldc::sim
