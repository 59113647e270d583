#include "worldc/format/file/world_file.h"

#include <memory>
#include <utility>

#include <fmt/core.h>

#include "worldc/format/file/array_sections.h"
#include "worldc/format/file/damage.h"
#include "worldc/format/file/invariants.h"
#include "worldc/format/file/scene.h"
#include "worldc/format/model/drawing.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/files.h"
#include "worldc/format/support/parallel.h"
#include "worldc/format/support/text.h"

namespace worldc {

Digest contentHash(const World& world) { return digestOf(encodeScene(world).message); }

std::uint64_t WorldFileSummary::unpackedBytes() const {
  std::uint64_t total = 0;
  for (const SectionSize& section : sections) {
    total += section.unpacked;
  }
  return total;
}

std::uint64_t unpackedSizeOf(const World& world) {
  const SceneSize scene = measureScene(world);
  std::uint64_t size = scene.messageBytes;
  for (const Array& array : scene.arrays) {
    size += mostBytesInSection(array);
  }
  return size;
}

PackedWorld packWorld(const World& world, unsigned threads, int level) {
  const EncodedScene scene = encodeScene(world);
  const std::vector<ArraySection> arranged = arrangeArrays(world, scene.arrays);
  std::vector<PackedSection> sections(1 + arranged.size());
  parallelFor(sections.size(), threads, [&](std::size_t i) {
    sections[i] =
        i == 0 ? packScene(scene.message, level, threads) : packArrays(arranged[i - 1], level);
  });
  PackedWorld packed = writeContainer(digestOf(scene.message), sections);
  for (std::size_t i = 0; i < arranged.size(); ++i) {
    for (const ShapedArray& shaped : arranged[i]) {
      packed.summary.sections[i + 1].arrays.push_back(shaped.array.digest());
    }
  }
  return packed;
}

bool startsLikeWorld(std::string_view bytes) {
  // No source starts with either half, so a world is still known if the other one is damaged.
  return bytes.starts_with(kWorldMagic.substr(0, 2)) || bytes.substr(0, 6).ends_with("WORLD");
}

OpenedWorld unpackWorld(std::string bytes, std::string_view name, const Limits& limits) {
  if (!startsLikeWorld(bytes)) {
    throw Failure(fmt::format("'{}' is not a world file", name));
  }
  try {
    const auto file = std::make_shared<const WorldBytes>(name, std::move(bytes), limits);
    const std::vector<std::byte> message = file->container.inflate(0);
    if (digestOf(message) != file->container.summary().contentHash) {
      throw Damage("its scene does not match its content hash");
    }
    WorldFileSummary summary = file->container.summary();
    World world = decodeScene(
        message,
        [&](std::span<const ArrayInfo> infos) { return locateArrays(file, infos, summary); },
        limits);
    checkInvariants(world);
    if (countParts(world) > limits.entities) {
      throw Failure(fmt::format("it draws more meshes than the limit of {} (--max-entities)",
                                limits.entities));
    }
    return {std::move(world), std::move(summary)};
  } catch (const Damage& damage) {
    damage.refuse(name);
  } catch (const Failure& refusal) {
    throw Failure(fmt::format("cannot open '{}': {}", name, refusal.what()));
  }
}

OpenedWorld openWorld(const std::filesystem::path& path, const Limits& limits) {
  std::optional<std::string> bytes = readFile(path, limits.worldBytes);
  if (!bytes) {
    throw Failure(
        fmt::format("cannot open '{}': it is larger than the limit of {} (--max-world-size)",
                    path.string(), byteSize(limits.worldBytes)));
  }
  return unpackWorld(std::move(*bytes), path.string(), limits);
}

}  // namespace worldc
