#include "worldc/compiler/compiler.h"

#include <fmt/core.h>

#include "worldc/compiler/behaviours.h"
#include "worldc/compiler/derived_ids.h"
#include "worldc/compiler/lower_veml.h"
#include "worldc/compiler/lower_xml3d.h"
#include "worldc/format/file/world_file.h"
#include "worldc/format/support/deep_stack.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/language.h"

namespace worldc {
namespace {

std::optional<Lowered> lower(Language language, const Source& source, const Workspace& workspace) {
  switch (language) {
    case Language::Xml3d: return lowerXml3d(source, *hostOfXml3d(source), workspace);
    case Language::Veml: break;
  }
  if (!workspace.request.fragment.empty()) {
    workspace.context.findings.report({Code::UnknownReference,
                                       {&source},
                                       fmt::format("{} names nothing: a VEML world is built whole",
                                                   quote("#" + workspace.request.fragment))});
  }
  return lowerVeml(source, workspace);
}

/// Measuring a world costs as much as writing it, and no ordinary source comes near the default
/// limit.
bool mayBeTooLarge(const Source& source, const Limits& limits) {
  constexpr std::uint64_t kMostGrowth = 64;
  return limits.worldBytes < Limits().worldBytes ||
         source.text.size() * kMostGrowth >= limits.worldBytes;
}

/// So that `check` refuses what could be built but never opened.
void checkSize(const World& world, const Source& source, const ReadContext& context) {
  const std::uint64_t limit = context.limits.worldBytes;
  if (const std::uint64_t size = unpackedSizeOf(world); size > limit) {
    context.findings.report({Code::LimitExceeded,
                             {&source},
                             fmt::format("the world unpacks to {}, past the limit of {}",
                                         byteSize(size), byteSize(limit)),
                             "raise it with --max-world-size"});
  }
}

Compilation buildWorld(Source& source, const Workspace& workspace) {
  Findings& findings = workspace.context.findings;
  const std::optional<Language> language = decodeAndIdentify(source, findings);
  std::optional<Lowered> lowered = language ? lower(*language, source, workspace) : std::nullopt;
  if (!lowered) {
    return {.recognised = language.has_value()};
  }
  deriveIds(lowered->world.entities);
  attachBehaviours(lowered->world, std::move(lowered->behaviours), workspace);
  if (workspace.measuresSize && !findings.hasErrors()) {
    checkSize(lowered->world, source, workspace.context);
  }
  if (findings.hasErrors()) {
    return {};
  }
  return {.world = std::move(lowered->world), .origins = std::move(lowered->origins)};
}

}  // namespace

SourceFile SourceFile::named(const std::string& argument, Goal goal) {
  const std::size_t hash = argument.rfind('#');
  if (std::error_code ignored;
      hash == std::string::npos || std::filesystem::exists(argument, ignored)) {
    return {.file = argument, .request = {.goal = goal}};
  }
  return {.file = argument.substr(0, hash), .request = {argument.substr(hash + 1), goal}};
}

Compilation Compiler::compile(SourceFile input, unsigned threads) {
  // An ordinary stack holds the default depth, and saves starting a thread for each file.
  if (options_.limits.depth <= Limits().depth) {
    return compileOnThisStack(std::move(input), threads);
  }
  Compilation compilation;
  runOnDeepStack(options_.limits.depth,
                 [&] { compilation = compileOnThisStack(std::move(input), threads); });
  return compilation;
}

Compilation Compiler::applyScenario(World world) {
  Findings findings(options_.policy);
  const ReadContext context{findings, options_.limits};
  Sources sources(context);
  const ResourceLocator locator(options_.scenario.value(), options_, probe_);
  attachBehaviours(world, {}, {options_, context, sources, locator});
  return {findings.hasErrors() ? std::nullopt : std::optional(std::move(world)),
          findings.diagnostics()};
}

Compilation Compiler::compileOnThisStack(SourceFile input, unsigned threads) {
  const std::filesystem::path home = options_.sourcePath.value_or(input.file);
  const std::string name = home == "-" ? "<stdin>" : home.string();

  Findings findings(options_.policy);
  const ReadContext context{findings, options_.limits, threads};
  Sources sources(context);
  Source* source =
      input.bytes ? sources.add(name, std::move(input.bytes)) : sources.read(name, input.file);
  const ResourceLocator locator(home, options_, probe_);

  Compilation compilation =
      source ? buildWorld(*source, {options_, context, sources, locator, input.request,
                                    mayBeTooLarge(*source, options_.limits)})
             : Compilation();
  compilation.diagnostics = findings.diagnostics();
  return compilation;
}

}  // namespace worldc
