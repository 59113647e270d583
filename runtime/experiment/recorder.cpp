#include "worldc/runtime/experiment/recorder.h"

#include <algorithm>
#include <unordered_map>

#include <fmt/core.h>

#include "worldc/runtime/experiment/path_pattern.h"
#include "worldc/runtime/space.h"

namespace worldc::sim {
namespace {

class Recorder {
 public:
  explicit Recorder(const Simulation& simulation)
      : simulation_(simulation), registry_(simulation.registry()) {}

  void look() {
    const double seconds = static_cast<double>(simulation_.clock().tick) / simulation_.clock().rate;
    std::erase_if(tracks_, [&](const auto& entry) {
      const bool gone = !registry_.alive(entry.first);
      if (gone) {
        recording_[entry.second].goneAt = seconds;
      }
      return gone;
    });
    for (const EntityId entity : everything_.in(registry_)) {
      if (registry_.has<Origin>(entity)) {
        note(trackOf(entity).sightings, {seconds, registry_.find<Pose>(entity).value_or(Pose()),
                                         worldPosition(registry_, entity)});
      }
    }
  }

  Recording take() { return std::move(recording_); }

 private:
  Track& trackOf(EntityId entity) {
    const auto [known, added] = tracks_.try_emplace(entity, recording_.size());
    if (added) {
      const auto parent = tracks_.find(registry_.parentOf(entity));
      const std::string step = registry_.find<Name>(entity).value_or(Name()).step;
      recording_.push_back({registry_.get<Origin>(entity).index,
                            parent == tracks_.end() ? std::nullopt : std::optional(parent->second),
                            step.substr(std::min(step.find('#'), step.size()))});
    }
    return recording_[known->second];
  }

  void note(std::vector<PoseSample>& sightings, const PoseSample& now) {
    const auto isAsNow = [&](const PoseSample& earlier) {
      return earlier.pose == now.pose && earlier.worldPosition == now.worldPosition;
    };
    if (sightings.size() >= 2 && std::all_of(sightings.end() - 2, sightings.end(), isAsNow)) {
      sightings.back() = now;
      return;
    }
    sightings.push_back(now);
    if (const std::uint64_t limit = simulation_.options().limits.entities; ++count_ > limit) {
      throw Failure(
          fmt::format("the run has more than {} poses to record; record fewer with --every, "
                      "or raise --max-entities",
                      limit));
    }
  }

  const Simulation& simulation_;
  const Registry& registry_;
  Selection everything_{{}};
  std::unordered_map<EntityId, std::size_t> tracks_;
  Recording recording_;
  std::uint64_t count_ = 0;
};

}  // namespace

Recording record(Simulation& simulation, std::uint64_t ticks, std::uint64_t every) {
  Recorder recorder(simulation);
  const auto look = [&] { simulation.withAnchorsFitted([&] { recorder.look(); }); };
  look();
  while (ticks > 0) {
    const std::uint64_t step = std::min(ticks, every);
    simulation.step(step);
    ticks -= step;
    look();
  }
  return recorder.take();
}

}  // namespace worldc::sim
