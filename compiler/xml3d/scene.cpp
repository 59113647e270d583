#include "worldc/compiler/xml3d/scene.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/compiler/extras.h"
#include "worldc/compiler/xml3d/active_view.h"
#include "worldc/compiler/xml3d/lights_and_views.h"
#include "worldc/format/support/large_buffers.h"

namespace worldc::xml3d {
namespace {

/// A custom element is worth an entity only if it groups some.
bool isEntity(const Node& node) {
  return isSceneNode(node.tag) ||
         (node.tag == Tag::Custom && std::ranges::any_of(node.subtree(), isSceneNode, &Node::tag));
}

/// An entity cannot be at fault, so a check needs them only for behaviours to belong to.
bool needsEntities(const Node& root, const Resolver& resolver) {
  return resolver.keeping != Keeping::Nothing || resolver.session.workspace().options.scenario ||
         std::ranges::any_of(root.element->subtree(), [](const syntax::Element& element) {
           return element.space() == syntax::Namespace::Sim;
         });
}

class SceneLowering {
 public:
  SceneLowering(const Node& root, Resolver& resolver)
      : root_(root), resolver_(resolver), context_(resolver.session.workspace().context) {
    lowered_.world.handedness = Handedness::Right;
    root.tag == Tag::Scene ? findEntities(root, {}) : addEntity(root, {});
    activeView_ = root.tag == Tag::Scene ? activeViewOf(root, resolver_.session) : nullptr;
    if (keepsEntities_) {
      reserveLarge(lowered_.world.entities, placed_.size());
      lowered_.world.entities.resize(placed_.size());
      resolver_.library.expect(placed_.size());
    }
  }

  /// Resolves the entities that are visible, or else those that are not.
  void resolveAll(Reach reach) {
    resolver_.meshCount = meshCount_;
    Entity discarded;
    for (std::size_t offset = 0; offset < placed_.size(); ++offset) {
      if (placed_[offset].unseen == (reach == Reach::Unused)) {
        resolve(placed_[offset], keepsEntities_ ? lowered_.world.entities[offset] : discarded);
      }
    }
    meshCount_ = resolver_.meshCount;
  }

  Lowered finish() {
    if (!keepsEntities_) {
      return std::move(lowered_);
    }
    finishEntities();
    if (root_.tag == Tag::Scene) {
      lowered_.world.extras = extrasOf(root_);
    }
    return std::move(lowered_);
  }

 private:
  struct Placed {
    const Node* node = nullptr;
    EntityIndex parent = EntityIndex::None;
    const Node* paintedBy =
        nullptr;          ///< The nearest of it and its ancestors that names a material.
    bool unseen = false;  ///< It or an ancestor is hidden.
    const Token* materialBy = nullptr;
    const Token* transformBy = nullptr;
    const Channel* transformField = nullptr;
  };

  /// `around` is what the children inherit.
  void findEntities(const Node& node, const Placed& around) {
    resolver_.session.reach(node);
    for (const Node& child : node.children()) {
      if (isEntity(child)) {
        addEntity(child, around);
      } else if (passesSceneOn(child.tag) && child.element->descendantCount > 0) {
        findEntities(child, around);
      }
    }
  }

  void addEntity(const Node& node, Placed placed) {
    if (placed_.size() == context_.limits.entities) {
      throw PastLimit(
          {Code::LimitExceeded, node.place(),
           fmt::format("the number of entities exceeds the limit of {}", context_.limits.entities),
           "raise it with --max-entities"});
    }
    placed.node = &node;
    if (node.appearance) {
      placed.unseen = placed.unseen || node.appearance->hidden;
      placed.paintedBy =
          node.appearance->material && node.tag != Tag::Light ? &node : placed.paintedBy;
    }
    placed_.push_back(placed);
    isOwner_[node.document->indexOf(*node.element)] = true;
    if (passesSceneOn(node.tag)) {
      placed.parent = entityAt(placed_.size() - 1);
      findEntities(node, placed);
    }
  }

  void resolve(Placed& placed, Entity& entity) {
    const Node& node = *placed.node;
    resolver_.session.startWorkOn(node);
    resolver_.session.reach(node);
    entity.name = node.id;
    entity.parent = placed.parent;
    entity.transform = Matrix();
    entity.kind = Group();
    if (node.tag == Tag::Custom) {
      return;
    }
    // An asset that is drawn alone keeps its transform and material within itself.
    if (node.tag != Tag::Asset) {
      const auto transform = resolver_.meshes.transformOf(&node);
      entity.transform = transform.value.value_or(Matrix());
      entity.hidden = node.appearance->hidden;
      placed.transformBy = transform.by;
      placed.transformField = transform.field;
      placed.materialBy =
          placed.paintedBy == &node ? resolver_.meshes.materialOf(&node).by : nullptr;
    }
    entity.kind = kindOf(placed);
  }

  Kind kindOf(const Placed& placed) {
    const Node& node = *placed.node;
    const auto painted = [&](AssetUse use) {
      use.material =
          use.material ? use.material
                       : resolver_.library.add(resolver_.meshes.materialOf(placed.paintedBy).value);
      return use;
    };
    switch (node.tag) {
      case Tag::Mesh: return InlineMesh{painted({drawMesh(node)})};
      case Tag::Asset:
      case Tag::Model: return Model{painted(resolver_.drawAsset(node))};
      case Tag::Light: return lowerLight(node, resolver_);
      case Tag::View: {
        View view = lowerView(node, resolver_);
        view.active = &node == activeView_;
        return view;
      }
      default: return Group();
    }
  }

  Ref<Asset> drawMesh(const Node& node) {
    resolver_.countMeshes(1, node.place());
    DrawnMesh mesh = resolver_.meshes.meshOf(node, resolver_.evaluator.dataOf(node));
    resolver_.meshes.applyMeshTransform(node, mesh);
    return resolver_.library.wrap(mesh);
  }

  void finishEntities() {
    for (std::size_t offset = 0; offset < placed_.size(); ++offset) {
      const Placed& placed = placed_[offset];
      const Node& node = *placed.node;
      resolver_.library.traceEntity(node, placed.materialBy,
                                    {{}, placed.transformBy, placed.transformField});
      sim::readBehaviours(*node.document->source, *node.element, entityAt(offset), context_,
                          lowered_.behaviours);
      for (const Node& child : node.children()) {
        if (child.element->space() == syntax::Namespace::Sim) {
          resolver_.session.reach(child);
        }
      }
      claimed_.insert(*node.element);
      lowered_.world.entities[offset].extras = extrasOf(node);
    }
  }

  std::vector<Extra> extrasOf(const Node& node) const {
    return collectExtras(*node.document->source, *node.element, claimed_,
                         [this](const syntax::Element& element) {
                           return bool{isOwner_[root_.document->indexOf(element)]};
                         });
  }

  const Node& root_;
  Resolver& resolver_;
  const ReadContext& context_;
  const bool keepsEntities_ = needsEntities(root_, resolver_);
  syntax::NodeSet& claimed_ = resolver_.session.claimedIn(*root_.document);
  Lowered lowered_;
  std::vector<Placed> placed_;
  std::vector<bool> isOwner_ = std::vector<bool>(root_.document->nodes.size());  ///< Of extras.
  const Node* activeView_ = nullptr;
  std::uint64_t meshCount_ = 0;
};

}  // namespace

std::vector<Lowered> lowerScenes(std::span<const Node* const> roots, Resolver& resolver) {
  std::vector<SceneLowering> scenes;
  for (const Node* root : roots) {
    scenes.emplace_back(*root, resolver);
  }
  // What is visible in any scene goes first, as a fault is graded when it is first met.
  Findings& findings = resolver.session.workspace().context.findings;
  for (const Reach reach : {Reach::Used, Reach::Unused}) {
    findings.assume(reach);
    std::ranges::for_each(scenes, [&](SceneLowering& scene) { scene.resolveAll(reach); });
  }
  findings.assume(Reach::Used);
  std::vector<Lowered> lowered;
  for (SceneLowering& scene : scenes) {
    lowered.push_back(scene.finish());
  }
  return lowered;
}

}  // namespace worldc::xml3d
