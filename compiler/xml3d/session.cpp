#include "worldc/compiler/xml3d/session.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "worldc/format/support/text.h"

namespace worldc::xml3d {
namespace {

/// A longer chain is shown by its two ends.
constexpr std::size_t kMostLinksShown = 12;

/// An element may use the whole allowance, but each gives back only this fraction of it. Otherwise
/// thousands of elements could each stay just within it.
constexpr std::uint64_t kElementsPerAllowance = 32;

constexpr std::size_t kMostCandidates = 200'000;

constexpr bool isShown(std::size_t link, std::size_t count) {
  return link < kMostLinksShown / 2 || link + kMostLinksShown / 2 >= count;
}

std::string_view labelOf(const Node& node) {
  const bool entry = node.tag == Tag::AssetData || node.tag == Tag::AssetMesh;
  if (entry && node.declaration->name) {
    return node.declaration->name->text;
  }
  return node.id.empty() ? node.element->name() : node.id;
}

}  // namespace

std::string describe(const Node& node) {
  if (node.declaration && node.declaration->name) {
    return fmt::format("<{} name=\"{}\">", node.element->name(), node.declaration->name->text);
  }
  return node.id.empty() ? fmt::format("<{}>", node.element->name())
                         : fmt::format("<{} id=\"{}\">", node.element->name(), node.id);
}

Session::Session(const Workspace& workspace)
    : workspace_(workspace),
      allowance_(std::max(workspace.context.limits.entities, Limits().entities)),
      stepsLeft_(allowance_) {}

bool Session::isNew(const Finding& finding) {
  return reported_
      .emplace(finding.place.source, finding.place.offset, finding.code, finding.reach,
               finding.message)
      .second;
}

void Session::report(Finding finding) {
  if (isNew(finding)) {
    workspace_.context.findings.report(std::move(finding));
  }
}

void Session::reportInherited(Finding finding) {
  if (!isNew(finding)) {
    return;
  }
  for (std::size_t i = 0; i < inheritance_.size(); ++i) {
    if (isShown(i, inheritance_.size())) {
      const Node& node = *inheritance_[i];
      finding.related.push_back(
          {node.place(),
           fmt::format("{} {}", i == 0 ? "found in" : "which extends", describe(node))});
    }
  }
  workspace_.context.findings.report(std::move(finding));
}

bool Session::maySearch(std::size_t candidates) {
  return std::exchange(candidatesSearched_, candidatesSearched_ + candidates) < kMostCandidates;
}

bool Session::hasReachedAllOf(const Node& node) {
  return std::ranges::all_of(node.subtree(), [&](const Node& inner) {
    return inner.tag == Tag::Other || hasReached(inner);
  });
}

void Session::reach(const Node& node) {
  if (!std::exchange(reached_[node], true)) {
    for (const Finding& fault : node.faults) {
      report(fault);
    }
  }
}

void Session::startWorkOn(const Node& node) {
  workingOn_ = &node;
  inheritance_.clear();
  stepsLeft_ += std::min(allowance_ / kElementsPerAllowance, allowance_ - stepsLeft_);
}

void Session::spend(std::uint64_t steps) {
  requireAllowance(steps);
  stepsLeft_ -= steps;
}

void Session::requireAllowance(std::uint64_t steps) const {
  if (steps > stepsLeft_) {
    throw PastLimit(
        {Code::LimitExceeded, workingOn_->place(),
         fmt::format("{} exceeds the limit on the work to resolve one element",
                     describe(*workingOn_)),
         "look for a chain of definitions that each use the previous one several times, or raise "
         "--max-entities"});
  }
}

Session::Descent::Descent(Session& session, const void* key, const Node& node, const Token* via)
    : session_(session) {
  std::vector<PathStep>& path = session.path_;
  const Limits& limits = session.workspace_.context.limits;
  if (path.size() > limits.depth) {
    throw PastLimit(
        {Code::LimitExceeded, via ? via->place() : node.place(),
         fmt::format("references and nesting go deeper than the limit of {} levels", limits.depth),
         "raise it with --max-depth"});
  }
  const auto earlier =
      static_cast<std::size_t>(std::ranges::find(path, key, &PathStep::key) - path.begin());
  cycle_ = earlier < path.size();
  path.push_back({key, &node, via});
  if (cycle_) {
    session.reportCycle(std::span(path).subspan(earlier));
  }
}

void Session::reportCycle(std::span<const PathStep> cycle) {
  std::set<const Node*> members;
  std::ranges::transform(cycle, std::inserter(members, members.end()), &PathStep::node);
  if (!cycles_.insert(std::move(members)).second) {
    return;
  }
  const auto placeOf = [](const PathStep& step) {
    return step.via ? step.via->place() : step.node->place();
  };
  const bool ofIncludes = cycle.back().via && cycle.back().via->value.name() == "includes";
  Finding finding{ofIncludes ? Code::IncludeCycle : Code::ReferenceCycle, placeOf(cycle.back()),
                  fmt::format("a cycle of {}: {}", ofIncludes ? "includes" : "references",
                              labelOf(*cycle.front().node)),
                  "remove one of these references"};
  for (std::size_t i = 1; i < cycle.size(); ++i) {
    if (!isShown(i, cycle.size())) {
      finding.message += isShown(i - 1, cycle.size()) ? " -> ..." : "";
      continue;
    }
    finding.message += fmt::format(" -> {}", labelOf(*cycle[i].node));
    if (i + 1 < cycle.size()) {
      finding.related.push_back(
          {placeOf(cycle[i]), fmt::format("{} leads to {}", quote(labelOf(*cycle[i - 1].node)),
                                          quote(labelOf(*cycle[i].node)))});
    }
  }
  report(std::move(finding));
}

}  // namespace worldc::xml3d
