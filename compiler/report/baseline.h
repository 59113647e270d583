#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "worldc/compiler/files/file_system.h"
#include "worldc/compiler/report/finding_identity.h"

namespace worldc {

/// The findings that a team has chosen to live with. worldc-check(1) describes its file.
class Baseline {
 public:
  /// Empty if the file does not exist. Throws `Failure` if it is no baseline.
  Baseline(FileSystem& files, std::filesystem::path file);

  bool exists() const { return exists_; }

  /// Replaces what it holds of the checked files, forgets files that are gone, and writes it.
  void record(std::span<const Diagnostic> diagnostics, std::span<const std::string> checkedFiles);

  struct FilterResult {
    std::uint64_t known = 0;
    std::uint64_t gone = 0;  ///< Recorded for the checked files, but not found any more.
  };

  /// Leaves only the findings that are new.
  FilterResult removeKnown(std::vector<Diagnostic>& diagnostics,
                           std::span<const std::string> checkedFiles);

 private:
  /// How often an identity occurs, by the message that it had.
  using Counts = std::map<std::string, std::uint64_t>;

  void read();
  void write() const;
  /// Relative to the baseline, so that it serves from any working folder and in any clone.
  const std::string& recordedName(const std::string& file);
  std::set<std::string> recordedNames(std::span<const std::string> files);

  FileSystem& files_;
  std::filesystem::path file_;
  std::filesystem::path folder_;
  bool exists_;
  std::map<FindingIdentity, Counts> recorded_;
  std::map<std::string, std::string> names_;
};

}  // namespace worldc
