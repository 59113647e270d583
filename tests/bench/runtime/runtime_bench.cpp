// Times the built-in systems beside EnTT's owning groups, which call the same arithmetic, and
// measures memory and the scaling of a batch. Ticks alternate between the contestants and the best
// of each counts, so a busy machine slows them alike.

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <functional>
#include <limits>
#include <memory>
#include <vector>

#include <entt/entity/registry.hpp>
#include <fmt/core.h>
#include <malloc.h>

#include "worldc/runtime/experiment/batch.h"
#include "worldc/runtime/runtime.h"

namespace {

using namespace worldc;
using namespace worldc::sim;

constexpr std::size_t kEntities = 1'000'000;
constexpr int kRounds = 60;
constexpr double kDt = 1.0 / kDefaultRate;

struct Turn {
  Quat value;
};

/// A square whose legs take about `LegSeconds`. Each entity starts part of the way along a leg, so
/// the same share of them turns a corner in every tick.
template <int LegSeconds>
behaviour::Patrol patrolAround(Vec3 start, Random& random) {
  constexpr double kSpeed = 2;
  const double side = kSpeed * LegSeconds * random.between(0.5, 1.5);
  return {.route = {start + Vec3{random.between(0, side), 0, 0}, start + Vec3{side, 0, side},
                    start + Vec3{0, 0, side}, start},
          .speed = kSpeed};
}

behaviour::Falling fallingFrom(Vec3 /*start*/, Random& random) {
  return {.speed = random.between(0, 5), .acceleration = 9.81};
}

template <class MakeBehaviour>
std::shared_ptr<const Scene> crowd(std::size_t count, MakeBehaviour makeBehaviour) {
  World world;
  Random random(1);
  world.entities.resize(count);
  for (Entity& entity : world.entities) {
    const Vec3 start{random.between(0, 1000), random.between(0, 100), random.between(0, 1000)};
    entity.name = "unit";
    entity.transform = Pose{.position = start};
    entity.behaviours = {makeBehaviour(start, random)};
  }
  return std::make_shared<const Scene>(std::move(world));
}

std::size_t heapBytes() {
  const struct mallinfo2 heap = ::mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

std::vector<double> bestSeconds(const std::vector<std::function<void()>>& contestants, int rounds) {
  std::vector<double> best(contestants.size(), std::numeric_limits<double>::max());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < contestants.size(); ++i) {
      const auto start = std::chrono::steady_clock::now();
      contestants[i]();
      const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
      best[i] = std::min(best[i], taken.count());
    }
  }
  return best;
}

/// The peer twice over: with the components that worldc has, and with the pose split by hand so
/// that its loop touches positions alone.
struct Peers {
  entt::registry same;
  entt::registry split;

  template <class... Components>
  void add(const Pose& pose, const Components&... components) {
    const entt::entity whole = same.create();
    const entt::entity parts = split.create();
    same.emplace<Pose>(whole, pose);
    split.emplace<Vec3>(parts, pose.position);
    split.emplace<Turn>(parts, pose.rotation);
    (same.emplace<Components>(whole, components), ...);
    (split.emplace<Components>(parts, components), ...);
  }
};

struct FallingContest {
  static constexpr auto kMake = fallingFrom;

  static void enter(Registry& ours, Peers& peers) {
    ours.each([&](const Pose& pose, const Falling& falling) { peers.add(pose, falling); });
  }

  static void tickSame(entt::registry& registry) {
    registry.group<Falling, Pose>().each([](Falling& falling, Pose& pose) {
      pose.position.y = falling.fallOrRest(pose.position.y, falling.floor, kDt);
    });
  }

  static void tickSplit(entt::registry& registry) {
    registry.group<Falling, Vec3>().each([](Falling& falling, Vec3& position) {
      position.y = falling.fallOrRest(position.y, falling.floor, kDt);
    });
  }
};

template <int LegSeconds>
struct PatrolContest {
  static constexpr auto kMake = patrolAround<LegSeconds>;

  static void enter(Registry& ours, Peers& peers) {
    ours.each([&](const Pose& pose, const Patrol& patrol, const Route& route) {
      peers.add(pose, patrol, route);
    });
  }

  static void tickSame(entt::registry& registry) {
    registry.group<Patrol, Route, Pose>().each([](Patrol& patrol, const Route& route, Pose& pose) {
      if (!patrol.approach(pose.position, patrol.speed * kDt)) {
        patrol.walk(pose, route.points(), patrol.speed * kDt);
      }
    });
  }

  static void tickSplit(entt::registry& registry) {
    registry.group<Patrol, Route, Vec3, Turn>().each(
        [](Patrol& patrol, const Route& route, Vec3& position, Turn& turn) {
          if (!patrol.approach(position, patrol.speed * kDt)) {
            Pose pose{.position = position, .rotation = turn.value};
            patrol.walk(pose, route.points(), patrol.speed * kDt);
            position = pose.position;
            turn.value = pose.rotation;
          }
        });
  }
};

bool endAlike(const Registry& ours, const Peers& peers) {
  bool alike = true;
  ours.each([&](const Pose& pose, EntityId entity) {
    const entt::entity twin{slotOf(entity)};
    alike =
        alike && peers.same.get<Pose>(twin) == pose && peers.split.get<Vec3>(twin) == pose.position;
  });
  return alike;
}

/// Returns whether all three ended with the same bits.
template <class Contest>
bool race(std::string_view name) {
  const auto scene = crowd(kEntities, Contest::kMake);
  const std::size_t heapBefore = heapBytes();
  Simulation simulation(scene);
  simulation.step();
  const std::size_t bytesEach = (heapBytes() - heapBefore) / kEntities;

  Peers peers;
  Contest::enter(simulation.registry(), peers);
  const std::vector<double> seconds =
      bestSeconds({[&] { simulation.step(); }, [&] { Contest::tickSame(peers.same); },
                   [&] { Contest::tickSplit(peers.split); }},
                  kRounds);
  const auto millionsASecond = [&](std::size_t i) { return kEntities / seconds[i] / 1e6; };
  fmt::print("{:18} {:7.0f} {:7.0f} {:6.2f} {:12.0f} {:6.2f} {:13}\n", name, millionsASecond(0),
             millionsASecond(1), seconds[1] / seconds[0], millionsASecond(2),
             seconds[2] / seconds[0], bytesEach);
  return endAlike(simulation.registry(), peers);
}

void timeBatch() {
  constexpr std::size_t kGuards = 1000;
  const Batch batch(crowd(kGuards, patrolAround<2>), {.ticks = 600, .seeds = {1, 64}});
  const std::vector<double> seconds =
      bestSeconds({[&] { batch.run(1, {}); }, [&] { batch.run(2, {}); }}, 15);
  fmt::print("\nA batch of {} runs: {:.2f} s on one thread, {:.2f} s on two; ratio {:.2f}\n",
             batch.size(), seconds[0], seconds[1], seconds[0] / seconds[1]);
}

}  // namespace

int main() try {
  fmt::print("Million updates a second on {} entities, one thread, best of {} ticks\n", kEntities,
             kRounds);
  fmt::print("{:18} {:>7} {:>7} {:>6} {:>12} {:>6} {:>13}\n", "", "worldc", "EnTT", "ratio",
             "EnTT, split", "ratio", "bytes/entity");
  if (!race<FallingContest>("falling") || !race<PatrolContest<20>>("patrol, 20 s legs") ||
      !race<PatrolContest<2>>("patrol, 2 s legs")) {
    throw Failure("worldc and EnTT ended in different states");
  }
  timeBatch();
  return EXIT_SUCCESS;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return EXIT_FAILURE;
}
