#include "worldc/format/file/world_file.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <memory>
#include <utility>

#include <fmt/core.h>

#include "worldc/format/file/array_sections.h"
#include "worldc/format/file/columnar_scene.h"
#include "worldc/format/file/damage.h"
#include "worldc/format/file/invariants.h"
#include "worldc/format/file/scene.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/files.h"
#include "worldc/format/support/parallel.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

std::uint64_t mostBytesInSections(std::span<const Array> arrays) {
  std::uint64_t size = 0;
  for (const Array& array : arrays) {
    size += mostBytesInSection(array);
  }
  return size;
}

struct SceneToPack {
  WorldFormat format;
  std::span<const std::byte> message;
  std::span<const Array> arrays;
  std::function<PackedSection()> pack;
};

PackedWorld packSections(const World& world, const SceneToPack& scene, unsigned threads,
                         int level) {
  const std::vector<ArraySection> arranged = arrangeArrays(world, scene.arrays);
  std::vector<PackedSection> sections(1 + arranged.size());
  parallelFor(sections.size(), threads, [&](std::size_t i) {
    sections[i] = i == 0 ? scene.pack() : packArrays(arranged[i - 1], level);
  });
  PackedWorld packed = writeContainer(scene.format, digestOf(scene.message), sections);
  for (std::size_t i = 0; i < arranged.size(); ++i) {
    for (const ShapedArray& shaped : arranged[i]) {
      packed.summary.sections[i + 1].arrays.push_back(shaped.array.digest());
    }
  }
  return packed;
}

ViewedWorld viewSections(const std::shared_ptr<const WorldBytes>& file, const Limits& limits) {
  WorldFileSummary summary = file->container.summary();
  std::vector<std::byte> message = file->container.inflate(0);
  demand(digestOf(message) == summary.contentHash, "its scene does not match its content hash");
  const ArrayLocator locate = [&](std::span<const ArrayInfo> infos) {
    return locateArrays(file, infos, summary);
  };
  if (summary.formatVersion == static_cast<std::uint32_t>(WorldFormat::Columns)) {
    OpenedColumns columns = openColumns(std::move(message), locate, limits);
    return {std::move(columns.view), std::move(summary)};
  }
  World world = decodeScene(message, locate, limits);
  checkInvariants(world, limits);
  return {viewOf(std::move(world)), std::move(summary)};
}

OpenedWorld wholeOf(ViewedWorld viewed) {
  return {std::move(*viewed.view).takeWorld(), std::move(viewed.summary)};
}

}  // namespace

Digest contentHash(const World& world) { return contentHash(world, WorldFormat::Records); }

Digest contentHash(const World& world, WorldFormat format) {
  return digestOf(format == WorldFormat::Records ? encodeScene(world).message
                                                 : encodeColumns(world).message.bytes);
}

std::uint64_t WorldFileSummary::unpackedBytes() const {
  std::uint64_t total = 0;
  for (const SectionSize& section : sections) {
    total += section.unpacked;
  }
  return total;
}

std::uint64_t unpackedSizeOf(const World& world) {
  return unpackedSizeOf(world, WorldFormat::Records);
}

std::uint64_t unpackedSizeOf(const World& world, WorldFormat format) {
  if (format == WorldFormat::Records) {
    const SceneSize scene = measureScene(world);
    return scene.messageBytes + mostBytesInSections(scene.arrays);
  }
  constexpr std::uint64_t kNoLimit = std::numeric_limits<std::uint64_t>::max();
  ColumnarScene scene = encodeColumns(world);
  const std::uint64_t stored = scene.message.bytes.size() + mostBytesInSections(scene.arrays);
  const OpenedColumns opened = openColumns(std::move(scene.message.bytes),
                                           [&](std::span<const ArrayInfo>) { return scene.arrays; },
                                           {.entities = kNoLimit, .worldBytes = kNoLimit});
  return std::max(stored, opened.expandedBytes);
}

PackedWorld packWorld(const World& world, unsigned threads, int level) {
  return packWorld(world, WorldFormat::Records, threads, level);
}

PackedWorld packWorld(const World& world, WorldFormat format, unsigned threads, int level) {
  if (format == WorldFormat::Records) {
    const EncodedScene scene = encodeScene(world);
    const auto pack = [&] { return packScene(scene.message, level, threads); };
    return packSections(world, {format, scene.message, scene.arrays, pack}, threads, level);
  }
  const ColumnarScene scene = encodeColumns(world, threads);
  const auto pack = [&] {
    return packColumns(scene.message.bytes, scene.message.planeStarts, level);
  };
  return packSections(world, {format, scene.message.bytes, scene.arrays, pack}, threads, level);
}

bool startsLikeWorld(std::string_view bytes) {
  // No source starts with either half, so a world is still known if the other one is damaged.
  return bytes.starts_with(kWorldMagic.substr(0, 2)) || bytes.substr(0, 6).ends_with("WORLD");
}

ViewedWorld viewWorld(std::string bytes, std::string_view name, const Limits& limits) {
  if (!startsLikeWorld(bytes)) {
    throw Failure(fmt::format("'{}' is not a world file", name));
  }
  try {
    return viewSections(std::make_shared<const WorldBytes>(name, std::move(bytes), limits), limits);
  } catch (const Damage& damage) {
    damage.refuse(name);
  } catch (const Failure& refusal) {
    throw Failure(fmt::format("cannot open '{}': {}", name, refusal.what()));
  }
}

ViewedWorld viewWorldFile(const std::filesystem::path& path, const Limits& limits) {
  std::optional<std::string> bytes = readFile(path, limits.worldBytes);
  if (!bytes) {
    throw Failure(
        fmt::format("cannot open '{}': it is larger than the limit of {} (--max-world-size)",
                    path.string(), byteSize(limits.worldBytes)));
  }
  return viewWorld(std::move(*bytes), path.string(), limits);
}

OpenedWorld unpackWorld(std::string bytes, std::string_view name, const Limits& limits) {
  return wholeOf(viewWorld(std::move(bytes), name, limits));
}

OpenedWorld openWorld(const std::filesystem::path& path, const Limits& limits) {
  return wholeOf(viewWorldFile(path, limits));
}

}  // namespace worldc
