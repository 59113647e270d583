#include "worldc/compiler/derived_ids.h"

#include <algorithm>
#include <string>
#include <vector>

#include "worldc/format/model/paths.h"
#include "worldc/format/support/digest.h"

namespace worldc {
namespace {

Uuid idOfPath(const std::string& path) {
  Uuid id{digestOf(std::as_bytes(std::span(path))).bytes};
  id.bytes[6] = (id.bytes[6] & 0x0f) | 0x80;  // The version and the variant, as RFC 9562 has them.
  id.bytes[8] = (id.bytes[8] & 0x3f) | 0x80;
  return id;
}

}  // namespace

void deriveIds(std::span<Entity> entities) {
  if (std::ranges::none_of(entities, &Entity::idDerived)) {
    return;
  }
  const EntityPaths paths(entities);
  // In document order, the parent's path is always a prefix of the one before.
  std::string path;
  std::vector<std::size_t> pathLengths;
  for (Entity& entity : entities) {
    path.resize(entity.parent == EntityIndex::None ? 0 : pathLengths[offsetOf(entity.parent)]);
    path.append("/").append(paths.step(entityAt(pathLengths.size())));
    pathLengths.push_back(path.size());
    if (entity.idDerived) {
      entity.id = idOfPath(path);
    }
  }
}

}  // namespace worldc
