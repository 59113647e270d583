#include "worldc/format/behaviours/dependencies.h"

#include <algorithm>
#include <map>
#include <utility>

namespace worldc::behaviour {
namespace {

using Node = DependencyGraph::Node;

/// Tarjan, "Depth-first search and linear graph algorithms", 1972. It completes each strongly
/// connected component after all that the component depends on.
class DependencySorter {
 public:
  explicit DependencySorter(const DependencyGraph& graph) : graph_(graph), marks_(graph.size()) {}

  DependencyOrder sort() && {
    for (Node root = 0; root < graph_.size(); ++root) {
      if (marks_[root].visit == 0) {
        search(root);
      }
    }
    return std::move(order_);
  }

 private:
  struct Mark {
    Node visit = 0;     ///< When the search came here, from 1.
    Node earliest = 0;  ///< The first visit that can be reached from here and is not yet placed.
    bool placed = false;
  };

  struct Step {
    Node node;
    std::span<const Node> unexplored;
  };

  void enter(Node node) {
    marks_[node].visit = marks_[node].earliest = ++visits_;
    unplaced_.push_back(node);
    trail_.push_back({node, graph_.dependenciesOf(node)});
  }

  void search(Node root) {
    enter(root);
    while (!trail_.empty()) {
      auto& [node, unexplored] = trail_.back();
      Mark& mark = marks_[node];
      if (unexplored.empty()) {
        if (mark.earliest == mark.visit) {
          placeComponentOf(node);
        }
        trail_.pop_back();
      } else if (const Mark& next = marks_[unexplored.front()]; next.visit == 0) {
        enter(unexplored.front());
      } else {
        mark.earliest = next.placed ? mark.earliest : std::min(mark.earliest, next.earliest);
        unexplored = unexplored.subspan(1);
      }
    }
  }

  void placeComponentOf(Node first) {
    const auto start = std::find(unplaced_.rbegin(), unplaced_.rend(), first).base() - 1;
    if (start + 1 == unplaced_.end()) {
      place(first);
    } else {
      std::vector<Node>& cycle = order_.cycles.emplace_back(start, unplaced_.end());
      std::ranges::sort(cycle, {}, [&](Node node) { return std::pair(graph_.rankOf(node), node); });
      placeCycle(cycle);
    }
    unplaced_.erase(start, unplaced_.end());
  }

  void placeCycle(std::span<const Node> members) {
    std::map<Node, std::vector<Node>> dependents;
    for (const Node member : members) {
      for (const Node dependency : graph_.dependenciesOf(member)) {
        dependents[dependency].push_back(member);
      }
    }
    const auto isPlaced = [&](Node node) { return marks_[node].placed; };
    std::size_t announced = order_.nodes.size();
    for (const Node lowest : members) {
      for (place(lowest); announced < order_.nodes.size(); ++announced) {
        for (const Node dependent : dependents[order_.nodes[announced]]) {
          if (std::ranges::all_of(graph_.dependenciesOf(dependent), isPlaced)) {
            place(dependent);
          }
        }
      }
    }
  }

  void place(Node node) {
    if (!std::exchange(marks_[node].placed, true)) {
      order_.nodes.push_back(node);
    }
  }

  const DependencyGraph& graph_;
  std::vector<Mark> marks_;
  std::vector<Step> trail_;
  std::vector<Node> unplaced_;
  Node visits_ = 0;
  DependencyOrder order_;
};

}  // namespace

void DependencyGraph::clear() {
  ranks_.clear();
  ends_.clear();
  dependencies_.clear();
}

std::span<const Node> DependencyGraph::dependenciesOf(Node node) const {
  return std::span(dependencies_).first(ends_[node]).subspan(node == 0 ? 0 : ends_[node - 1]);
}

DependencyOrder orderByDependencies(const DependencyGraph& graph) {
  return DependencySorter(graph).sort();
}

}  // namespace worldc::behaviour
