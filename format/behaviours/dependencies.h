#pragma once

// Which entity moves first. The compiler warns of the cycles that the runtime breaks.

#include <cstdint>
#include <span>
#include <vector>

namespace worldc::behaviour {

class DependencyGraph {
 public:
  using Node = std::uint32_t;  ///< Counted from 0, in the order of adding.

  /// A cycle is broken at its node of lowest rank.
  void addNode(std::uint64_t rank) {
    ranks_.push_back(rank);
    ends_.push_back(dependencies_.size());
  }

  /// The node that was added last comes after this one, which may be added later.
  void addDependency(Node node) {
    dependencies_.push_back(node);
    ++ends_.back();
  }

  void clear();

  Node size() const { return static_cast<Node>(ranks_.size()); }
  std::uint64_t rankOf(Node node) const { return ranks_[node]; }
  std::span<const Node> dependenciesOf(Node node) const;

  bool operator==(const DependencyGraph&) const = default;

 private:
  std::vector<std::uint64_t> ranks_;
  std::vector<std::size_t> ends_;
  std::vector<Node> dependencies_;
};

struct DependencyOrder {
  std::vector<DependencyGraph::Node> nodes;
  /// Each set of two or more nodes that all depend on one another, by rank.
  std::vector<std::vector<DependencyGraph::Node>> cycles;
};

/// Puts each node after its dependencies. Where a cycle leaves none ready, its node of lowest rank
/// goes next. Nothing recurses, so a chain may be of any length.
DependencyOrder orderByDependencies(const DependencyGraph& graph);

}  // namespace worldc::behaviour
