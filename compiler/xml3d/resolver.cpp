#include "worldc/compiler/xml3d/resolver.h"

#include <algorithm>

#include <fmt/core.h>

namespace worldc::xml3d {

AssetUse Resolver::drawAsset(const Node& node) {
  session.startWorkOn(node);
  std::optional<Precedent>* precedent = precedentFor(node);
  if (precedent && *precedent) {
    return follow(**precedent, node);
  }
  const auto events = [&] { return session.reportCount() + evaluator.calls().computationCount(); };
  const std::size_t eventsBefore = events();
  const Table& table = tables.tableOf(node);
  countMeshes(table.meshCount, node.place());
  const DrawnAsset& drawn = drawer.draw(table, node);
  const AssetUse use = library.add(drawn);
  const auto isUsed = [&](const Node& inner) {
    return inner.tag == Tag::Other || session.hasReached(inner);
  };
  if (precedent && events() == eventsBefore && std::ranges::all_of(node.subtree(), isUsed)) {
    *precedent = precedentOf(table, drawn, use);
  }
  return use;
}

std::optional<Precedent>* Resolver::precedentFor(const Node& node) {
  const Workspace& workspace = session.workspace();
  // A model that another extends may have had its faults reported already.
  const bool mayFollow = workspace.context.shortcuts == Shortcuts::Take &&
                         workspace.request.goal != Goal::TraceOrigins && !tables.isBuilt(node);
  return mayFollow ? lookalikes_.precedentFor(node) : nullptr;
}

AssetUse Resolver::follow(const Precedent& precedent, const Node& model) {
  countMeshes(precedent.meshCount, model.place());
  session.spend(precedent.fieldCount);
  for (const Node& node : model.subtree()) {
    if (node.tag != Tag::Other) {
      session.reach(node);
    }
  }
  return library.vary(precedent.use, precedent.parts, model);
}

void Resolver::countMeshes(std::uint64_t count, const Place& place) {
  const std::uint64_t limit = session.workspace().context.limits.entities;
  meshCount += count;
  if (meshCount > limit) {
    throw PastLimit({Code::LimitExceeded, place,
                     fmt::format("the meshes that are drawn pass the limit of {}", limit),
                     "raise it with --max-entities"});
  }
}

}  // namespace worldc::xml3d
