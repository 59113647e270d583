#pragma once

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "worldc/format/media/gltf_model.h"
#include "worldc/format/media/media_format.h"

namespace worldc {

/// What a file turned out to be.
struct ProbedMedia {
  std::uint64_t bytes = 0;
  std::optional<MediaFormat> format;
  std::string fault;  ///< Why it is no sound model or image, as a clause; empty if it is one.
  std::vector<GltfFile> files;
  ModelMeasures measures;
};

/// Looks into models and images, each once. Threads may share it.
class MediaProbe {
 public:
  /// A file of more bytes than the limit is not read, and has only its size.
  explicit MediaProbe(std::uint64_t limit) : limit_(limit) {}

  /// Throws `Failure` if the file cannot be read.
  const ProbedMedia& probe(const std::filesystem::path& file);

 private:
  struct Entry {
    std::once_flag probed;
    ProbedMedia media;
  };

  std::uint64_t limit_;
  std::mutex mutex_;
  std::unordered_map<std::string, Entry> entries_;
};

}  // namespace worldc
