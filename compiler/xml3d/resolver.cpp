#include "worldc/compiler/xml3d/resolver.h"

#include <fmt/core.h>

namespace worldc::xml3d {

AssetUse Resolver::drawAsset(const Node& node) {
  session.startWorkOn(node);
  const Table& table = tables.tableOf(node);
  countMeshes(table.meshCount, node.place());
  return library.add(drawer.draw(table, node));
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
