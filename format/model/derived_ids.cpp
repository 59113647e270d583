#include "worldc/format/model/derived_ids.h"

#include <algorithm>
#include <string>
#include <vector>

#include "worldc/format/model/paths.h"
#include "worldc/format/support/digest.h"

namespace worldc {

Uuid derivedId(std::string_view path) {
  Uuid id{digestOf(std::as_bytes(std::span(path))).bytes};
  id.bytes[6] = (id.bytes[6] & 0x0f) | 0x80;  // The version and the variant, as RFC 9562 has them.
  id.bytes[8] = (id.bytes[8] & 0x3f) | 0x80;
  return id;
}

void forEachDerivedId(std::span<const Entity> entities,
                      const std::function<void(EntityIndex, const Uuid&)>& visit) {
  if (std::ranges::none_of(entities, &Entity::idDerived)) {
    return;
  }
  const EntityPaths paths(entities);
  // In document order, the parent's path is always a prefix of the one before.
  std::string path;
  std::vector<std::size_t> pathLengths;
  for (const Entity& entity : entities) {
    const EntityIndex index = entityAt(pathLengths.size());
    path.resize(entity.parent == EntityIndex::None ? 0 : pathLengths[offsetOf(entity.parent)]);
    path.append("/").append(paths.step(index));
    pathLengths.push_back(path.size());
    if (entity.idDerived) {
      visit(index, derivedId(path));
    }
  }
}

void deriveIds(std::span<Entity> entities) {
  forEachDerivedId(entities,
                   [&](EntityIndex index, const Uuid& id) { entities[offsetOf(index)].id = id; });
}

}  // namespace worldc
