#pragma once

// The outer layer of a world file: a header, a table of sections, and each section under zstd.
// It knows nothing of what the sections mean.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/format/file/world_file.h"

namespace worldc {

/// Like PNG's, it shows at once whether a transfer has stripped high bits or changed line ends.
inline constexpr std::string_view kWorldMagic = "\x89WORLD\r\n";

/// Each part of a section starts at a multiple of this.
inline constexpr std::uint64_t kPartAlignment = 8;

constexpr std::uint64_t alignedPartSize(std::uint64_t bytes) {
  return (bytes + kPartAlignment - 1) / kPartAlignment * kPartAlignment;
}

enum class SectionEncoding : std::uint32_t {
  Plain = 1,
  Filtered = 2,  ///< An `ArrayFilter` for each part comes before the parts.
};

struct SectionLayout {
  std::uint32_t partCount = 1;
  SectionEncoding encoding = SectionEncoding::Plain;
};

struct PackedSection {
  std::string bytes;
  std::uint64_t unpackedBytes = 0;
  SectionLayout layout;
};

PackedSection packSection(std::span<const std::byte> content, SectionLayout layout, int level);

/// A scene may be most of its world, so threads share it. Their number changes no byte.
PackedSection packScene(std::span<const std::byte> message, int level, unsigned threads);

/// Gives each long plane a zstd block of its own, and with it codes that suit its bytes.
PackedSection packColumns(std::span<const std::byte> message,
                          std::span<const std::size_t> planeStarts, int level);

/// How small zstd's fastest level makes these bytes.
std::size_t quickPackedSize(std::span<const std::byte> content);

PackedWorld writeContainer(WorldFormat format, const Digest& contentHash,
                           std::span<const PackedSection> sections);

class ContainerReader {
 public:
  /// Checks the header, the table and every checksum. Throws `Damage`, or `Failure` for a newer
  /// version or past a limit.
  ContainerReader(std::string bytes, const Limits& limits);

  const WorldFileSummary& summary() const { return summary_; }
  SectionLayout layout(std::size_t section) const { return sections_[section].layout; }
  /// Throws `Damage`.
  std::vector<std::byte> inflate(std::size_t section) const;

 private:
  struct Section {
    std::string_view stored;
    SectionLayout layout;
  };

  const std::string bytes_;
  WorldFileSummary summary_;
  std::vector<Section> sections_;
};

}  // namespace worldc
