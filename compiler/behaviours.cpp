#include "worldc/compiler/behaviours.h"

namespace worldc {

void attachBehaviours(World& world, std::vector<sim::AuthoredBehaviour> authored,
                      const Workspace& workspace) {
  for (sim::AuthoredBehaviour& one : authored) {
    Entity& owner = world.entities[offsetOf(one.owner)];
    if (isInterfaceElement(owner.kind)) {
      workspace.context.findings.report(
          {Code::BadBehaviour, one.place, "an element of a canvas cannot have a behaviour"});
    }
    owner.behaviours.push_back(std::move(one.behaviour));
  }
}

}  // namespace worldc
