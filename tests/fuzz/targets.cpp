#include "worldc/tests/fuzz/targets.h"

#include <array>

#include "worldc/tests/fuzz/inputs.h"
#include "worldc/tests/fuzz/pipelines.h"
#include "worldc/tests/fuzz/readers.h"
#include "worldc/tests/fuzz/scanners.h"

namespace worldc::fuzz {
namespace {

Inputs sampleXml() { return samplesEndingIn({"trees.xml", "fairground.veml"}); }
Inputs samplePages() { return samplesEndingIn({"orchard.html"}); }
Inputs sampleVeml() { return samplesEndingIn({".veml"}); }
Inputs sampleScripts() { return samplesEndingIn({".js"}); }
Inputs sampleXml3d() { return samplesEndingIn({"trees.xml", "orchard.html"}); }

}  // namespace

std::span<const Target> allTargets() {
  static constexpr auto kTargets = std::to_array<Target>({
      {"shapes", fuzzShapes, InputKind::Markup, sampleXml},
      {"html", fuzzHtml, InputKind::Text, samplePages},
      {"numbers", fuzzNumbers},
      {"expressions", fuzzExpressions},
      {"veml", fuzzVeml, InputKind::Markup, sampleVeml},
      {"xml3d", fuzzXml3d, InputKind::Markup, sampleXml3d},
      {"scripts", fuzzScripts, InputKind::Text, sampleScripts},
      {"world", fuzzWorld, InputKind::Stored, sampleWorlds},
      {"snapshot", fuzzSnapshot, InputKind::Stored, sampleSnapshots},
  });
  return kTargets;
}

Inputs seedsOf(const Target& target) {
  Inputs seeds = target.samples ? target.samples() : Inputs();
  for (const std::filesystem::path& file : filesBelow(fuzzFolder() / "seeds" / target.name)) {
    seeds.push_back(contentOf(file));
  }
  return seeds;
}

}  // namespace worldc::fuzz
