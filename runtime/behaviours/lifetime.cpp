#include "worldc/runtime/behaviours/lifetime.h"

namespace worldc::sim {

void LifetimeSystem::link(Lifetime& lifetime, EntityId /*entity*/) {
  if (!lifetime.end) {
    lifetime.end = clock_.now() + nanosecondsIn(lifetime.seconds);
  }
}

void LifetimeSystem::update(double /*dt*/) {
  registry().each([this, now = clock_.now()](const Lifetime& lifetime, EntityId entity) {
    if (lifetime.end <= now) {
      registry().destroy(entity);
    }
  });
}

}  // namespace worldc::sim
