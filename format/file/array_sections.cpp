#include "worldc/format/file/array_sections.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <map>
#include <mutex>

#include "worldc/format/file/damage.h"
#include "worldc/format/model/walk.h"

namespace worldc {
namespace {

/// Arrays share a section up to this size: enough for zstd to find what they have in common, yet
/// little to inflate for the sake of one of them.
constexpr std::uint64_t kSharedSectionBytes = std::uint64_t{4} << 20;

static_assert(sizeof(ArrayFilter) == kPartAlignment);

enum class Purpose : std::uint8_t { Terrain, Mesh, File };

struct ArrayUse {
  Purpose purpose = Purpose::File;
  ArrayShape shape;
};

std::map<Digest, ArrayUse> usesOfArrays(const World& world) {
  std::map<Digest, ArrayUse> uses;
  const auto note = [&](const Array& array, ArrayUse use) {
    if (array.byteCount() > kLargestInlineArray) {
      uses.try_emplace(array.digest(), use);
    }
  };
  forEachWithin<Grid>(world.entities, [&](const Grid& grid) {
    note(grid.values, {Purpose::Terrain, {.stride = grid.columns, .grid = true}});
  });
  for (const Field& field : world.library.fields) {
    for (const Frame& frame : field.frames) {
      note(frame.values, {Purpose::Mesh, {static_cast<std::uint32_t>(widthOf(field.type))}});
    }
  }
  return uses;
}

/// Where an array lies in its section.
struct ArrayPlace {
  std::optional<std::uint64_t> filterOffset;
  std::uint64_t offset;
  std::uint64_t bytes;
};

class LazySection {
 public:
  LazySection(std::shared_ptr<const WorldBytes> file, std::size_t index)
      : file_(std::move(file)), index_(index) {}

  /// Undoes the array's filter in place, and publishes its bytes in `ready` once they are checked.
  void prepare(const ArrayPlace& place, const ArrayInfo& info,
               std::atomic<const std::byte*>& ready) {
    const std::lock_guard lock(mutex_);
    if (ready != nullptr) {
      return;
    }
    try {
      if (content_.empty()) {
        content_ = file_->container.inflate(index_);
      }
      const auto bytes = std::span(content_).subspan(place.offset, place.bytes);
      if (place.filterOffset) {
        unfilter(bytes, *place.filterOffset, info);
      }
      if (digestOf(bytes) != info.digest) {
        throw Damage("an array does not match its digest");
      }
      ready = bytes.data();
    } catch (const Damage& damage) {
      damage.refuse(file_->name);
    }
  }

 private:
  void unfilter(std::span<std::byte> bytes, std::uint64_t filterOffset, const ArrayInfo& info) {
    ArrayFilter filter;
    std::memcpy(&filter, &content_[filterOffset], sizeof filter);
    if (!isSound(filter, info.scalar)) {
      throw Damage("an array has an unknown filter");
    }
    if (filter.predictor != Predictor::None) {
      std::vector<std::uint32_t> words(info.size);
      undoFilter(filter, bytes, words);
      std::ranges::copy(std::as_bytes(std::span(words)), bytes.begin());
    }
  }

  std::shared_ptr<const WorldBytes> file_;
  std::size_t index_;
  std::mutex mutex_;
  std::vector<std::byte> content_;
};

class StoredArray final : public Array::Storage {
 public:
  StoredArray(std::shared_ptr<LazySection> section, const ArrayPlace& place, const ArrayInfo& info)
      : section_(std::move(section)), place_(place), info_(info) {}

  std::span<const std::byte> bytes() const override {
    if (ready_ == nullptr) {
      section_->prepare(place_, info_, ready_);
    }
    return {ready_.load(), place_.bytes};
  }

  Digest digest() const override { return info_.digest; }

 private:
  std::shared_ptr<LazySection> section_;
  ArrayPlace place_;
  ArrayInfo info_;
  mutable std::atomic<const std::byte*> ready_ = nullptr;
};

}  // namespace

std::uint64_t mostBytesInSection(const Array& array) {
  return sizeof(ArrayFilter) + alignedPartSize(array.byteCount());
}

std::vector<ArraySection> arrangeArrays(const World& world, std::span<const Array> arrays) {
  std::map<Digest, ArrayUse> uses = usesOfArrays(world);
  std::vector<ArraySection> sections;
  std::uint64_t room = 0;
  Purpose purpose{};
  for (const Array& array : arrays) {
    const ArrayUse& use = uses[array.digest()];
    const std::uint64_t size = alignedPartSize(array.byteCount());
    if (size > room || use.purpose != purpose) {
      sections.emplace_back();
      room = std::max(size, kSharedSectionBytes);
    }
    sections.back().push_back({array, use.shape});
    room -= size;
    purpose = use.purpose;
  }
  return sections;
}

PackedSection packArrays(const ArraySection& section, int level) {
  std::uint64_t size = 0;
  for (const ShapedArray& shaped : section) {
    size += mostBytesInSection(shaped.array);
  }
  std::vector<std::byte> content(size);
  const std::span<std::byte> parts =
      std::span(content).subspan(section.size() * sizeof(ArrayFilter));
  std::size_t offset = 0;
  bool filtered = false;
  for (std::size_t i = 0; i < section.size(); ++i) {
    const auto& [array, shape] = section[i];
    const ArrayFilter filter =
        applyBestFilter(array, shape, parts.subspan(offset, array.byteCount()));
    std::memcpy(&content[i * sizeof filter], &filter, sizeof filter);
    filtered = filtered || filter.predictor != Predictor::None;
    offset += alignedPartSize(array.byteCount());
  }
  const auto count = static_cast<std::uint32_t>(section.size());
  return filtered ? packSection(content, {count, SectionEncoding::Filtered}, level)
                  : packSection(parts, {count, SectionEncoding::Plain}, level);
}

std::vector<Array> locateArrays(const std::shared_ptr<const WorldBytes>& file,
                                std::span<const ArrayInfo> infos, WorldFileSummary& summary) {
  constexpr const char* kMismatch = "its arrays do not match its sections";
  std::vector<Array> arrays;
  for (std::size_t index = 1; index < summary.sections.size(); ++index) {
    const auto section = std::make_shared<LazySection>(file, index);
    const auto [partCount, encoding] = file->container.layout(index);
    const bool filtered = encoding == SectionEncoding::Filtered;
    const std::uint64_t end = summary.sections[index].unpacked;
    std::uint64_t offset = filtered ? partCount * sizeof(ArrayFilter) : 0;
    for (std::uint32_t part = 0; part < partCount; ++part) {
      if (arrays.size() == infos.size() || offset > end) {
        throw Damage(kMismatch);
      }
      const ArrayInfo& info = infos[arrays.size()];
      if (info.size > (end - offset) / bytesIn(info.scalar)) {
        throw Damage(kMismatch);
      }
      const ArrayPlace place{filtered ? std::optional(part * sizeof(ArrayFilter)) : std::nullopt,
                             offset, info.size * bytesIn(info.scalar)};
      arrays.emplace_back(info.scalar, info.size,
                          std::make_shared<StoredArray>(section, place, info));
      summary.sections[index].arrays.push_back(info.digest);
      offset += alignedPartSize(place.bytes);
    }
  }
  if (arrays.size() != infos.size()) {
    throw Damage(kMismatch);
  }
  return arrays;
}

}  // namespace worldc
