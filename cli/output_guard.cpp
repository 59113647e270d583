#include "worldc/cli/output_guard.h"

#include <algorithm>

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "worldc/cli/terminal.h"
#include "worldc/compiler/files/find_sources.h"
#include "worldc/compiler/project/config.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/files.h"
#include "worldc/format/support/text.h"

namespace worldc::cli {

namespace {

constexpr auto kTypedExtensions =
    words(".world", ".glb", ".gltf", ".obj", ".fbx", ".stl", ".usdz", ".png", ".jpg", ".jpeg",
          ".gif", ".webp", ".bmp", ".svg", ".tif", ".tiff", ".exr");

/// What all the names of one regular file share.
std::optional<std::pair<dev_t, ino_t>> inodeOf(const std::filesystem::path& file) {
  struct stat status {};
  const bool found =
      (file == "-" ? ::fstat(STDIN_FILENO, &status) : ::stat(file.c_str(), &status)) == 0;
  return found && S_ISREG(status.st_mode) ? std::optional(std::pair(status.st_dev, status.st_ino))
                                          : std::nullopt;
}

bool isAuthored(const std::filesystem::path& file) {
  return hasSourceSuffix(file) || file.filename() == kConfigName;
}

[[noreturn]] void refuseToOverwrite(const std::string& output) {
  throw Failure(fmt::format("the output '{}' would overwrite a source", output));
}

}  // namespace

std::string parseOutputName(const std::string& text) {
  if (text.empty()) {
    throw Failure("the path is empty");
  }
  return descriptorNamedBy(text) == STDOUT_FILENO ? "-" : text;
}

void guardBinaryOutput(const std::string& output, std::string_view what) {
  if (isAuthored(output) && inodeOf(output)) {
    refuseToOverwrite(output);
  }
  if (output == "-" && isTerminal(Stream::Output)) {
    throw Failure(fmt::format("{} is binary, and is not written to a terminal", what));
  }
}

OutputGuard::OutputGuard(const SourceFlags& flags, std::span<const std::filesystem::path> inputs)
    : flags_(flags) {
  for (const std::filesystem::path& file : inputs) {
    protect(file);
  }
  for (const std::filesystem::path& file : flags.files->filesRead()) {
    protect(file);
  }
  protect(flags.options.sourcePath.value_or(""));
  protect(flags.options.scenario.value_or(""));
}

void OutputGuard::protect(const std::filesystem::path& file) {
  if (const auto inode = inodeOf(file)) {
    inputs_.insert(*inode);
  }
}

bool OutputGuard::isInput(const std::filesystem::path& file) const {
  const auto inode = inodeOf(file);
  return inode && inputs_.contains(*inode);
}

void OutputGuard::check(const std::string& output, std::string_view extension) const {
  const std::filesystem::path file = output;
  if (!descriptorNamedBy(file) && inodeOf(file)) {
    FileSystem& files = *flags_.files;
    if (isInput(file) || isAuthored(file) || isAuthored(files.realPath(file))) {
      refuseToOverwrite(output);
    }
    // A build folder is often a link to another disk, so only the file's own name counts.
    files.refuseEscapingLinks(files.realFolderOf(file) / file.filename(), flags_.options.root);
  }
  if (const std::string written = lowerCase(file.extension().native());
      written != extension &&
      (hasSourceSuffix(file) || std::ranges::count(kTypedExtensions, written) != 0)) {
    log(fmt::format("worldc: warning: '{}' will not be a {} file{}{}\n", inert(output), written,
                    extension.empty() ? "" : "; its usual extension is ", extension));
  }
}

void announce(std::string_view verb, const std::string& output, std::string_view summary) {
  if (output != "-") {
    OutputFile line("-");
    line.write(fmt::format("{} {}: {}\n", verb, inert(output), summary));
    line.commit();
  }
}

}  // namespace worldc::cli
