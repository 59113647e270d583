#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace worldc {

enum class FileState : std::uint8_t {
  Present,
  Absent,
  WrongCase,  ///< Present only under a name that differs in letter case.
  LfsPointer,
  NotRegular,
  Unreadable,
  OutsideRoot,
  InsideGit,
};

struct ProbedFile {
  FileState state;
  /// With links resolved, if it is present. Otherwise the file that was probably meant, if any.
  std::filesystem::path path;
  bool hasTwin = false;  ///< Another name on the way differs from that one only in letter case.
};

/// Looks files up on disk, each once, since the sources in a folder mostly name the same ones.
/// It reads nothing outside the root. Threads may share it.
class FileProbe {
 public:
  /// Both paths are absolute, and `root` has its links resolved. An empty root confines nothing.
  const ProbedFile& probe(const std::string& file, const std::filesystem::path& root);

  /// The nearest folder, from this one up, that holds `worldc.toml` or `.git`; or empty.
  std::filesystem::path rootAbove(const std::filesystem::path& folder);

  /// The folder of a file that need not exist, with its links resolved.
  std::filesystem::path realFolderOf(const std::filesystem::path& file);

 private:
  struct Listing {
    std::vector<std::string> names;
    std::multimap<std::string, std::string> byLowerCase;
  };

  ProbedFile lookUp(const std::filesystem::path& file, const std::filesystem::path& root);
  ProbedFile explainAbsence(const std::filesystem::path& file, const std::filesystem::path& root);
  /// The entry of `folder` that `name` is most likely a slip for.
  std::optional<std::string> nearestEntry(const std::filesystem::path& folder,
                                          const std::string& name);
  std::mutex mutex_;
  std::unordered_map<std::string, ProbedFile> files_;
  std::unordered_map<std::string, std::filesystem::path> roots_;
  std::unordered_map<std::string, std::filesystem::path> folders_;
  std::unordered_map<std::string, Listing> listings_;
};

}  // namespace worldc
