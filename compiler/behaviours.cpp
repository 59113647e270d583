#include "worldc/compiler/behaviours.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "worldc/compiler/anchor_fits.h"
#include "worldc/format/behaviours/dependencies.h"
#include "worldc/format/behaviours/references.h"
#include "worldc/format/behaviours/rules.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/sim/scenario.h"

namespace worldc {
namespace {

using behaviour::DependencyGraph;

/// Or a large world whose references are all wrong would take quadratic time.
constexpr std::size_t kMostSuggestions = 50;

/// The entities that have one sort of behaviour, and which of them each must wait for.
struct Movers {
  std::vector<EntityIndex> entities;  ///< By node.
  DependencyGraph graph;
};

const Behaviour* behaviourOfSort(const Entity& entity, std::size_t sort) {
  const auto found = std::ranges::find(entity.behaviours, sort, &Behaviour::index);
  return found == entity.behaviours.end() ? nullptr : &*found;
}

Movers moversOfSort(std::span<const Entity> entities, std::size_t sort) {
  Movers movers;
  std::vector<std::optional<DependencyGraph::Node>> carriers(entities.size());
  const auto carrierOf = [&](EntityIndex index) {
    return index == EntityIndex::None ? std::nullopt : carriers[offsetOf(index)];
  };
  for (std::size_t offset = 0; offset < entities.size(); ++offset) {
    carriers[offset] = carrierOf(entities[offset].parent);
    if (behaviourOfSort(entities[offset], sort)) {
      carriers[offset] = static_cast<DependencyGraph::Node>(movers.entities.size());
      movers.entities.push_back(entityAt(offset));
    }
  }
  for (const EntityIndex mover : movers.entities) {
    const Entity& entity = entities[offsetOf(mover)];
    std::vector<EntityIndex> awaited = behaviour::targetsOf(*behaviourOfSort(entity, sort));
    awaited.push_back(entity.parent);
    movers.graph.addNode(offsetOf(mover));
    for (const EntityIndex index : awaited) {
      if (const auto carrier = carrierOf(index)) {
        movers.graph.addDependency(*carrier);
      }
    }
  }
  return movers;
}

class BehaviourLinker {
 public:
  BehaviourLinker(World& world, Findings& findings) : world_(world), findings_(findings) {}

  std::optional<EntityIndex> resolve(const sim::AuthoredReference& reference, EntityIndex from) {
    if (!finder_) {
      finder_.emplace(outline_.emplace(world_.entities));
    }
    const std::vector<EntityIndex> matches = finder_->find(reference.text, from);
    if (matches.size() == 1) {
      return matches.front();
    }
    const auto suggest = ++unresolved_ <= kMostSuggestions ? behaviour::Suggest::Nearest
                                                           : behaviour::Suggest::Nothing;
    report(matches.empty() ? Code::UnknownEntity : Code::AmbiguousEntity, reference.place,
           finder_->explain(reference.text, matches, suggest));
    return std::nullopt;
  }

  void attach(sim::AuthoredBehaviour authored) {
    Entity& owner = world_.entities[offsetOf(authored.owner)];
    const std::string_view element = behaviour::elementName(authored.behaviour);
    if (isInterfaceElement(owner.kind)) {
      report(Code::BadBehaviour, authored.place,
             {fmt::format("{} is a UI element, and cannot have <sim:{}>", quote(pathName(owner)),
                          element),
              "give the behaviour to the canvas itself"});
      return;
    }
    const std::size_t sort = authored.behaviour.index();
    Place& place = places_[{sort, authored.owner}];
    if (place.source == authored.place.source) {
      findings_.report({Code::BadBehaviour,
                        authored.place,
                        fmt::format("{} already has <sim:{}>", quote(pathName(owner)), element),
                        "an entity can have only one behaviour of each kind",
                        {{place, "this is the first"}}});
      return;
    }
    place = authored.place;

    for (const sim::AuthoredReference& reference : authored.references) {
      const std::optional<EntityIndex> target = resolve(reference, authored.owner);
      if (target) {
        behaviour::setReference(authored.behaviour, reference.attribute, *target);
      }
      if (target && !behaviour::targetsOf(authored.behaviour).empty()) {
        pursuits_.push_back({authored.owner, *target, sort, reference.place});
      }
    }
    std::erase_if(owner.behaviours, [&](const Behaviour& old) { return old.index() == sort; });
    const auto next = std::ranges::lower_bound(owner.behaviours, sort, {}, &Behaviour::index);
    owner.behaviours.insert(next, std::move(authored.behaviour));
  }

  std::vector<AnchorSite> anchorSites() const {
    std::vector<AnchorSite> sites;
    for (const auto& [key, place] : places_) {
      const auto [sort, owner] = key;
      auto& behaviours = world_.entities[offsetOf(owner)].behaviours;
      if (behaviour::fitOf(*std::ranges::find(behaviours, sort, &Behaviour::index))) {
        sites.push_back({owner, sort, place});
      }
    }
    return sites;
  }

  /// The rules that need every behaviour in place.
  void checkTargets() {
    if (pursuits_.empty()) {
      return;
    }
    const behaviour::Outline outline(world_.entities);  // It now knows all the templates.
    std::map<std::size_t, bool> soundSorts;
    for (const auto& [follower, target, sort, place] : pursuits_) {
      bool& sound = soundSorts.try_emplace(sort, true).first->second;
      if (auto complaint = behaviour::targetFault(outline, follower, target)) {
        report(Code::BadBehaviour, place, std::move(*complaint));
        sound = false;
      }
    }
    for (const auto& [sort, sound] : soundSorts) {
      if (sound) {
        reportCycles(outline, sort);
      }
    }
  }

 private:
  struct Pursuit {
    EntityIndex follower;
    EntityIndex target;
    std::size_t sort;
    Place place;
  };

  void reportCycles(const behaviour::Outline& outline, std::size_t sort) {
    const Movers movers = moversOfSort(world_.entities, sort);
    for (const auto& cycle : orderByDependencies(movers.graph).cycles) {
      const auto pathAt = [&](std::size_t i) {
        return quote(outline.paths().path(movers.entities[cycle[i]]));
      };
      // A cycle that a stored world already had has no place, and was reported when it was built.
      const auto written = std::ranges::find_if(cycle, [&](DependencyGraph::Node node) {
        return places_.contains({sort, movers.entities[node]});
      });
      if (written == cycle.end()) {
        continue;
      }
      const std::string members = cycle.size() == 2 ? fmt::format("{} and {}", pathAt(0), pathAt(1))
                                                    : fmt::format("{}, {} and {} more", pathAt(0),
                                                                  pathAt(1), cycle.size() - 2);
      report(Code::BehaviourCycle, places_.at({sort, movers.entities[*written]}),
             {fmt::format("{} depend on one another", members),
              fmt::format("{} moves first, using the others' positions from the previous tick",
                          pathAt(0))});
    }
  }

  void report(Code code, const Place& place, behaviour::Complaint complaint) {
    findings_.report({code, place, std::move(complaint.message), std::move(complaint.help)});
  }

  World& world_;
  Findings& findings_;
  std::optional<behaviour::Outline> outline_;  ///< Made on first use: most worlds never need it.
  std::optional<behaviour::ReferenceFinder> finder_;
  std::map<std::pair<std::size_t, EntityIndex>, Place> places_;  ///< By sort and owner.
  std::vector<Pursuit> pursuits_;
  std::size_t unresolved_ = 0;
};

void attachScenario(const std::filesystem::path& file, BehaviourLinker& linker,
                    const Workspace& workspace) {
  Source* source = workspace.sources.read(file.string(), file);
  if (!source) {
    return;
  }
  for (sim::Attachment& attachment : sim::readScenario(*source, workspace.context)) {
    if (const auto owner = linker.resolve(attachment.to, EntityIndex::None)) {
      for (sim::AuthoredBehaviour& authored : attachment.behaviours) {
        authored.owner = *owner;
        linker.attach(std::move(authored));
      }
    }
  }
}

}  // namespace

void attachBehaviours(World& world, std::vector<sim::AuthoredBehaviour> authored,
                      const Workspace& workspace) {
  BehaviourLinker linker(world, workspace.context.findings);
  for (sim::AuthoredBehaviour& one : authored) {
    linker.attach(std::move(one));
  }
  if (workspace.options.scenario) {
    attachScenario(*workspace.options.scenario, linker, workspace);
  }
  linker.checkTargets();
  measureAnchorFits(world, linker.anchorSites(), workspace);
}

}  // namespace worldc
