#include "worldc/runtime/state/component_codecs.h"

#include <stdexcept>

#include <fmt/core.h>

#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"
#include "worldc/runtime/behaviours/anchors.h"
#include "worldc/runtime/behaviours/falling.h"
#include "worldc/runtime/behaviours/follow.h"
#include "worldc/runtime/behaviours/lifetime.h"
#include "worldc/runtime/behaviours/patrol.h"
#include "worldc/runtime/behaviours/spawn.h"
#include "worldc/runtime/identity.h"
#include "worldc/runtime/space.h"

namespace worldc::sim {

void encode(Encoder& encoder, const Route& route) { encoder.writePoints(route.points()); }
void decode(Decoder& decoder, Route& route) { route = Route(decoder.readPoints()); }

void ComponentCodecs::addCodec(const std::string& name, Codec codec) {
  if (!codecs_.emplace(name, codec).second) {
    throw std::logic_error(fmt::format("two components are called {}", quote(name)));
  }
}

void ComponentCodecs::write(const Registry& registry, Encoder& encoder) const {
  encoder.write(registry.handles());
  for (const auto& [name, codec] : codecs_) {
    codec.write(registry, name, encoder);
  }
}

void ComponentCodecs::read(Registry& registry, Decoder& decoder, Pass pass) const {
  std::map<std::string_view, detail::SlotSet> owners;
  registry.deferChanges([&] {
    if (const auto handles = decoder.read<Registry::Handles>(); pass == Pass::Create) {
      registry.restore(handles);
    }
    while (!decoder.rest().empty()) {
      const auto name = decoder.read<std::string>();
      const auto codec = codecs_.find(name);
      if (codec == codecs_.end()) {
        throw Failure(fmt::format("it holds the unknown component {}", quote(name)));
      }
      for (auto entity = decoder.read<EntityId>(); entity != EntityId::None;
           entity = decoder.read<EntityId>()) {
        codec->second.read(registry, entity, decoder);
        if (registry.alive(entity)) {
          owners[codec->first].insert(slotOf(entity));
        }
      }
    }
    for (const auto& [name, codec] : codecs_) {
      codec.keepOnly(registry, owners[name]);
    }
  });
}

const ComponentCodecs& builtInCodecs() {
  static const ComponentCodecs kCodecs = [] {
    ComponentCodecs codecs;
    codecs.add<DualAnchor>("dual-anchor");
    codecs.add<Falling>("falling");
    codecs.add<FitsBounds>("fits-bounds");
    codecs.add<Follow>("follow");
    codecs.add<FollowsOnTerrain>("follows-on-terrain");
    codecs.add<Ground>("ground");
    codecs.add<Identity>("identity");
    codecs.add<LandsOnTerrain>("lands-on-terrain");
    codecs.add<Lifetime>("lifetime");
    codecs.add<Name>("name");
    codecs.add<Origin>("origin");
    codecs.add<Parent>("parent");
    codecs.add<Patrol>("patrol");
    codecs.add<PatrolsOnTerrain>("patrols-on-terrain");
    codecs.add<Pose>("pose");
    codecs.add<Route>("route");
    codecs.add<SpawnedBy>("spawned-by");
    codecs.add<Spawner>("spawner");
    codecs.add<TripleAnchor>("triple-anchor");
    return codecs;
  }();
  return kCodecs;
}

}  // namespace worldc::sim
