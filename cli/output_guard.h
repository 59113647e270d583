#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <utility>

#include <sys/types.h>

#include "worldc/cli/source_flags.h"

namespace worldc::cli {

/// The argument, or `-` if it is another name for standard output. Throws `Failure` if it is empty.
std::string parseOutputName(const std::string& text);

/// What can be refused before any work is done: throws `Failure` if the output is a source, or is
/// `-` and that is a terminal. `what` is such as "a world".
void guardBinaryOutput(const std::string& output, std::string_view what);

/// Keeps the outputs of a command away from its inputs. Make it once those have been loaded.
class OutputGuard {
 public:
  /// Protects `inputs`, every file that has been read, and those that the flags name.
  OutputGuard(const SourceFlags& flags, std::span<const std::filesystem::path> inputs);

  bool isInput(const std::filesystem::path& file) const;

  /// Throws `Failure` if writing `output` would destroy an input, any source or `worldc.toml`, or a
  /// file that a link leads to outside the root. Warns if it is named like a world, model or
  /// picture of another type than `extension`.
  void check(const std::string& output, std::string_view extension = "") const;

 private:
  void protect(const std::filesystem::path& file);

  const SourceFlags& flags_;
  std::set<std::pair<dev_t, ino_t>> inputs_;
};

/// Prints `wrote OUTPUT: ...`, unless the output itself went to standard output.
void announce(std::string_view verb, const std::string& output, std::string_view summary);

}  // namespace worldc::cli
