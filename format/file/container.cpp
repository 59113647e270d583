#include "worldc/format/file/container.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <type_traits>

#include <fmt/core.h>
#include <zstd.h>

#include "worldc/format/file/damage.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/large_buffers.h"
#include "worldc/format/support/parallel.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

/// What one of zstd's workers takes at a time.
constexpr int kJobBytes = 2 << 20;
constexpr std::size_t kBlockHeaderBytes = 3;

/// Among the bytes of numbers, short repeats are chance, and cost more than they save.
constexpr int kShortestRepeatInNumbers = 7;

struct FileHeader {
  std::array<char, 8> magic;
  std::uint32_t formatVersion;
  std::uint32_t sectionCount;
  Digest contentHash;
};

struct SectionEntry {
  std::uint64_t storedBytes;
  std::uint64_t unpackedBytes;
  std::uint64_t checksum;
  SectionLayout layout;
};

static_assert(sizeof(FileHeader) == 32 && sizeof(SectionEntry) == 32);

std::uint64_t checksumOfText(std::string_view bytes) {
  return checksumOf(std::as_bytes(std::span(bytes)));
}

template <class T>
void appendRaw(std::string& file, const T& value) {
  static_assert(std::has_unique_object_representations_v<T>);
  file.append(reinterpret_cast<const char*>(&value), sizeof value);
}

std::string_view takeBytes(std::string_view& rest, std::uint64_t count) {
  if (count > rest.size()) {
    throw Damage("it is truncated");
  }
  const std::string_view taken = rest.substr(0, count);
  rest.remove_prefix(count);
  return taken;
}

template <class T>
T takeRaw(std::string_view& rest) {
  T value{};
  std::memcpy(&value, takeBytes(rest, sizeof value).data(), sizeof value);
  return value;
}

/// A zero leaves the choice to the level.
struct ZstdParameters {
  int level = 1;
  int windowBits = 0;
  int shortestRepeat = 0;
  int strategy = 0;
  int hashBits = 0;
  /// zstd gives the same bytes for any number of them but none. Built without threads, it has none.
  int workers = 0;
};

std::size_t checked(std::size_t zstdResult) {
  if (ZSTD_isError(zstdResult) != 0) {
    throw Failure(fmt::format("cannot compress the world: {}", ZSTD_getErrorName(zstdResult)));
  }
  return zstdResult;
}

/// A block ends at each of the `cuts`, which are rising offsets.
std::size_t compressInBlocks(ZSTD_CCtx* context, std::span<const std::byte> content,
                             std::span<const std::size_t> cuts, ZSTD_outBuffer output) {
  ZSTD_CCtx_reset(context, ZSTD_reset_session_only);
  ZSTD_CCtx_setPledgedSrcSize(context, content.size());
  ZSTD_inBuffer input{content.data(), 0, 0};
  for (std::size_t block = 0; block <= cuts.size(); ++block) {
    const bool last = block == cuts.size();
    input.size = last ? content.size() : cuts[block];
    while (checked(ZSTD_compressStream2(context, &output, &input,
                                        last ? ZSTD_e_end : ZSTD_e_flush)) > 0) {
    }
  }
  return output.pos;
}

std::string compress(std::span<const std::byte> content, const ZstdParameters& tuning,
                     std::span<const std::size_t> cuts = {}) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx);
  if (!context) {
    throw std::bad_alloc();
  }
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, tuning.level);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_windowLog, tuning.windowBits);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_minMatch, tuning.shortestRepeat);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_strategy, tuning.strategy);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_hashLog, tuning.hashBits);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_nbWorkers, tuning.workers);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_jobSize, kJobBytes);
  // Most of this room is never touched, so it is not cleared either.
  const std::size_t room = ZSTD_compressBound(content.size()) + kBlockHeaderBytes * cuts.size();
  const auto bytes = std::make_unique_for_overwrite<char[]>(room);  // NOLINT(*-avoid-c-arrays)
  const std::size_t size =
      cuts.empty() ? checked(ZSTD_compress2(context.get(), bytes.get(), room, content.data(),
                                            content.size()))
                   : compressInBlocks(context.get(), content, cuts, {bytes.get(), room, 0});
  return {bytes.get(), size};
}

void checkVersion(std::uint32_t version) {
  if (version > kWorldFormatVersion) {
    throw Failure(fmt::format(
        "it has format version {}, and this worldc reads up to version {}: it is newer, or damaged",
        version, kWorldFormatVersion));
  }
  if (version == 0) {
    throw Damage("its format version is 0");
  }
}

}  // namespace

PackedSection packSection(std::span<const std::byte> content, SectionLayout layout, int level) {
  constexpr int kWindowBits = 23;  // Reaches across a whole shared section at every level.
  const bool noisy =
      layout.encoding == SectionEncoding::Filtered && level <= kDefaultCompressionLevel;
  const ZstdParameters tuning{.level = level,
                              .windowBits = kWindowBits,
                              .shortestRepeat = noisy ? kShortestRepeatInNumbers : 0};
  return {compress(content, tuning), content.size(), layout};
}

PackedSection packScene(std::span<const std::byte> message, int level, unsigned threads) {
  ZstdParameters tuning{level};
  if (message.size() > 2 * std::size_t{kJobBytes}) {
    if (level == kDefaultCompressionLevel) {
      // On many like records this packs as tightly as the level's own choice, in 0.7 of the time.
      tuning = {.level = level, .shortestRepeat = 5, .strategy = ZSTD_fast, .hashBits = 16};
    }
    // Half of the threads that fit, which leaves room for the buffers of their jobs.
    tuning.workers =
        static_cast<int>(std::clamp<std::size_t>(threadsThatFit() / 2, 1, std::max(threads, 1U)));
  }
  return {compress(message, tuning), message.size()};
}

PackedSection packColumns(std::span<const std::byte> message,
                          std::span<const std::size_t> planeStarts, int level) {
  constexpr std::size_t kLongPlane = 1024;  // Long enough to repay a table of codes.
  std::vector<std::size_t> cuts;
  for (std::size_t i = 0; i < planeStarts.size(); ++i) {
    const std::size_t end = i + 1 < planeStarts.size() ? planeStarts[i + 1] : message.size();
    if (end - planeStarts[i] >= kLongPlane ||
        planeStarts[i] - (cuts.empty() ? 0 : cuts.back()) >= 4 * kLongPlane) {
      cuts.push_back(planeStarts[i]);
    }
  }
  const bool noisy = message.size() > 256 * kLongPlane && level <= kDefaultCompressionLevel;
  const ZstdParameters tuning{.level = level,
                              .shortestRepeat = noisy ? kShortestRepeatInNumbers : 0};
  return {compress(message, tuning, cuts), message.size()};
}

std::size_t quickPackedSize(std::span<const std::byte> content) {
  return compress(content, {}).size();
}

PackedWorld writeContainer(WorldFormat format, const Digest& contentHash,
                           std::span<const PackedSection> sections) {
  const auto version = static_cast<std::uint32_t>(format);
  PackedWorld packed{.summary = {version, contentHash}};
  FileHeader header{{}, version, static_cast<std::uint32_t>(sections.size()), contentHash};
  std::ranges::copy(kWorldMagic, header.magic.begin());
  appendRaw(packed.bytes, header);
  for (const auto& [bytes, unpackedBytes, layout] : sections) {
    appendRaw(packed.bytes,
              SectionEntry{bytes.size(), unpackedBytes, checksumOfText(bytes), layout});
    packed.summary.sections.push_back({bytes.size(), unpackedBytes});
  }
  appendRaw(packed.bytes, checksumOfText(packed.bytes));
  for (const PackedSection& section : sections) {
    packed.bytes += section.bytes;
  }
  packed.summary.fileBytes = packed.bytes.size();
  return packed;
}

ContainerReader::ContainerReader(std::string bytes, const Limits& limits)
    : bytes_(std::move(bytes)) {
  std::string_view rest = bytes_;
  if (rest.starts_with("\x89WSNAP")) {
    throw Damage(
        "it is a snapshot, which 'run --resume' takes beside its world, and which 'diff' takes as "
        "a file");
  }
  const auto header = takeRaw<FileHeader>(rest);
  if (!bytes_.starts_with(kWorldMagic)) {
    throw Damage("its first bytes have been altered, perhaps by a transfer in text mode");
  }
  checkVersion(header.formatVersion);
  std::string_view table = takeBytes(rest, header.sectionCount * sizeof(SectionEntry));
  const std::string_view described(bytes_.data(), rest.data());
  if (takeRaw<std::uint64_t>(rest) != checksumOfText(described) || table.empty()) {
    throw Damage("its header fails its checksum");
  }

  summary_ = {header.formatVersion, header.contentHash, bytes_.size()};
  std::uint64_t allowance = limits.worldBytes;
  while (!table.empty()) {
    const auto entry = takeRaw<SectionEntry>(table);
    const std::string_view stored = takeBytes(rest, entry.storedBytes);
    if (entry.layout.encoding != SectionEncoding::Plain &&
        entry.layout.encoding != SectionEncoding::Filtered) {
      throw Damage(fmt::format("section {} has an unknown encoding", sections_.size()));
    }
    if (checksumOfText(stored) != entry.checksum) {
      throw Damage(fmt::format("section {} fails its checksum", sections_.size()));
    }
    if (entry.unpackedBytes > allowance) {
      refuseSize(limits.worldBytes);
    }
    allowance -= entry.unpackedBytes;
    sections_.push_back({stored, entry.layout});
    summary_.sections.push_back({entry.storedBytes, entry.unpackedBytes});
  }
  if (!rest.empty()) {
    throw Damage(fmt::format("it has {} after its end", countOf(rest.size(), "byte")));
  }
}

std::vector<std::byte> ContainerReader::inflate(std::size_t section) const {
  const std::string_view stored = sections_[section].stored;
  const std::uint64_t size = summary_.sections[section].unpacked;
  if (ZSTD_getFrameContentSize(stored.data(), stored.size()) == size) {
    std::vector<std::byte> content;
    reserveLarge(content, size);
    content.resize(size);
    if (ZSTD_decompress(content.data(), size, stored.data(), stored.size()) == size) {
      return content;
    }
  }
  throw Damage(fmt::format("section {} does not unpack to its stated size", section));
}

}  // namespace worldc
