#pragma once

#include <filesystem>
#include <fstream>
#include <memory>
#include <string>

#include "worldc/format/support/files.h"

namespace worldc::cli {

/// Where the rows of an unfinished batch are kept: beside the file that they would have replaced.
std::filesystem::path partialFileOf(const std::filesystem::path& file);

/// Adds to a file, without a buffer, so that what has been written outlasts a kill.
class AppendedFile final : public Sink {
 public:
  /// Keeps the first `keptBytes` of the file, which it creates if need be.
  AppendedFile(std::filesystem::path file, std::uint64_t keptBytes);

  void write(std::string_view bytes) override;

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path file_;
  std::ofstream stream_;
};

/// The rows that an earlier process wrote for the runs that it finished.
struct KeptRows {
  std::uint64_t bytes = 0;
  bool areCommitted = false;  ///< They are in the destination, and not in the partial file.
};

/// A trace or a file of events. It replaces its destination only when the batch has finished.
class RowFile {
 public:
  explicit RowFile(const std::string& destination);
  /// For a batch that can be continued: it writes straight to the partial file.
  RowFile(const std::string& destination, KeptRows kept);

  Sink& sink() { return whole_ ? static_cast<Sink&>(*whole_) : *appended_; }

  bool keepsPartial() const { return !whole_ || !whole_->writesInPlace(); }

  void commit();
  /// Instead of `commit`: leaves the rows so far in the partial file, and says so.
  void keepPartial(std::string_view what);

 private:
  std::filesystem::path partial_;
  std::unique_ptr<OutputFile> whole_;
  std::unique_ptr<AppendedFile> appended_;
};

}  // namespace worldc::cli
