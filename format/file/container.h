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

using SectionParts = std::vector<std::span<const std::byte>>;

PackedWorld writeContainer(const Digest& contentHash, std::span<const SectionParts> sections,
                           unsigned threads, int level);

class ContainerReader {
 public:
  /// Checks the header, the table and every checksum. Throws `Damage`, or `Failure` for a newer
  /// version or past a limit.
  ContainerReader(std::string bytes, const Limits& limits);

  const WorldFileSummary& summary() const { return summary_; }
  std::uint32_t partCount(std::size_t section) const { return sections_[section].partCount; }
  /// Throws `Damage`.
  std::vector<std::byte> inflate(std::size_t section) const;

 private:
  struct Section {
    std::string_view stored;
    std::uint32_t partCount;
  };

  const std::string bytes_;
  WorldFileSummary summary_;
  std::vector<Section> sections_;
};

}  // namespace worldc
