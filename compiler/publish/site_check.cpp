#include "worldc/compiler/publish/site_check.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/compiler/compiler.h"

namespace worldc::publish {
namespace {

struct Deliberate {
  Code code;
  std::string_view reason;
};

/// Where WebVerse and the specification part, a site follows WebVerse.
constexpr auto kDeliberate = std::to_array<Deliberate>({
    {Code::WebversePlacement, "the transforms and the set-up script allow for it"},
    {Code::WebverseSize, "the set-up script sets the scale"},
    {Code::TerrainMaskSize, "WebVerse needs masks of 512 by 512"},
    {Code::PlayerExtension, "WebVerse reads it"},
});

bool letsWorldLoad(Code code) {
  return infoOf(code).grade == Grade::Warning || code == Code::MissingResource ||
         code == Code::OutsideRoot;
}

}  // namespace

std::vector<Diagnostic> checkSite(Site& site, const std::filesystem::path& output,
                                  CompileOptions options, unsigned threads) {
  const auto files = std::make_shared<FileSystem>();
  const std::filesystem::path folder = files->realFolderOf(output);
  for (const auto& [path, content] : site.files) {
    files->overlay(folder / path, std::string(content.chars()));
  }
  files->overlay(output, site.veml);
  const bool lenient = options.policy.forFile(output).target() != Player::Webverse;
  Policy player;
  player.setTarget(Player::Webverse);
  player.makeStrict();
  options.policy.overlay(player);
  std::vector<Diagnostic> found =
      Compiler({.policy = options.policy,
                .limits = options.limits,
                .root = folder,
                .mappings = options.mappings,
                .scriptGlobals = options.scriptGlobals},
               files)
          .compile({.file = output, .request = {.goal = Goal::Check}}, threads)
          .diagnostics;
  for (const Deliberate& allowed : kDeliberate) {
    if (std::erase_if(found, [&](const Diagnostic& one) { return one.code == allowed.code; }) > 0) {
      site.veml += fmt::format("<!-- worldc: allow-file {} ({}) -->\n", infoOf(allowed.code).name,
                               allowed.reason);
    }
  }
  // The other warnings are those of the source.
  std::erase_if(found, [](const Diagnostic& one) {
    return one.severity == Severity::Note ||
           (one.severity == Severity::Warning &&
            !infoOf(one.code).name.starts_with(wordFor(Player::Webverse)));
  });
  for (Diagnostic& one : found) {
    one.severity = lenient && letsWorldLoad(one.code) ? Severity::Warning : one.severity;
  }
  return found;
}

}  // namespace worldc::publish
