#include "worldc/compiler/file_probe.h"

#include <algorithm>
#include <vector>

#include "worldc/format/support/failure.h"
#include "worldc/format/support/files.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kLfsSignature = "version https://git-lfs";

std::optional<FileState> trespassOf(const fs::path& file, const fs::path& root) {
  const auto [rootEnd, below] = std::mismatch(root.begin(), root.end(), file.begin(), file.end());
  if (rootEnd != root.end()) {
    return FileState::OutsideRoot;
  }
  const auto isGit = [](const fs::path& name) { return equalIgnoringCase(name.native(), ".git"); };
  return std::any_of(below, file.end(), isGit) ? std::optional(FileState::InsideGit) : std::nullopt;
}

fs::path findRoot(fs::path folder) {
  std::error_code ignored;
  while (!fs::exists(folder / "worldc.toml", ignored) && !fs::exists(folder / ".git", ignored)) {
    if (!folder.has_relative_path()) {
      return {};
    }
    folder = folder.parent_path();
  }
  return fs::canonical(folder, ignored);
}

}  // namespace

const ProbedFile& FileProbe::probe(const std::string& file, const fs::path& root) {
  std::string key = root.native() + '\0' + file;
  const std::lock_guard lock(mutex_);
  const auto known = files_.find(key);
  return known != files_.end()
             ? known->second
             : files_.emplace(std::move(key), lookUp(fs::path(file).lexically_normal(), root))
                   .first->second;
}

fs::path FileProbe::rootAbove(const fs::path& folder) {
  const std::lock_guard lock(mutex_);
  const auto [known, added] = roots_.try_emplace(folder.native());
  if (added) {
    known->second = findRoot(folder);
  }
  return known->second;
}

fs::path FileProbe::realFolderOf(const fs::path& file) {
  const std::lock_guard lock(mutex_);
  const auto [known, added] = folders_.try_emplace(file.parent_path().native());
  if (added) {
    std::error_code unresolved;
    const fs::path folder = fs::absolute(file).parent_path();
    known->second = fs::weakly_canonical(folder, unresolved);
    known->second = unresolved ? folder : known->second;
  }
  return known->second;
}

std::optional<std::string> FileProbe::nearestEntry(const fs::path& folder,
                                                   const std::string& name) {
  constexpr std::size_t kMostEntriesCompared = 200;
  const auto [known, added] = listings_.try_emplace(folder.native());
  auto& [names, byLowerCase] = known->second;
  if (added) {
    std::error_code failed;
    for (fs::directory_iterator entry(folder, failed), end; !failed && entry != end;
         entry.increment(failed)) {
      names.push_back(entry->path().filename());
    }
    std::ranges::sort(names);
    for (const std::string& entry : names) {
      byLowerCase.emplace(lowerCase(entry), entry);
    }
  }
  if (const auto [first, end] = byLowerCase.equal_range(lowerCase(name)); first != end) {
    return first->second;
  }
  if (names.size() > kMostEntriesCompared) {
    return std::nullopt;
  }
  const auto nearest = nearestWord(name, std::vector<std::string_view>(names.begin(), names.end()));
  return nearest ? std::optional<std::string>(*nearest) : std::nullopt;
}

ProbedFile FileProbe::explainAbsence(const fs::path& file, const fs::path& root) {
  std::error_code ignored;
  fs::path meant;
  bool hasTwin = false;
  for (const fs::path& name : file) {
    if (fs::exists(meant / name, ignored)) {
      meant /= name;
    } else if (const auto nearest = trespassOf(fs::canonical(meant, ignored), root)
                                        ? std::nullopt
                                        : nearestEntry(meant, name)) {
      hasTwin = hasTwin || listings_.at(meant.native()).byLowerCase.count(lowerCase(*nearest)) > 1;
      meant /= *nearest;
    } else {
      return {FileState::Absent};
    }
  }
  if (meant == file || !fs::is_regular_file(meant, ignored)) {
    return {FileState::Absent};
  }
  return {
      equalIgnoringCase(meant.native(), file.native()) ? FileState::WrongCase : FileState::Absent,
      meant, hasTwin};
}

ProbedFile FileProbe::lookUp(const fs::path& file, const fs::path& root) {
  std::error_code failed;
  const fs::path real = fs::weakly_canonical(file, failed);
  if (failed) {
    return {failed == std::errc::permission_denied ? FileState::Unreadable : FileState::Absent};
  }
  if (const auto trespass = trespassOf(real, root)) {
    return {*trespass};
  }
  const fs::file_status status = fs::status(real, failed);
  if (!fs::exists(status)) {
    return explainAbsence(file, root);
  }
  if (!fs::is_regular_file(status)) {
    return {FileState::NotRegular};
  }
  try {
    const bool pointer = readFileStart(real, kLfsSignature.size()) == kLfsSignature;
    return {pointer ? FileState::LfsPointer : FileState::Present, real};
  } catch (const Failure&) {
    return {FileState::Unreadable};
  }
}

}  // namespace worldc
