#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace worldc {

/// A pattern of paths as in `.gitignore`: `*`, `?` and `[a-z]` within a name, and `**` for any
/// folders. With no slash before its end, it matches at any depth.
class Glob {
 public:
  /// Throws `Failure` if the pattern could match nothing.
  explicit Glob(std::string_view pattern);

  /// Whether it matches the relative path, or a folder on the way there.
  bool covers(const std::filesystem::path& path) const;

 private:
  std::vector<std::string> steps_;
};

}  // namespace worldc
