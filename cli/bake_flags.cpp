#include "worldc/cli/bake_flags.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/compiler/project/option_values.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc::cli {
namespace {

void setBudget(std::string_view item, Budget& budget) {
  const std::size_t equals = item.find('=');
  const std::string_view name = trim(item.substr(0, equals));
  if (equals == std::string_view::npos ||
      std::ranges::find(kFieldNames<Budget>, name) == kFieldNames<Budget>.end()) {
    throw Failure(fmt::format("{} is not bytes=SIZE, entities=N or triangles=N", quote(item)));
  }
  const std::string_view amount = item.substr(equals + 1);
  forEachField(budget, [&](std::string_view field, std::optional<std::uint64_t>& most) {
    if (field == name) {
      most = &most == &budget.bytes ? parseByteSize(amount) : parseCount(amount);
    }
  });
}

}  // namespace

void declareBakeFlags(const Arguments& arguments, CompileOptions& options) {
  const Arguments baking = arguments.group("Baking");
  baking.flag("--embed", "Embed every local resource in the world file",
              [&options] { options.embed = true; });
  baking.option({"--embed-also", "GLOB", "Like --embed, and also embed the files that match"},
                [&options](const std::string& text) {
                  options.embed = true;
                  options.embedAlso.emplace_back(text);
                });
  baking.option({"--budget", "KIND=LIMIT",
                 "Fail if a limit is exceeded: bytes=2MB,entities=500,triangles=100000"},
                [&options](const std::string& text) {
                  for (const std::string_view item : split(text, ',')) {
                    setBudget(item, options.budget);
                  }
                });
  baking.option({"--format-version", "N",
                 fmt::format("World format: 1 is for programs with an older runtime ({})",
                             kWorldFormatVersion)},
                [&options](const std::string& text) {
                  options.format =
                      static_cast<WorldFormat>(parseCount(text, 1, kWorldFormatVersion));
                });
  baking.option({"--level", "N",
                 fmt::format("Compression level, from 1 (fastest) to {} (smallest) ({})",
                             kHighestCompressionLevel, kDefaultCompressionLevel)},
                [&options](const std::string& text) {
                  options.compressionLevel =
                      static_cast<int>(parseCount(text, 1, kHighestCompressionLevel));
                });
}

}  // namespace worldc::cli
