#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "worldc/compiler/files/file_system.h"
#include "worldc/validator/read_context.h"
#include "worldc/validator/source.h"

namespace worldc {

/// Keeps the sources of one compilation for as long as findings point into them.
class Sources {
 public:
  Sources(FileSystem& files, const ReadContext& context) : files_(files), context_(context) {}

  FileSystem& files() const { return files_; }

  /// The source holds raw bytes, yet to be decoded. Reports it, and gives null, if there are none
  /// or too many, which both mean that the file is past the limit.
  Source* add(std::string name, Bytes bytes);

  /// Like `add`. Throws `Failure` if the file cannot be read.
  Source* read(std::string name, const std::filesystem::path& file);

  /// What `make` reads from a file, shared with other compilations as `FileSystem::cached` has it.
  template <class T>
  const T& load(const std::filesystem::path& file, const std::string& key,
                const std::function<std::shared_ptr<const T>()>& make) {
    const std::shared_ptr<const T> result = files_.cached<T>(file, key, make);
    keep(file, result);
    return *result;
  }

  /// The same, for what the caller has already had from the cache.
  void keep(const std::filesystem::path& file, std::shared_ptr<const void> result) {
    filesRead_.push_back(file);
    shared_.push_back(std::move(result));
  }

  /// For what lies in no file, such as the content of a `data:` URL.
  void keep(std::shared_ptr<const void> result) { shared_.push_back(std::move(result)); }

  const std::vector<std::filesystem::path>& filesRead() const { return filesRead_; }

 private:
  FileSystem& files_;
  const ReadContext& context_;
  std::deque<Source> sources_;
  std::vector<std::shared_ptr<const void>> shared_;
  std::vector<std::filesystem::path> filesRead_;
};

Finding sourceTooLarge(const Source& source, const Limits& limits);

}  // namespace worldc
