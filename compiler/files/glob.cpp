#include "worldc/compiler/files/glob.h"

#include <algorithm>

#include <fmt/core.h>
#include <fnmatch.h>

#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

constexpr std::string_view kAnyFolders = "**";

}  // namespace

Glob::Glob(std::string_view pattern) {
  const std::vector<std::string_view> steps = split(pattern, '/');
  if (pattern.empty() || pattern.starts_with('!') || pattern.find('\\') != std::string_view::npos ||
      std::ranges::count(steps, "..") != 0) {
    throw Failure(fmt::format(
        "{} is not a pattern such as 'drafts/**' or '*.old.veml'; it takes no '!', '\\' or '..'",
        quote(pattern)));
  }
  if (pattern.substr(0, pattern.size() - 1).find('/') == std::string_view::npos) {
    steps_.emplace_back(kAnyFolders);
  }
  for (const std::string_view step : steps) {
    if (!step.empty() && step != ".") {
      steps_.emplace_back(step);
    }
  }
}

bool Glob::covers(const std::filesystem::path& path) const {
  const std::vector<std::string> names(path.begin(), path.end());
  // Whether the steps so far match the first so many names.
  std::vector<bool> matched(names.size() + 1);
  matched[0] = true;
  for (const std::string& step : steps_) {
    std::vector<bool> next(matched.size());
    next[0] = matched[0] && step == kAnyFolders;
    for (std::size_t count = 1; count <= names.size(); ++count) {
      next[count] =
          step == kAnyFolders
              ? matched[count] || next[count - 1]
              : matched[count - 1] && ::fnmatch(step.c_str(), names[count - 1].c_str(), 0) == 0;
    }
    matched = std::move(next);
  }
  return std::find(matched.begin(), matched.end(), true) != matched.end();
}

}  // namespace worldc
