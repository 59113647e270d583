#include "worldc/cli/run/run_recorder.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/format/support/text.h"

namespace worldc::cli {

RunRecorder::RunRecorder(const sim::Experiment& experiment, const RecordedRun& recorded,
                         const RunFlags& flags)
    : experiment_(experiment), recorded_(recorded), flags_(flags) {
  if (flags_.save) {
    save_.emplace(*flags_.save);
  }
  if (flags_.hashes) {
    hashes_.emplace(*flags_.hashes);
  }
  if (hashes_ && !experiment_.until) {
    writeHashHeader(experiment_.ticks);
  }
}

void RunRecorder::writeHashHeader(std::uint64_t lastTick) {
  sim::writeHashLogHeader(*hashes_, experiment_.seeds.first, experiment_.rate, lastTick,
                          experiment_.settings, experiment_.version);
}

void RunRecorder::observe(const sim::Simulation& simulation) {
  const std::uint64_t tick = simulation.clock().tick;
  const bool verifying = recorded_.hashes && !divergence_;
  const Digest hash = hashes_ || verifying ? simulation.hash() : Digest{};
  if (hashes_) {
    sim::writeHashLogLine(experiment_.until ? static_cast<Sink&>(heldHashes_) : *hashes_, tick,
                          hash);
  }
  if (auto difference = verifying ? recorded_.hashes->differenceAt(tick, hash) : std::nullopt) {
    divergence_ = {fmt::format("the hashes in '{}'", *flags_.verify), tick, std::move(*difference)};
  }
}

void RunRecorder::finish(const sim::Simulation& simulation) {
  lastTick_ = simulation.clock().tick;
  if (save_) {
    save_->write(sim::packSnapshot(simulation.snapshot()));
  }
  if (hashes_ && experiment_.until) {
    writeHashHeader(lastTick_);
    hashes_->write(heldHashes_.text);
  }
}

void RunRecorder::commit() {
  for (std::optional<OutputFile>* file : {&save_, &hashes_}) {
    if (*file) {
      (*file)->commit();
    }
  }
  if (recorded_.hashes && !divergence_) {
    log(fmt::format("worldc: note: ticks {} to {} agree with '{}'\n",
                    std::max(recorded_.firstTick(), recorded_.hashes->firstTick), lastTick_,
                    inert(*flags_.verify)));
  }
  if (divergence_ && divergence_->tick == 0) {
    log("worldc: note: the runs differ from the start; give the world, and any --scenario or "
        "--set, that the hashes were recorded with\n");
  }
}

}  // namespace worldc::cli
