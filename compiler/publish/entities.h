#pragma once

#include <string>
#include <vector>

#include "worldc/compiler/publish/models.h"

namespace worldc::publish {

struct PlayerEntities {
  /// As WebVerse reads them: each transform is in the world's space, unless it is on a canvas.
  std::vector<Entity> entities;
  std::string setup;  ///< Code that does what its loader does not.
};

/// Those of a VEML world.
PlayerEntities entitiesForPlayer(const Input& input, Models& models, SiteFiles& files,
                                 Omissions& omissions);

}  // namespace worldc::publish
