#include "worldc/runtime/scene.h"

#include <utility>

#include <fmt/core.h>

#include "worldc/format/behaviours/rules.h"
#include "worldc/format/file/world_file.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc::sim {
namespace {

std::optional<behaviour::Complaint> firstFault(const Scene& scene, EntityIndex owner,
                                               const Behaviour& checked) {
  if (const auto faults = behaviour::parameterFaults(checked); !faults.empty()) {
    return faults.front().complaint;
  }
  for (const EntityIndex target : behaviour::targetsOf(checked)) {
    if (offsetOf(target) >= scene.entities().size()) {
      return behaviour::Complaint{"a target is no entity of the world"};
    }
    if (auto complaint = behaviour::targetFault(scene.outline(), owner, target)) {
      return complaint;
    }
  }
  return std::nullopt;
}

}  // namespace

Scene::Scene(World world) : Scene(viewOf(std::move(world))) {}

Scene::Scene(std::unique_ptr<const WorldView> view)
    : view_(std::move(view)), outline_(view_->entities()) {
  for (std::size_t offset = 0; offset < entities().size(); ++offset) {
    for (const Behaviour& checked : entities().behaviours(entityAt(offset))) {
      if (const auto fault = firstFault(*this, entityAt(offset), checked)) {
        throw Failure(fmt::format("cannot run the {} of {}: {}", behaviour::elementName(checked),
                                  quote(outline_.paths().path(entityAt(offset))), fault->message));
      }
    }
  }
}

std::shared_ptr<const Scene> openScene(const std::filesystem::path& path, const Limits& limits) {
  return std::make_shared<const Scene>(viewWorldFile(path, limits).view);
}

}  // namespace worldc::sim
