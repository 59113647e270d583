#include "worldc/compiler/xml3d/resolver.h"

#include <algorithm>

#include <fmt/core.h>

namespace worldc::xml3d {

AssetUse Resolver::drawAsset(const Node& node) {
  session.startWorkOn(node);
  Family* family = familyOf(node);
  if (family && family->precedent) {
    return follow(*family->precedent, node);
  }
  const Tally before = tally();
  const Table& table = tables.tableOf(node);
  countMeshes(table.meshCount, node.place());
  const DrawnAsset& drawn = drawer.draw(table, node);
  const AssetUse use = library.add(drawn);
  // The first of a family also pays for what they all share, so the second shows what each costs.
  if (family && ++family->resolvedCount > 1 && wasUneventful(node, before)) {
    if (std::optional<Variation> variation = variationOf(table, drawn)) {
      family->precedent = {use, std::move(*variation), table.meshCount,
                           before.stepsLeft - session.stepsLeft()};
    }
  }
  return use;
}

Resolver::Tally Resolver::tally() {
  return {session.reportCount(), evaluator.calls().computationCount(), session.stepsLeft()};
}

bool Resolver::wasUneventful(const Node& model, const Tally& before) {
  const Tally now = tally();
  return now.reports == before.reports && now.computations == before.computations &&
         std::ranges::all_of(model.subtree(), [&](const Node& node) {
           return node.tag == Tag::Other || session.hasReached(node);
         });
}

Family* Resolver::familyOf(const Node& node) {
  const Workspace& workspace = session.workspace();
  // A model that another extends may have had its faults reported already.
  const bool mayFollow = workspace.context.shortcuts == Shortcuts::Take &&
                         workspace.request.goal != Goal::TraceOrigins && !tables.isBuilt(node);
  return mayFollow ? lookalikes_.familyOf(node) : nullptr;
}

AssetUse Resolver::follow(const Precedent& precedent, const Node& model) {
  countMeshes(precedent.meshCount, model.place());
  session.spend(precedent.steps);
  for (const Node& node : model.subtree()) {
    if (node.tag != Tag::Other) {
      session.reach(node);
    }
  }
  return library.vary(precedent.use, precedent.variation, model);
}

void Resolver::countMeshes(std::uint64_t count, const Place& place) {
  const std::uint64_t limit = session.workspace().context.limits.entities;
  meshCount += count;
  if (meshCount > limit) {
    throw PastLimit({Code::LimitExceeded, place,
                     fmt::format("the number of drawn meshes exceeds the limit of {}", limit),
                     "raise it with --max-entities"});
  }
}

}  // namespace worldc::xml3d
