#include "worldc/compiler/files/git_revision.h"

#include <algorithm>
#include <deque>
#include <map>
#include <mutex>

#include <fmt/core.h>

#include "worldc/compiler/files/file_system.h"
#include "worldc/compiler/files/git_process.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/numbers.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

using Path = std::filesystem::path;

std::optional<std::string> gitLine(const Path& folder, std::vector<std::string> arguments) {
  const std::optional<std::string> output = GitProcess::outputOf(folder, std::move(arguments));
  return output ? std::optional(output->substr(0, output->rfind('\n'))) : std::nullopt;
}

std::optional<std::string> commitNamed(std::string_view name, const Path& folder) {
  return gitLine(folder, {"rev-parse", "--quiet", "--verify", "--end-of-options",
                          fmt::format("{}^{{commit}}", name)});
}

std::set<Path> ignoredIn(const Path& top) {
  const std::string listing = GitProcess::outputOf(top, {"ls-files", "-z", "--others", "--ignored",
                                                         "--exclude-standard", "--directory"})
                                  .value_or("");
  std::set<Path> ignored;
  for (const std::string_view name : split(listing, '\0')) {
    if (!name.empty()) {
      ignored.insert(top / name.substr(0, name.find_last_not_of('/') + 1));
    }
  }
  return ignored;
}

/// The objects of a repository, or of a submodule.
class ObjectStore {
 public:
  explicit ObjectStore(const Path& top)
      : git_(top, {"cat-file", "--batch"}),
        lfsObjects_(top / gitLine(top, {"rev-parse", "--git-common-dir"}).value_or(".git") /
                    "lfs/objects") {}

  std::string readBlob(const std::string& id, std::uint64_t size) {
    const std::lock_guard lock(mutex_);
    git_.send(id + "\n");
    const bool found = git_.receiveLine() == fmt::format("{} blob {}", id, size);
    std::string content = found ? git_.receive(size + 1) : "";
    if (content.size() != size + 1) {
      throw Failure(fmt::format("git cannot read the object {}", id));
    }
    content.pop_back();
    return content;
  }

  /// Where Git LFS keeps what a pointer stands for. Empty if the content is no pointer.
  Path lfsFileOf(std::string_view content) const {
    constexpr std::string_view kIdStart = "\noid sha256:";
    constexpr std::size_t kIdDigits = 64;
    const std::size_t at =
        content.starts_with(kLfsSignature) ? content.find(kIdStart) : std::string_view::npos;
    const std::string_view id =
        at == std::string_view::npos ? "" : content.substr(at + kIdStart.size(), kIdDigits);
    return id.size() == kIdDigits &&
                   id.find_first_not_of("0123456789abcdef") == std::string_view::npos
               ? lfsObjects_ / id.substr(0, 2) / id.substr(2, 2) / id
               : Path();
  }

 private:
  std::mutex mutex_;
  GitProcess git_;
  Path lfsObjects_;
};

/// The disk, with a commit in place of the working tree.
class Revision final : public Disk {
 public:
  Revision(const Path& top, const std::string& commit) : top_(top) {
    entries_[top] = {FileType::Folder};
    // It marks the root.
    add(top / ".git", {FileType::Folder});
    addTree(top, commit);
  }

  NameStatus status(const Path& path) override {
    const Path real = realPathOf(path);
    const bool isLink =
        real != realPathOf(std::filesystem::absolute(path).parent_path()) / path.filename();
    if (!holds(real)) {
      return {Disk::status(real).target, isLink};
    }
    const Entry* entry = find(real);
    const Path large = entry ? lfsFileOf(*entry) : Path();
    return {!large.empty() ? Disk::status(large).target
            : entry        ? FileStatus{entry->type, entry->size}
                           : FileStatus(),
            isLink};
  }

  Path followLinks(const Path& absolute, std::error_code& failed) override {
    constexpr int kMostLinks = 40;
    Path real;
    int links = 0;
    for (std::deque<Path> steps(absolute.begin(), absolute.end());
         !steps.empty() && links < kMostLinks;) {
      const Path step = std::move(steps.front());
      steps.pop_front();
      if (step == "..") {
        real = real.parent_path();
      } else if (const Path target = step.has_filename() ? linkAt(real / step) : Path();
                 !target.empty()) {
        steps.insert(steps.begin(), target.begin(), target.end());
        ++links;
      } else if (step != "." && !step.empty()) {
        real /= step;
      }
    }
    if (links == kMostLinks) {
      failed = std::make_error_code(std::errc::too_many_symbolic_link_levels);
    }
    return real;
  }

  std::vector<FolderEntry> list(const Path& folder, std::error_code& failed) override {
    const Path real = realPathOf(folder);
    if (!holds(real)) {
      return Disk::list(real, failed);
    }
    const Entry* entry = find(real);
    if (!entry || entry->type != FileType::Folder) {
      failed = std::make_error_code(std::errc::no_such_file_or_directory);
    }
    return entry ? entry->children : std::vector<FolderEntry>();
  }

  bool isReadable(const Path& file) override {
    return holds(realPathOf(file)) || Disk::isReadable(file);
  }

  Bytes read(const Path& file, FileStatus status, std::uint64_t limit) override {
    const Path real = realPathOf(file);
    if (!holds(real)) {
      return Disk::read(file, status, limit);
    }
    const Entry* entry = find(real);
    if (!entry || entry->type != FileType::Regular) {
      throw Failure(fmt::format("cannot read '{}': the revision has no such file", file.string()));
    }
    if (const Path large = lfsFileOf(*entry); !large.empty()) {
      return Disk::read(large, status, limit);
    }
    return entry->size > limit ? nullptr : shareBytes(entry->content());
  }

  std::string readStart(const Path& file, std::size_t count) override {
    const FileStatus found = status(file).target;
    const Bytes bytes = read(file, found, found.size);
    return bytes ? std::string(bytes->substr(0, count)) : "";
  }

 private:
  struct Entry {
    FileType type;  ///< A link is `Other`.
    std::uint64_t size = 0;
    std::string id;
    ObjectStore* store = nullptr;
    std::vector<FolderEntry> children;

    std::string content() const { return store->readBlob(id, size); }
  };

  void add(const Path& path, Entry entry) {
    if (const auto parent = entries_.find(path.parent_path()); parent != entries_.end()) {
      parent->second.children.push_back({path.filename(), entry.type});
      entries_[path] = std::move(entry);
    }
  }

  void addTree(const Path& folder, const std::string& commit) {
    const auto listing =
        GitProcess::outputOf(folder, {"ls-tree", "-r", "-t", "-l", "-z", "--full-tree", commit});
    if (!listing) {
      throw Failure(fmt::format("git cannot list the files of {}", commit));
    }
    ObjectStore& store = stores_.emplace_back(folder);
    for (const std::string_view line : split(*listing, '\0')) {
      const std::size_t tab = line.find('\t');
      const std::vector<std::string_view> fields =
          splitWords(line.substr(0, tab));  // Mode, type, id, size.
      if (fields.size() != 4) {
        continue;
      }
      const Path path = folder / line.substr(tab + 1);
      const std::string id(fields[2]);
      const FileType type = fields[1] != "blob"     ? FileType::Folder
                            : fields[0] == "120000" ? FileType::Other
                                                    : FileType::Regular;
      add(path, {type, parseNumber<std::uint64_t>(fields[3]).value_or(0), id, &store});
      // A submodule stays empty unless it is checked out and has that commit.
      if (fields[1] == "commit" && Disk::status(path / ".git").target.type != FileType::Missing &&
          commitNamed(id, path)) {
        add(path / ".git", {FileType::Folder});
        addTree(path, id);
      }
    }
  }

  bool holds(const Path& real) const { return std::ranges::mismatch(top_, real).in1 == top_.end(); }

  const Entry* find(const Path& real) const {
    const auto found = entries_.find(real);
    return found == entries_.end() ? nullptr : &found->second;
  }

  Path realPathOf(const Path& path) {
    std::error_code tooManyLinks;
    return followLinks(std::filesystem::absolute(path.empty() ? "." : path), tooManyLinks);
  }

  /// Empty if it is no link.
  Path linkAt(const Path& path) const {
    if (std::error_code isNone; !holds(path)) {
      return std::filesystem::read_symlink(path, isNone);
    }
    const Entry* entry = find(path);
    return entry && entry->type == FileType::Other ? Path(entry->content()) : Path();
  }

  /// Empty unless it is a pointer to something that has been fetched.
  Path lfsFileOf(const Entry& entry) {
    const Path file = entry.type == FileType::Regular && entry.size < kLfsPointerLimit
                          ? entry.store->lfsFileOf(entry.content())
                          : Path();
    return !file.empty() && Disk::status(file).target.type == FileType::Regular ? file : Path();
  }

  Path top_;
  std::deque<ObjectStore> stores_;
  std::map<std::string, Entry> entries_;  ///< By absolute path.
};

}  // namespace

RevisionRange openRevisions(std::string_view range, const Path& folder) {
  const std::optional<std::string> top = gitLine(folder, {"rev-parse", "--show-toplevel"});
  if (!top) {
    throw Failure(
        fmt::format("--rev needs a git repository, and '{}' is not in one", folder.string()));
  }
  const auto commitOf = [&](std::string_view name) {
    const std::optional<std::string> commit = commitNamed(name.empty() ? "HEAD" : name, *top);
    return commit ? *commit
                  : throw Failure(fmt::format(
                        "git knows no revision {}; a shallow clone may have to fetch it",
                        quote(name.empty() ? "HEAD" : name)));
  };
  const std::size_t dots = range.find("..");
  std::string start = commitOf(range.substr(0, dots));
  if (dots == std::string_view::npos) {
    return {std::make_shared<Revision>(*top, start), std::make_shared<Disk>(), *top,
            ignoredIn(*top)};
  }
  const bool fromFork = range.substr(dots).starts_with("...");
  const std::string end = commitOf(range.substr(dots + (fromFork ? 3 : 2)));
  if (fromFork) {
    const std::optional<std::string> fork = gitLine(*top, {"merge-base", start, end});
    start = fork ? *fork
                 : throw Failure(fmt::format(
                       "the two ends of {} share no commit; a shallow clone may have to fetch more",
                       quote(range)));
  }
  return {std::make_shared<Revision>(*top, start), std::make_shared<Revision>(*top, end), *top};
}

}  // namespace worldc
