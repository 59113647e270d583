#include "worldc/runtime/state/snapshot.h"

#include <fmt/core.h>

#include "worldc/format/support/failure.h"
#include "worldc/format/support/files.h"
#include "worldc/runtime/state/encoding.h"

namespace worldc::sim {
namespace {

constexpr std::string_view kSnapshotMagic = "\x89WSNAP\r\n";
constexpr std::uint32_t kSnapshotFormat = 1;

std::uint64_t checksumOfBytes(std::string_view bytes) {
  return checksumOf(std::as_bytes(std::span(bytes)));
}

Snapshot readSnapshot(std::string_view bytes) {
  if (!startsAsSnapshot(bytes)) {
    throw Failure("it is not a snapshot");
  }
  Decoder file(bytes.substr(kSnapshotMagic.size()));
  if (const auto format = file.read<std::uint32_t>(); format > kSnapshotFormat) {
    throw Failure(fmt::format("it has format version {}, and this worldc reads up to {}", format,
                              kSnapshotFormat));
  }
  const std::size_t checked = bytes.size() - sizeof(std::uint64_t);
  if (Decoder(bytes.substr(checked)).read<std::uint64_t>() !=
      checksumOfBytes(bytes.substr(0, checked))) {
    throw Failure("it is damaged: its checksum does not match");
  }
  Snapshot snapshot{.simulationVersion = file.read<std::uint32_t>(),
                    .world = {file.read<decltype(Digest::bytes)>()},
                    .seed = file.read<std::uint64_t>(),
                    .clock = file.read<Clock>(),
                    .settings = file.read<std::vector<Setting>>(),
                    .state = file.read<std::string>()};
  if (snapshot.simulationVersion > kSimulationVersion) {
    throw Failure(fmt::format("it has simulation version {}, and this worldc runs up to {}",
                              snapshot.simulationVersion, kSimulationVersion));
  }
  if (!snapshot.clock.valid()) {
    throw Failure("it is damaged: its rate or tick is out of range");
  }
  return snapshot;
}

}  // namespace

bool startsAsSnapshot(std::string_view bytes) { return bytes.starts_with(kSnapshotMagic); }

std::string packSnapshot(const Snapshot& snapshot) {
  StringSink file;
  file.write(kSnapshotMagic);
  Encoder encoder(file);
  encoder.write(kSnapshotFormat);
  encoder.write(snapshot.simulationVersion);
  encoder.write(snapshot.world.bytes);
  encoder.write(snapshot.seed);
  encoder.write(snapshot.clock);
  encoder.write(snapshot.settings);
  encoder.write(snapshot.state);
  encoder.flush();
  encoder.write(checksumOfBytes(file.text));
  encoder.flush();
  return std::move(file.text);
}

Snapshot unpackSnapshot(std::string_view bytes, std::string_view name) {
  try {
    return readSnapshot(bytes);
  } catch (const Failure& reason) {
    throw Failure(fmt::format("cannot resume from '{}': {}", name, reason.what()));
  }
}

}  // namespace worldc::sim
