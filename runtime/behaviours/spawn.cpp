#include "worldc/runtime/behaviours/spawn.h"

#include <algorithm>
#include <cmath>
#include <queue>
#include <vector>

#include <fmt/core.h>

#include "worldc/format/support/text.h"
#include "worldc/runtime/entity_factory.h"
#include "worldc/runtime/events.h"
#include "worldc/runtime/identity.h"
#include "worldc/runtime/space.h"

namespace worldc::sim {
namespace {

/// Each use has a stream of its own, so that changing one parameter leaves the other draws alone.
enum class Draw : std::uint64_t { Wait, Place, Callback };

Random streamFor(Random wait, Draw draw) { return wait.fork(static_cast<std::uint64_t>(draw)); }

Nanoseconds intervalOf(double seconds) { return std::max<Nanoseconds>(nanosecondsIn(seconds), 1); }

/// A uniform angle with no trigonometry: a point of the unit disc gives half of it.
Quat randomTurnAbout(Vec3 axis, Random& random) {
  while (true) {
    const double sine = random.between(-1, 1);
    const double cosine = random.between(-1, 1);
    if (const double square = sine * sine + cosine * cosine; square > 0 && square <= 1) {
      return normalized({axis.x * sine, axis.y * sine, axis.z * sine, cosine});
    }
  }
}

Pose randomPlace(const behaviour::Spawn& rule, const Pose& spawner, Random random) {
  const Vec3 offset{random.between(rule.extentMin.x, rule.extentMax.x),
                    random.between(rule.extentMin.y, rule.extentMax.y),
                    random.between(rule.extentMin.z, rule.extentMax.z)};
  const Vec3 position = spawner.position + offset;
  Pose place{.position = isFinite(position) ? position : spawner.position,
             .rotation = spawner.rotation};
  for (const auto& [locked, axis] : {std::pair(rule.lockRotation.y, Vec3{0, 1, 0}),
                                     std::pair(rule.lockRotation.x, Vec3{1, 0, 0}),
                                     std::pair(rule.lockRotation.z, Vec3{0, 0, 1})}) {
    const Quat turn = randomTurnAbout(axis, random);
    place.rotation = locked ? place.rotation : normalized(place.rotation * turn);
  }
  return place;
}

/// Copies are made in the order of their times, so that their numbers do not depend on the rate.
struct ScheduledSpawn {
  Nanoseconds time;
  std::uint64_t rank;
  EntityId spawner;
  std::uint64_t copies;  ///< Alive, or made in this tick.
  auto operator<=>(const ScheduledSpawn&) const = default;
};

}  // namespace

Nanoseconds Spawner::lengthOfWait(Random own) const {
  const Nanoseconds shortest = intervalOf(rule.minInterval);
  const Nanoseconds spread = std::max(intervalOf(rule.maxInterval), shortest) - shortest;
  const double fraction = streamFor(own.fork(waits), Draw::Wait).fraction();
  return shortest + static_cast<Nanoseconds>(fraction * static_cast<double>(spread));
}

Pose Spawner::placeOfCopy(const Pose& spawner, Random own) const {
  return randomPlace(rule, spawner, streamFor(own.fork(waits), Draw::Place));
}

void CopyCounter::link(const SpawnedBy& copy, EntityId /*entity*/) { ++copies_[copy.spawner]; }

void CopyCounter::unlink(const SpawnedBy& copy, EntityId /*entity*/) {
  if (--copies_[copy.spawner] == 0) {
    copies_.erase(copy.spawner);
  }
}

std::uint64_t CopyCounter::copiesOf(EntityId spawner) const {
  const auto found = copies_.find(spawner);
  return found == copies_.end() ? 0 : found->second;
}

void SpawnSystem::link(Spawner& spawner, const Pose& /*pose*/, EntityId entity) {
  if (!spawner.due) {
    spawner.due = context_.clock.now() + spawner.lengthOfWait(streamOf(entity));
  }
}

void SpawnSystem::update(double /*dt*/) {
  const Nanoseconds now = context_.clock.now();
  std::priority_queue<ScheduledSpawn, std::vector<ScheduledSpawn>, std::greater<>> diary;
  registry().each([&](const Spawner& spawner, const Pose& /*pose*/, EntityId entity) {
    if (spawner.due <= now) {
      diary.push({.time = spawner.due.value_or(now),
                  .rank = identityOf(registry(), entity).rank,
                  .spawner = entity,
                  .copies = context_.counter.copiesOf(entity)});
    }
  });
  if (!diary.empty()) {
    forgetNumbersOfDestroyedParents();
  }
  while (!diary.empty()) {
    ScheduledSpawn next = diary.top();
    diary.pop();
    registry().visit(next.spawner, [&](Spawner& spawner, const Pose& pose) {
      const bool full = spawner.rule.limit && next.copies >= *spawner.rule.limit;
      if (!full && spawn(spawner, pose, next.spawner)) {
        ++next.copies;
      } else if (full || !registry().has<SpawnCallback>(next.spawner)) {
        // No copy can end, and no template appear, before the next tick: so the waits until then
        // need not be drawn.
        const Nanoseconds longest = intervalOf(spawner.rule.maxInterval);
        next.time += (now - next.time) / longest * longest;
      }
      ++spawner.waits;
      next.time += spawner.lengthOfWait(streamOf(next.spawner));
      spawner.due = next.time;
    });
    if (next.time <= now) {
      diary.push(next);
    }
  }
}

void SpawnSystem::forgetNumbersOfDestroyedParents() {
  const auto entries = seen_ ? registry().journal().since(*seen_) : std::nullopt;
  seen_ = registry().journal().end();
  const auto endsParent = [&](const Journal::Entry& entry) {
    return entry.kind == Journal::Kind::Destroyed &&
           numberedParents_.contains(slotOf(entry.entity));
  };
  if (entries && std::ranges::none_of(*entries, endsParent)) {
    return;
  }
  numberedParents_ = {};
  std::erase_if(context_.numbers, [this](const auto& entry) {
    const EntityId parent = entry.first.first;
    if (registry().alive(parent)) {
      numberedParents_.insert(slotOf(parent));
    }
    return parent != EntityId::None && !registry().alive(parent);
  });
}

Random SpawnSystem::streamOf(EntityId spawner) const {
  return context_.random.fork(identityOf(registry(), spawner).key);
}

bool SpawnSystem::spawn(const Spawner& spawner, const Pose& pose, EntityId entity) {
  const Random stream = streamOf(entity);
  const std::uint64_t key = Random(identityOf(registry(), entity).key).fork(spawner.waits).next();
  EntityId copy = EntityId::None;
  if (registry().has<SpawnCallback>(entity)) {
    const SpawnCallback& callback = registry().get<SpawnCallback>(entity);
    Random random = streamFor(stream.fork(spawner.waits), Draw::Callback);
    copy = callback.create(registry(), random);
    registry().add(copy, Name{encodePathName(callback.name)});
    registry().add(copy, context_.factory.nextIdentity(key));
  } else {
    copy = context_.factory.copy(spawner.rule.original, key, entity);
  }
  if (!registry().has<Name>(copy)) {
    return false;
  }

  const EntityId parent = registry().parentOf(entity);
  const std::string& name = registry().get<Name>(copy).step;
  Pose place = spawner.placeOfCopy(pose, stream);
  place.scale = registry().find<Pose>(copy).value_or(Pose{}).scale;
  registry().add(copy, Name{fmt::format("{}#{}", name, ++context_.numbers[{parent, name}])});
  registry().add(copy, place);
  registry().add(copy, Parent{parent});
  registry().add(copy, SpawnedBy{entity});
  numberedParents_.insert(slotOf(parent));
  if (EventLog* events = ifEnabled(context_.events)) {
    events->add(EventKind::Spawn, copy).spawner = pathOf(registry(), entity);
  }
  requireWithinLimits(entity);
  return true;
}

void SpawnSystem::requireWithinLimits(EntityId spawner) const {
  const auto stop = [&](const std::string& limit, std::string_view flag) {
    throw RunawaySpawner(fmt::format(
        "at tick {} the spawner {} passed the limit of {}; give it a 'limit' or its template a "
        "'lifetime', or raise {}",
        context_.clock.tick, quote(pathOf(registry(), spawner)), limit, flag));
  };
  if (registry().size() + registry().newbornCount() > context_.limits.entities) {
    stop(countOf(context_.limits.entities, "entity"), "--max-entities");
  }
  // A template that holds its own spawner nests one level deeper with each generation.
  std::uint64_t depth = 0;
  for (EntityId above = spawner; above != EntityId::None; above = registry().parentOf(above)) {
    ++depth;
  }
  if (depth > context_.limits.depth) {
    stop(countOf(context_.limits.depth, "level") + " of nesting", "--max-depth");
  }
}

}  // namespace worldc::sim
