#pragma once

// Stores and opens worlds. worldc-world(5) specifies the file.

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/format/limits.h"
#include "worldc/format/model/world.h"
#include "worldc/format/model/world_view.h"
#include "worldc/format/support/digest.h"

namespace worldc {

enum class WorldFormat : std::uint8_t {
  Records = 1,  ///< For programs that link the runtime of release 0.1.0.
  Columns = 2,  ///< Smaller, and opened in place.
};

/// The newest version. This build reads and writes it and all before it.
inline constexpr std::uint32_t kWorldFormatVersion = 2;
inline constexpr WorldFormat kNewestWorldFormat{kWorldFormatVersion};

// The functions below take format 1 unless told otherwise, as they did before there was a choice.

/// The hash that the world has in a file of that format. It depends on the world's meaning alone:
/// not on how it was written, built or compressed.
Digest contentHash(const World& world);
Digest contentHash(const World& world, WorldFormat format);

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
PackedWorld packWorld(const World& world, WorldFormat format, unsigned threads = 1,
                      int level = kDefaultCompressionLevel);

/// What `Limits::worldBytes` is compared with when the world is opened.
std::uint64_t unpackedSizeOf(const World& world);
std::uint64_t unpackedSizeOf(const World& world, WorldFormat format);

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

struct ViewedWorld {
  std::unique_ptr<WorldView> view;
  WorldFileSummary summary;
};

/// Like `unpackWorld` and `openWorld`, with the same checks, but a world of format 2 is left in its
/// columns until more of it is asked for.
ViewedWorld viewWorld(std::string bytes, std::string_view name, const Limits& limits = {});
ViewedWorld viewWorldFile(const std::filesystem::path& path, const Limits& limits = {});

}  // namespace worldc
