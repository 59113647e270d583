#pragma once

// The state hash after each tick of one run, as text. worldc-simulation(7) specifies the file.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/format/support/digest.h"
#include "worldc/runtime/clock.h"
#include "worldc/runtime/settings.h"
#include "worldc/runtime/state/version.h"

namespace worldc {
class Sink;
}

namespace worldc::sim {

struct HashLog {
  std::uint32_t simulationVersion = kSimulationVersion;
  std::uint64_t seed = 0;
  std::uint32_t rate = kDefaultRate;
  std::uint64_t firstTick = 0;
  std::vector<Digest> hashes;  ///< Of consecutive ticks; never empty.
  std::optional<std::uint64_t> statedLastTick;
  std::vector<Setting> settings;

  std::uint64_t lastTick() const { return firstTick + hashes.size() - 1; }
  /// Past `lastTick()` if the file has been cut short.
  std::uint64_t endOfRun() const { return std::max(lastTick(), statedLastTick.value_or(0)); }

  /// How a run differs from the log at this tick, if it does. Ticks before the log pass, but those
  /// after it do not, so that a file that was cut short cannot vouch for a whole run.
  std::optional<std::string> differenceAt(std::uint64_t tick, const Digest& hash) const;
};

/// Without `lastTick`, a reader cannot tell whether the file has been cut short. `settings`
/// are recorded only with it.
void writeHashLogHeader(Sink& sink, std::uint64_t seed, std::uint32_t rate,
                        std::optional<std::uint64_t> lastTick = std::nullopt,
                        std::span<const Setting> settings = {},
                        std::uint32_t simulationVersion = kSimulationVersion);
void writeHashLogLine(Sink& sink, std::uint64_t tick, const Digest& hash);

/// Throws `Failure`, which mentions `name` and the line, unless the text is a hash file.
HashLog readHashLog(std::string_view text, std::string_view name);

}  // namespace worldc::sim
