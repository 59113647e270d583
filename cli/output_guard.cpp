#include "worldc/cli/output_guard.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/cli/terminal.h"
#include "worldc/compiler/files/find_sources.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/files.h"
#include "worldc/format/support/text.h"

namespace worldc::cli {

void guardOutput(const std::string& output, std::span<const std::filesystem::path> inputs) {
  std::error_code ignored;
  if (output == "-" || !std::filesystem::is_regular_file(output, ignored)) {
    return;
  }
  const auto isOutput = [&](const std::filesystem::path& input) {
    return std::filesystem::equivalent(input, output, ignored);
  };
  if (hasSourceSuffix(output) || std::ranges::any_of(inputs, isOutput)) {
    throw Failure(fmt::format("the output '{}' would overwrite a source", output));
  }
}

void guardBinaryOutput(const std::string& output, std::string_view what) {
  guardOutput(output);
  if (output == "-" && isTerminal(Stream::Output)) {
    throw Failure(fmt::format("{} is binary, and is not written to a terminal", what));
  }
}

void announce(std::string_view verb, const std::string& output, std::string_view summary) {
  if (output != "-") {
    OutputFile line("-");
    line.write(fmt::format("{} {}: {}\n", verb, printable(output), summary));
    line.commit();
  }
}

}  // namespace worldc::cli
