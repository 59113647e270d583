#include "worldc/tests/fuzz/pipelines.h"

#include <algorithm>

#include "worldc/compiler/compiler.h"
#include "worldc/format/file/world_file.h"
#include "worldc/tests/fuzz/inputs.h"
#include "worldc/tests/fuzz/uses.h"

namespace worldc::fuzz {
namespace {

/// Lowering every error that can be lowered lets faults reach the later steps.
CompileOptions lenientOptions() {
  CompileOptions options{.limits = kSmallLimits, .root = samplesFolder()};
  for (const CodeInfo& info : allCodes()) {
    if (info.grade == Grade::Error) {
      options.policy.setLevel(info.name, Level::Warn);
    }
  }
  return options;
}

Compilation compileAs(std::string_view name, std::string_view input, Goal goal) {
  Compilation compilation =
      Compiler(lenientOptions())
          .compile({samplesFolder() / "orchard" / name, std::string(input), {.goal = goal}});
  const auto errors =
      std::ranges::count(compilation.diagnostics, Severity::Error, &Diagnostic::severity);
  require(compilation.world.has_value() == (errors == 0), "there is a world or an error");
  return compilation;
}

bool fuzzSource(std::string_view name, std::string_view input) {
  if (!compileAs(name, input, Goal::Check).world) {
    return false;
  }
  const std::optional<World> world = compileAs(name, input, Goal::Build).world;
  require(world.has_value(), "what check passes, build compiles");
  OpenedWorld opened = unpackWorld(packWorld(*world).bytes, name, kSmallLimits);
  require(opened.world == *world, "a world survives writing and reading");
  useWorld(std::move(opened.world));
  return true;
}

}  // namespace

bool fuzzVeml(std::string_view input) { return fuzzSource("input.veml", input); }
bool fuzzXml3d(std::string_view input) { return fuzzSource("input", input); }

}  // namespace worldc::fuzz
