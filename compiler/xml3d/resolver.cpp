#include "worldc/compiler/xml3d/resolver.h"

#include <fmt/core.h>

namespace worldc::xml3d {

AssetUse Resolver::drawAsset(const Node& node) {
  session.startWorkOn(node);
  const bool isNewModel = node.tag == Tag::Model && !tables.isBuilt(node);
  const Table& table = tables.tableOf(node);
  countMeshes(table.meshCount(), node.place());
  const AssetUse use = library.add(drawer.draw(table, node));
  // Few models are ever looked at again: those that others extend, and those with unused parts.
  if (isNewModel && table.node == &node && session.hasReachedAllOf(node)) {
    drawer.release(table);
    tables.release(table);
  }
  return use;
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
