#include <algorithm>
#include <limits>

#include "worldc/compiler/compiler.h"
#include "worldc/tests/fuzz/inputs.h"
#include "worldc/tests/fuzz/pipelines.h"
#include "worldc/tests/fuzz/target.h"
#include "worldc/tests/support/veml_text.h"
#include "worldc/validator/syntax/js/parser.h"

namespace worldc::fuzz {
namespace {

void requireNestedSpans(const js::Tree& tree) {
  for (const js::Node& node : tree.nodes) {
    require(node.offset <= node.end && node.offset >= node.parent().offset &&
                node.end <= node.parent().end,
            "a node lies within its parent");
  }
}

}  // namespace

bool fuzzScripts(std::string_view input) {
  constexpr std::size_t kDepth = 64;
  const js::ParsedScript whole =
      js::parse(input, {kDepth, 1, std::numeric_limits<std::size_t>::max()});
  const js::ParsedScript inParts = js::parse(input, {kDepth, 1, 0});
  require(whole.tree.nodes == inParts.tree.nodes, "parsing in parts gives the same tree");
  requireNestedSpans(whole.tree);

  const auto files = std::make_shared<FileSystem>();
  files->overlay(samplesFolder() / "input.js", std::string(input));
  const std::string source =
      test::vemlText({.metadata = "<title>Test</title><script>input.js</script>"
                                  R"x(<inputevent input="key" event="open(?)"/>)x"});
  const Compilation compilation =
      Compiler({.limits = {.depth = kDepth}, .root = samplesFolder()}, files)
          .compile({samplesFolder() / "input.veml", source, {.goal = Goal::Check}});
  require(std::ranges::all_of(compilation.diagnostics,
                              [](const Diagnostic& finding) {
                                return finding.severity != Severity::Error ||
                                       finding.code == Code::LimitExceeded ||
                                       finding.location.file.ends_with(".veml");
                              }),
          "by default, only a limit makes a script fail the check");
  return !whole.error;
}

}  // namespace worldc::fuzz
