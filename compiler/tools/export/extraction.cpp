#include "worldc/compiler/tools/export/extraction.h"

#include <map>

#include <fmt/core.h>

#include "worldc/format/support/failure.h"
#include "worldc/format/support/files.h"
#include "worldc/format/support/parallel.h"
#include "worldc/format/support/text.h"
#include "worldc/format/support/url.h"

namespace worldc {
namespace {

namespace fs = std::filesystem;

/// What each path must be, for the files so far.
using ExtractionPlan = std::map<fs::path, fs::file_type>;

void planFile(const EmbeddedFile& file, const fs::path& folder, ExtractionPlan& plan) {
  const fs::path target = folder / extractedPathOf(file.name);
  fs::path at = folder;
  for (const fs::path& step : extractedPathOf(file.name)) {
    at /= step;
    const fs::file_type wanted = at == target ? fs::file_type::regular : fs::file_type::directory;
    const auto [planned, added] = plan.try_emplace(at, wanted);
    if (!added && (planned->second != wanted || at == target)) {
      throw Failure(fmt::format("two of the world's files would both need '{}'", at.string()));
    }
    std::error_code ignored;
    if (const fs::file_status status = fs::symlink_status(at, ignored);
        fs::exists(status) && status.type() != wanted) {
      throw Failure(
          fmt::format("cannot extract {}: '{}' is {}", quote(file.name), at.string(),
                      fs::is_symlink(status) ? "a link, which is never followed" : "in the way"));
    }
  }
}

}  // namespace

fs::path extractedPathOf(std::string_view name) {
  fs::path path = isAbsoluteUrl(name) ? "_remote" : "";
  if (const std::string_view scheme = schemeOf(name); !scheme.empty()) {
    name.remove_prefix(scheme.size() + 1);
  }
  for (const std::string_view step : split(name, '/')) {
    if (step == "..") {
      path /= "_up";
    } else if (equalIgnoringCase(step, ".git")) {
      path /= "_git";
    } else if (!step.empty() && step != ".") {
      path /= step;
    }
  }
  return path.empty() ? "_unnamed" : path;
}

void checkExtraction(std::span<const EmbeddedFile> files, const fs::path& folder) {
  ExtractionPlan plan;
  for (const EmbeddedFile& file : files) {
    planFile(file, folder, plan);
    file.content.bytes();
  }
}

void extractFiles(std::span<const EmbeddedFile> files, const fs::path& folder) {
  // Most of the time goes to waiting for the disk, which can sync many files at once.
  constexpr unsigned kWriters = 16;
  checkExtraction(files, folder);
  parallelFor(files.size(), kWriters, [&](std::size_t index) {
    const EmbeddedFile& file = files[index];
    const fs::path target = folder / extractedPathOf(file.name);
    // If this fails, so does the writing, and that says why.
    std::error_code ignored;
    fs::create_directories(target.parent_path(), ignored);
    updateFile(target, file.content.chars());
  });
}

}  // namespace worldc
