#include "worldc/cli/source_flags.h"

#include <fmt/core.h>

#include "worldc/compiler/project/option_values.h"
#include "worldc/format/model/values.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/url.h"

namespace worldc::cli {
namespace {

constexpr std::uint64_t kMostJobs = 1024;
constexpr std::uint64_t kMostLevels = 100'000;
constexpr std::uint64_t kMostIndexable = offsetOf(EntityIndex::None) - 1;

std::filesystem::path parseFolder(std::string_view text) {
  if (std::error_code ignored; !std::filesystem::is_directory(text, ignored)) {
    throw Failure(fmt::format("{} is not a folder", quote(text)));
  }
  return text;
}

UrlMapping parseMapping(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos || !isAbsoluteUrl(text)) {
    throw Failure(fmt::format("{} is not of the form https://host/path=DIR", quote(text)));
  }
  return {text.substr(0, equals), parseFolder(text.substr(equals + 1))};
}

void declareFindingFlags(const Arguments& arguments, SourceFlags& flags) {
  const auto setTo = [&flags](Level level) {
    return [&flags, level](const std::string& names) {
      for (const std::string_view name : split(names, ',')) {
        flags.options.policy.setLevel(trim(name), level);
      }
    };
  };
  arguments.option({"--allow", "CODE", "Do not report this code"}, setTo(Level::Allow));
  arguments.option({"--warn", "CODE", "Make this code a warning"}, setTo(Level::Warn));
  arguments.option({"--deny", "CODE", "Make this code an error; 'warnings' means all of them"},
                   setTo(Level::Deny));
  arguments.flag("--strict", "Make every violation of the official VEML schema an error",
                 [&flags] { flags.options.policy.makeStrict(); });
  arguments.choice<Player>("--target",
                           "Make it an error if this player would fail on the file (none)",
                           [&flags](Player player) { flags.options.policy.setTarget(player); });
  arguments.option({"--max-findings", "N", "Print at most N findings, errors first"},
                   [&flags](const std::string& text) { flags.maxFindings = parseCount(text); });
}

void declareReferenceFlags(const Arguments& arguments, CompileOptions& options) {
  arguments.option({"--root", "DIR", "Reject references to files outside this folder"},
                   [&options](const std::string& text) { options.root = parseFolder(text); });
  arguments.option(
      {"--map", "URL=DIR", "Use a local folder for the files under a remote URL"},
      [&options](const std::string& text) { options.mappings.push_back(parseMapping(text)); });
  arguments.option(
      {"--source-path", "PATH", "The real path of standard input or of a temporary copy"},
      [&options](const std::string& text) {
        if (text.empty()) {
          throw Failure("the path is empty");
        }
        options.sourcePath = text;
      });
  arguments.option({"--scenario", "FILE", "Attach the behaviours in this file"},
                   [&options](const std::string& text) { options.scenario = text; });
}

void declareLimitFlags(const Arguments& arguments, Limits& limits) {
  const auto size = [&](const char* name, std::string_view what, std::uint64_t& limit) {
    arguments.option({name, "SIZE", fmt::format("{} ({})", what, byteSize(limit))},
                     [&limit](const std::string& text) { limit = parseByteSize(text); });
  };
  const auto count = [&](const char* name, std::string_view what, std::uint64_t& limit,
                         std::uint64_t most) {
    arguments.option(
        {name, "N", fmt::format("{} ({})", what, limit)},
        [&limit, most](const std::string& text) { limit = parseCount(text, 1, most); });
  };
  size("--max-source-size", "Size of one source file", limits.sourceBytes);
  count("--max-depth", "Levels of nesting or inheritance", limits.depth, kMostLevels);
  count("--max-terrain-side", "Samples along a terrain's side", limits.terrainSide, kMostIndexable);
  count("--max-entities", "Entities in a world or a simulation", limits.entities, kMostIndexable);
  size("--max-world-size", "Uncompressed size of a world", limits.worldBytes);
}

}  // namespace

void SourceFlags::declare(const Arguments& arguments) {
  arguments.option(
      {"-j,--jobs", "N", "Threads to use (all processors); results do not depend on it"},
      [this](const std::string& text) {
        jobs = static_cast<unsigned>(parseCount(text, 1, kMostJobs));
      });
  arguments.choice("--color", "When to colour text (auto)", color);
  declareFindingFlags(arguments.group("Findings"), *this);
  declareReferenceFlags(arguments.group("Other files"), options);
  declareLimitFlags(arguments.group("Limits"), options.limits);
}

void SourceFlags::tolerateMissingFiles() {
  Policy policy;
  policy.setLevel(infoOf(Code::MissingResource).name, Level::Warn);
  policy.overlay(options.policy);
  options.policy = std::move(policy);
}

}  // namespace worldc::cli
