#include "worldc/compiler/compiler.h"

#include "worldc/compiler/behaviours.h"
#include "worldc/compiler/derived_ids.h"
#include "worldc/compiler/lower_veml.h"
#include "worldc/format/support/deep_stack.h"
#include "worldc/validator/language.h"

namespace worldc {
namespace {

std::optional<World> buildWorld(Source& source, const Workspace& workspace) {
  const std::optional<Language> language = decodeAndIdentify(source, workspace.context.findings);
  std::optional<Lowered> lowered = language ? lowerVeml(source, workspace) : std::nullopt;
  if (!lowered) {
    return std::nullopt;
  }
  deriveIds(lowered->world.entities);
  attachBehaviours(lowered->world, std::move(lowered->behaviours), workspace);
  return std::move(lowered->world);
}

}  // namespace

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

  std::optional<World> world =
      source ? buildWorld(*source, {options_, context, sources, locator}) : std::nullopt;
  return {findings.hasErrors() ? std::nullopt : std::move(world), findings.diagnostics()};
}

}  // namespace worldc
