#include "worldc/format/file/world_file.h"

#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>
#include <utility>

#include <fmt/core.h>

#include "worldc/format/file/container.h"
#include "worldc/format/file/damage.h"
#include "worldc/format/file/invariants.h"
#include "worldc/format/file/scene.h"
#include "worldc/format/model/drawing.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/files.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

/// Arrays share a section up to this size: enough for zstd to find what they have in common, yet
/// little to inflate for the sake of one of them.
constexpr std::uint64_t kSharedSectionBytes = std::uint64_t{4} << 20;

std::vector<SectionParts> arrangeSections(const EncodedScene& scene) {
  std::vector<SectionParts> sections{{scene.message}};
  std::uint64_t room = 0;
  for (const Array& array : scene.arrays) {
    const std::uint64_t size = alignedPartSize(array.byteCount());
    if (size > room) {
      sections.emplace_back();
      room = std::max(size, kSharedSectionBytes);
    }
    sections.back().push_back(array.bytes());
    room -= size;
  }
  return sections;
}

/// An open file, which lives for as long as any of its arrays.
struct WorldBytes {
  WorldBytes(std::string_view fileName, std::string bytes, const Limits& limits)
      : name(fileName), container(std::move(bytes), limits) {}

  std::string name;
  ContainerReader container;
};

[[noreturn]] void refuseDamaged(std::string_view name, std::string_view damage) {
  throw Failure(fmt::format("'{}' is a damaged world: {}", name, damage));
}

class LazySection {
 public:
  LazySection(std::shared_ptr<const WorldBytes> file, std::size_t index)
      : file_(std::move(file)), index_(index) {}

  std::string_view fileName() const { return file_->name; }

  std::span<const std::byte> content() {
    const std::lock_guard lock(mutex_);
    if (content_.empty()) {
      content_ = file_->container.inflate(index_);
    }
    return content_;
  }

 private:
  std::shared_ptr<const WorldBytes> file_;
  std::size_t index_;
  std::mutex mutex_;
  std::vector<std::byte> content_;
};

class StoredArray final : public Array::Storage {
 public:
  StoredArray(std::shared_ptr<LazySection> section, std::uint64_t offset, const ArrayInfo& info)
      : section_(std::move(section)), offset_(offset), info_(info) {}

  std::span<const std::byte> bytes() const override {
    const std::size_t size = info_.size * bytesIn(info_.scalar);
    if (verified_ == nullptr) {
      try {
        const auto bytes = section_->content().subspan(offset_, size);
        if (digestOf(bytes) != info_.digest) {
          throw Damage("an array does not match its digest");
        }
        verified_ = bytes.data();
      } catch (const Damage& damage) {
        refuseDamaged(section_->fileName(), damage.what());
      }
    }
    return {verified_.load(), size};
  }

  Digest digest() const override { return info_.digest; }

 private:
  std::shared_ptr<LazySection> section_;
  std::uint64_t offset_;
  ArrayInfo info_;
  mutable std::atomic<const std::byte*> verified_ = nullptr;
};

std::vector<Array> locateArrays(const std::shared_ptr<const WorldBytes>& file,
                                std::span<const ArrayInfo> infos) {
  constexpr const char* kMismatch = "its arrays do not match its sections";
  const std::vector<SectionSize>& sizes = file->container.summary().sections;
  std::vector<Array> arrays;
  for (std::size_t index = 1; index < sizes.size(); ++index) {
    const auto section = std::make_shared<LazySection>(file, index);
    std::uint64_t offset = 0;
    for (std::uint32_t part = 0; part < file->container.partCount(index); ++part) {
      if (arrays.size() == infos.size() || offset > sizes[index].unpacked) {
        throw Damage(kMismatch);
      }
      const ArrayInfo& info = infos[arrays.size()];
      if (info.size > (sizes[index].unpacked - offset) / bytesIn(info.scalar)) {
        throw Damage(kMismatch);
      }
      arrays.emplace_back(info.scalar, info.size,
                          std::make_shared<StoredArray>(section, offset, info));
      offset += alignedPartSize(arrays.back().byteCount());
    }
  }
  if (arrays.size() != infos.size()) {
    throw Damage(kMismatch);
  }
  return arrays;
}

}  // namespace

Digest contentHash(const World& world) { return digestOf(encodeScene(world).message); }

std::uint64_t WorldFileSummary::unpackedBytes() const {
  std::uint64_t total = 0;
  for (const SectionSize& section : sections) {
    total += section.unpacked;
  }
  return total;
}

std::uint64_t unpackedSizeOf(const World& world) {
  const EncodedScene scene = encodeScene(world);
  std::uint64_t size = scene.message.size();
  for (const Array& array : scene.arrays) {
    size += alignedPartSize(array.byteCount());
  }
  return size;
}

PackedWorld packWorld(const World& world, unsigned threads, int level) {
  const EncodedScene scene = encodeScene(world);
  return writeContainer(digestOf(scene.message), arrangeSections(scene), threads, level);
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
    World world = decodeScene(
        message, [&](std::span<const ArrayInfo> infos) { return locateArrays(file, infos); },
        limits);
    checkInvariants(world);
    if (countParts(world) > limits.entities) {
      throw Failure(fmt::format("it draws more meshes than the limit of {} (--max-entities)",
                                limits.entities));
    }
    return {std::move(world), file->container.summary()};
  } catch (const Damage& damage) {
    refuseDamaged(name, damage.what());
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
