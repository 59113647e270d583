#include "worldc/format/behaviours/dependencies.h"

#include "worldc/tests/runtime/stage.h"
#include "worldc/tests/support/catch.h"

namespace worldc::test {
namespace {

using Nodes = std::vector<behaviour::DependencyGraph::Node>;

behaviour::DependencyOrder orderOf(const std::vector<Nodes>& dependencies) {
  behaviour::DependencyGraph graph;
  for (const Nodes& ofNode : dependencies) {
    graph.addNode(graph.size());
    for (const auto node : ofNode) {
      graph.addDependency(node);
    }
  }
  return orderByDependencies(graph);
}

TEST_CASE("what only depends on a cycle is not where it breaks") {
  const behaviour::DependencyOrder order = orderOf({{2}, {2}, {3}, {1}});
  CHECK(order.nodes == Nodes{1, 3, 2, 0});
  CHECK(order.cycles == std::vector<Nodes>{{1, 2, 3}});
}

TEST_CASE("a rope whose links hold both neighbours moves from its first link on") {
  CHECK(orderOf({{1}, {0, 2}, {1, 3}, {2}}).nodes == Nodes{0, 1, 2, 3});
}

TEST_CASE("a long chain does not overflow the stack") {
  constexpr unsigned kLength = 100'000;
  behaviour::DependencyGraph graph;
  for (unsigned node = 0; node < kLength; ++node) {
    graph.addNode(node);
    graph.addDependency(std::min(node + 1, kLength - 1));
  }
  CHECK(orderByDependencies(graph).nodes.front() == kLength - 1);
}

}  // namespace
}  // namespace worldc::test
