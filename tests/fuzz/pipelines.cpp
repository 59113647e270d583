#include "worldc/tests/fuzz/pipelines.h"

#include <algorithm>

#include "worldc/format/file/world_file.h"
#include "worldc/tests/fuzz/inputs.h"
#include "worldc/tests/fuzz/uses.h"

namespace worldc::fuzz {
namespace {

CompileOptions lenientOptions(Shortcuts shortcuts) {
  CompileOptions options{.limits = kSmallLimits, .root = samplesFolder(), .shortcuts = shortcuts};
  for (const CodeInfo& info : allCodes()) {
    if (info.grade == Grade::Error) {
      options.policy.setLevel(info.name, Level::Warn);
    }
  }
  return options;
}

}  // namespace

Compilation compileLeniently(std::string_view name, std::string_view input, Goal goal,
                             Shortcuts shortcuts) {
  Compilation compilation =
      Compiler(lenientOptions(shortcuts))
          .compile({samplesFolder() / "orchard" / name, std::string(input), {.goal = goal}});
  const auto errors =
      std::ranges::count(compilation.diagnostics, Severity::Error, &Diagnostic::severity);
  require(compilation.world.has_value() == (errors == 0), "there is a world or an error");
  return compilation;
}

namespace {

bool fuzzSource(std::string_view name, std::string_view input) {
  if (!compileLeniently(name, input, Goal::Check).world) {
    return false;
  }
  const std::optional<World> world = compileLeniently(name, input, Goal::Build).world;
  require(world.has_value(), "what check passes, build compiles");
  OpenedWorld opened = unpackWorld(packWorld(*world, kNewestWorldFormat).bytes, name, kSmallLimits);
  require(opened.world == *world, "a world survives writing and reading");
  useWorld(std::move(opened.world));
  return true;
}

}  // namespace

bool fuzzVeml(std::string_view input) { return fuzzSource("input.veml", input); }
bool fuzzXml3d(std::string_view input) { return fuzzSource("input", input); }

}  // namespace worldc::fuzz
