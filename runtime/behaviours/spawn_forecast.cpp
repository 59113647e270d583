#include "worldc/runtime/behaviours/spawn_forecast.h"

#include <algorithm>
#include <map>
#include <vector>

#include "worldc/runtime/behaviours/lifetime.h"
#include "worldc/runtime/behaviours/spawn.h"

namespace worldc::sim {
namespace {

Nanoseconds longestWait(const behaviour::Spawn& rule) {
  return std::max(
      {nanosecondsIn(rule.minInterval), nanosecondsIn(rule.maxInterval), Nanoseconds{1}});
}

/// What each copy of a template brings.
struct CopyCost {
  std::uint64_t entities = 0;
  Nanoseconds shortestLife = kEndOfTime;
  std::vector<const behaviour::Spawn*> spawners;
};

class Forecast {
 public:
  Forecast(const Registry& registry, const EntityFactory& factory, Clock clock, std::uint64_t limit)
      : registry_(registry), factory_(factory), start_(clock), limit_(limit) {}

  /// The spawner that is most to blame, if the limit is passed by then.
  std::optional<EntityId> culpritAt(std::uint64_t tick) {
    horizon_ = endOf(tick);
    lastTickLength_ = horizon_ - endOf(tick - 1);
    population_ = 0;
    std::uint64_t largestShare = 0;
    EntityId culprit = EntityId::None;
    registry_.each([&](const Spawner& spawner, const Pose& /*pose*/, EntityId entity) {
      const std::uint64_t before = population_;
      // A limited spawner that has begun may have no room left.
      if (spawner.due && (!spawner.rule.limit || spawner.waits == 0) && lasts(entity)) {
        countDescendants(spawner.rule, *spawner.due);
      }
      if (population_ - before > largestShare) {
        largestShare = population_ - before;
        culprit = entity;
      }
    });
    return population_ > limit_ ? std::optional(culprit) : std::nullopt;
  }

 private:
  /// Copies of one spawner that have been counted, while what they spawn has not.
  struct Series {
    const CopyCost* cost;
    Nanoseconds due;
    Nanoseconds wait;
    std::uint64_t copies;
  };

  Nanoseconds endOf(std::uint64_t tick) const { return Clock{start_.rate, tick}.now(); }

  bool lasts(EntityId entity) const {
    for (; entity != EntityId::None; entity = registry_.parentOf(entity)) {
      if (const auto lifetime = registry_.find<Lifetime>(entity);
          lifetime && lifetime->end <= horizon_) {
        return false;
      }
    }
    return true;
  }

  const CopyCost& costOf(EntityIndex original) {
    const auto [known, added] = costs_.try_emplace(original);
    CopyCost& cost = known->second;
    for (const EntityIndex member :
         added ? factory_.membersOf(original) : std::vector<EntityIndex>()) {
      ++cost.entities;
      for (const Behaviour& behaviour : factory_.behavioursOf(member)) {
        if (const auto* rule = std::get_if<behaviour::Spawn>(&behaviour)) {
          cost.spawners.push_back(rule);
        } else if (const auto* life = std::get_if<behaviour::Lifetime>(&behaviour)) {
          cost.shortestLife = std::min(cost.shortestLife, nanosecondsIn(life->seconds));
        }
      }
    }
    return cost;
  }

  /// Each step stands for a copy, so this costs less than the run would.
  void countDescendants(const behaviour::Spawn& rule, Nanoseconds due) {
    unvisited_.clear();
    countCopies(rule, due);
    while (!unvisited_.empty() && population_ <= limit_) {
      Series& series = unvisited_.back();
      const CopyCost& cost = *series.cost;
      const Nanoseconds birth = endOf(std::max(start_.tickAt(series.due), start_.tick + 1));
      series.due += series.wait;
      if (--series.copies == 0) {
        unvisited_.pop_back();
      }
      for (const behaviour::Spawn* inner : cost.spawners) {
        countCopies(*inner, birth + longestWait(*inner));
      }
    }
  }

  void countCopies(const behaviour::Spawn& rule, Nanoseconds due) {
    const CopyCost& cost = costOf(rule.original);
    if (due > horizon_ || population_ > limit_) {
      return;
    }
    const Nanoseconds wait = longestWait(rule);
    const bool mayEnd = cost.shortestLife <= horizon_ - start_.now();
    std::uint64_t copies = (horizon_ - due) / wait + 1;
    if (mayEnd) {
      const Nanoseconds window = std::max(cost.shortestLife, lastTickLength_);
      copies = rule.limit ? 0 : std::min(copies, window / wait);
    }
    copies = std::min<std::uint64_t>(copies, rule.limit.value_or(UINT32_MAX));
    population_ += copies * cost.entities;
    if (!mayEnd && copies > 0 && !cost.spawners.empty()) {
      unvisited_.push_back({&cost, due, wait, copies});
    }
  }

  const Registry& registry_;
  const EntityFactory& factory_;
  Clock start_;
  std::uint64_t limit_;
  std::map<EntityIndex, CopyCost> costs_;

  Nanoseconds horizon_ = 0;
  Nanoseconds lastTickLength_ = 0;
  std::uint64_t population_ = 0;
  std::vector<Series> unvisited_;
};

}  // namespace

std::optional<Runaway> forecastRunaway(const Registry& registry, const EntityFactory& factory,
                                       Clock clock, std::uint64_t lastTick, std::uint64_t limit) {
  Forecast forecast(registry, factory, clock, limit);
  // A flood may have ebbed by the last tick, and a near horizon makes for a better message.
  for (std::uint64_t ahead = 1, tick = clock.tick; tick < lastTick; ahead *= 2) {
    tick = clock.tick + std::min(ahead, lastTick - clock.tick);
    if (const std::optional<EntityId> culprit = forecast.culpritAt(tick)) {
      return Runaway{*culprit, tick};
    }
  }
  return std::nullopt;
}

}  // namespace worldc::sim
