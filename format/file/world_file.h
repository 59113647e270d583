#pragma once

// Stores and opens worlds. worldc-world(5) specifies the file.

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/format/limits.h"
#include "worldc/format/model/world.h"
#include "worldc/format/support/digest.h"

namespace worldc {

/// The version that this build writes. It reads this one and all before it.
inline constexpr std::uint32_t kWorldFormatVersion = 1;

/// Depends on the world's meaning alone: not on how it was written, built or compressed.
Digest contentHash(const World& world);

/// Levels are zstd's.
inline constexpr int kDefaultCompressionLevel = 3;
inline constexpr int kHighestCompressionLevel = 19;

struct SectionSize {
  std::uint64_t stored = 0;
  std::uint64_t unpacked = 0;
  std::vector<Digest> arrays;  ///< Those that it holds.
};

/// What a world file says of itself.
struct WorldFileSummary {
  std::uint32_t formatVersion = kWorldFormatVersion;
  Digest contentHash;
  std::uint64_t fileBytes = 0;
  std::vector<SectionSize> sections;  ///< The scene, and then the arrays.

  std::uint64_t unpackedBytes() const;
};

struct PackedWorld {
  std::string bytes;
  WorldFileSummary summary;
};

/// The bytes are the same for any number of threads.
PackedWorld packWorld(const World& world, unsigned threads = 1,
                      int level = kDefaultCompressionLevel);

/// What `Limits::worldBytes` is compared with when the world is opened.
std::uint64_t unpackedSizeOf(const World& world);

struct OpenedWorld {
  World world;
  WorldFileSummary summary;
};

/// Whether these first bytes of a file are a world's, be it whole or damaged.
bool startsLikeWorld(std::string_view bytes);

/// Safe on untrusted bytes: throws `Failure`, which mentions `name`, if they are damaged, past a
/// limit or of a newer format. Arrays stay compressed until they are used.
OpenedWorld unpackWorld(std::string bytes, std::string_view name, const Limits& limits = {});

/// Reads and unpacks a file.
OpenedWorld openWorld(const std::filesystem::path& path, const Limits& limits = {});

}  // namespace worldc
