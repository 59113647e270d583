#include "worldc/tests/fuzz/inputs.h"

#include <algorithm>

#include "worldc/compiler/compiler.h"
#include "worldc/format/limits.h"
#include "worldc/format/support/files.h"

namespace worldc::fuzz {

std::vector<std::filesystem::path> filesBelow(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  std::error_code absent;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, absent)) {
    if (entry.is_regular_file()) {
      files.push_back(entry.path());
    }
  }
  std::ranges::sort(files);
  return files;
}

std::string contentOf(const std::filesystem::path& file) {
  return readFile(file, Limits().sourceBytes).value();
}

Inputs samplesEndingIn(std::initializer_list<std::string_view> endings) {
  Inputs samples;
  for (const std::filesystem::path& file : filesBelow(samplesFolder())) {
    const auto fits = [&](std::string_view ending) { return file.native().ends_with(ending); };
    if (std::ranges::any_of(endings, fits)) {
      samples.push_back(contentOf(file));
    }
  }
  return samples;
}

World compiledSample(const std::filesystem::path& sample) {
  return Compiler({.embed = true}).compile({samplesFolder() / sample}).world.value();
}

}  // namespace worldc::fuzz
