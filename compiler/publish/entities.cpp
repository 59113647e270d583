#include "worldc/compiler/publish/entities.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/compiler/publish/player_terrain.h"
#include "worldc/compiler/publish/veml_writer.h"
#include "worldc/format/behaviours/outline.h"
#include "worldc/format/media/unshear.h"
#include "worldc/format/model/paths.h"
#include "worldc/format/support/overloaded.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/webverse/webverse.h"

namespace worldc::publish {
namespace {

template <class... Kinds>
bool isOneOf(const Kind& kind) {
  return (std::holds_alternative<Kinds>(kind) || ...);
}

Mesh meshAt(const Url& url) { return {{url, {url}}}; }

/// WebVerse starts it at the origin, whatever its transform.
bool isPlacedByScript(const Entity& entity) {
  const auto* character = std::get_if<Character>(&entity.kind);
  return character != nullptr && !character->mesh.main.text.empty() && localPose(entity) != Pose();
}

bool isScaledByScript(const Entity& entity) {
  return isOneOf<WaterBlocker>(entity.kind) && localPose(entity).scale != Pose().scale;
}

/// Whether Unity, which gives a child only a position, a rotation and a scale in its parent's
/// space, can leave it as it is. A size acts as a scale that is unknown, and so may be uneven.
bool keepsShapeBelow(const Entity& parent, const Entity& child) {
  const Pose outer = localPose(parent);
  const Vec3 scale =
      outer.scale *
      (std::holds_alternative<SizedPose>(parent.transform) ? Vec3{1, 2, 3} : Vec3{1, 1, 1});
  const Quat turn = outer.rotation;
  return std::isnormal(scale.x * scale.y * scale.z) &&
         !unshear(matrixOf({.scale = {1 / scale.x, 1 / scale.y, 1 / scale.z}}) *
                  matrixOf({.rotation = {-turn.x, -turn.y, -turn.z, turn.w}}) * localMatrix(child))
              .inner;
}

/// Allows for the shapes that WebVerse draws otherwise than VEML describes them.
Pose poseOfPlayersShape(Shape shape, Pose pose) {
  if (shape == Shape::Capsule) {
    pose.scale.y /= 2;
  } else if (shape == Shape::Arch) {
    pose.position = pose.position - rotate(pose.rotation, webverse::kArchCorner * pose.scale);
  }
  return pose;
}

class EntityPublisher {
 public:
  EntityPublisher(const Input& input, Models& models, SiteFiles& files, Omissions& omissions)
      : input_(input),
        sources_(input.world.entities),
        models_(models),
        files_(files),
        omissions_(omissions) {}

  PlayerEntities run() && {
    for (std::size_t offset = 0; offset < sources_.size(); ++offset) {
      const Entity& source = sources_[offset];
      const Matrix local = localMatrixOf(source, input_.poses[offset]);
      const Matrix matrix =
          source.parent == EntityIndex::None ? local : matrices_[offsetOf(source.parent)] * local;
      matrices_.push_back(
          isOneOf<Terrain>(source.kind) ? matrixOf({.position = columnOf(matrix, 3)}) : matrix);
      entities_.push_back(isPublished(entityAt(offset)) ? std::optional(convert(entityAt(offset)))
                                                        : std::nullopt);
    }
    return {inDocumentOrder(), placements_ + attachments_};
  }

 private:
  std::string pathOf(EntityIndex index) const { return quote(paths_.path(index)); }

  bool isPublished(EntityIndex index) {
    const Entity& source = sources_[offsetOf(index)];
    if (source.parent != EntityIndex::None && !entities_[offsetOf(source.parent)]) {
      return false;
    }
    if (behaviour::behaviourOf<behaviour::Template>(source)) {
      omissions_.note("a template is omitted: only a simulation copies it");
      return false;
    }
    const Kind* above =
        source.parent == EntityIndex::None ? nullptr : &sources_[offsetOf(source.parent)].kind;
    if (isInterfaceElement(source.kind) &&
        (!above || (!isOneOf<Canvas>(*above) && !isInterfaceElement(*above)))) {
      omissions_.note(fmt::format("{} is omitted: it is not on a canvas", pathOf(index)));
      return false;
    }
    return true;
  }

  /// In the world's space. Composing would blur a pose that has no scale along some axis.
  Unsheared placeOf(EntityIndex index) const {
    const Entity& source = sources_[offsetOf(index)];
    Pose own = input_.poses[offsetOf(index)].sightings.front().pose;
    const Matrix outer =
        source.parent == EntityIndex::None ? Matrix() : matrices_[offsetOf(source.parent)];
    if (isOneOf<Light, Audio>(source.kind)) {
      own.scale = Pose().scale;
      const Pose pose = outer == Matrix() ? own : poseOf(outer * matrixOf(own));
      return {{pose.position, pose.rotation}};
    }
    return outer == Matrix() ? Unsheared{own} : unshear(matrices_[offsetOf(index)]);
  }

  Entity convert(EntityIndex index) {
    const Entity& source = sources_[offsetOf(index)];
    Entity entity = source;
    if (!entity.behaviours.empty()) {
      omissions_.note("an entity's behaviours are omitted: WebVerse does not run them");
    }
    if (isInterfaceElement(entity.kind)) {
      addFilesOf(entity.kind);
      return entity;
    }
    const MeshFiles* mesh = meshFilesOf(source.kind);
    // Only the player can measure a canvas, or a model that is not here.
    const bool sized = std::holds_alternative<SizedPose>(source.transform) &&
                       (isOneOf<Canvas>(source.kind) || (mesh != nullptr && !mesh->extent));
    const Pose pose = convertKind(index, entity.kind, placeOf(index));
    entity.transform = sized && !isOneOf<Container>(entity.kind)
                           ? Transform(SizedPose{pose.position, pose.rotation, pose.scale})
                           : pose;
    addSetup(entity);
    chooseParent(index, entity);
    return entity;
  }

  /// Gives the pose for what it has become.
  Pose convertKind(EntityIndex index, Kind& kind, const Unsheared& place) {
    if (const auto* primitive = std::get_if<Primitive>(&kind)) {
      if (place.inner || input_.primitives == Primitives::Models) {
        kind = meshAt(models_.ofPrimitive(*primitive, place.inner.value_or(Quat())));
        return place.outer;
      }
      if (primitive->color.value_or(Color::White) != Color::White) {
        omissions_.note("WebVerse ignores a primitive's colour; '--primitives models' keeps it");
      }
      return poseOfPlayersShape(primitive->shape, place.outer);
    }
    // A transform cannot hold shear, but one of them and a turn within the model can.
    if (const auto* mesh = std::get_if<Mesh>(&kind); mesh && place.inner && mesh->mesh.extent) {
      kind = meshAt(models_.ofTurnedMesh(mesh->mesh, *place.inner));
      return place.outer;
    }
    if (isOneOf<Terrain>(kind)) {
      kind = convertTerrain(index);
      return {place.outer.position};
    }
    addFilesOf(kind);
    if (place.inner && !isOneOf<Container>(kind)) {
      omissions_.note(
          fmt::format("{} loses the shear that its parent's uneven scale gives it", pathOf(index)));
    }
    return place.inner ? poseOf(matrices_[offsetOf(index)]) : place.outer;
  }

  /// Scripts use a terrain in ways that a model does not allow.
  bool isNamedByScript(const Entity& entity) const {
    return std::ranges::any_of(input_.world.metadata.scripts, [&](const Script& script) {
      const EmbeddedFile* file =
          script.url.text.empty() ? nullptr : input_.world.fileAt(script.url.text);
      const std::string_view code = file ? file->content.chars() : script.code;
      return std::ranges::any_of(std::string_view("\"'`"), [&](char mark) {
        return code.find(mark + entity.name + mark) != std::string_view::npos ||
               code.find(mark + toString(entity.id) + mark) != std::string_view::npos;
      });
    });
  }

  Kind convertTerrain(EntityIndex index) {
    constexpr double kUnseenMetres = 0.001;
    const Entity& source = sources_[offsetOf(index)];
    const auto& terrain = std::get<Terrain>(source.kind);
    const bool mustStay = terrain.type != TerrainType::Heightmap || isNamedByScript(source);
    const bool mayStay = fitsPlayer(terrain) && (mustStay || !growsVast(terrain));
    const double error = mayStay ? resamplingErrorOf(terrain) : 0;
    if (!mayStay || (error > kUnseenMetres && !mustStay)) {
      if (mustStay) {
        omissions_.note(fmt::format(
            "the terrain {} becomes a model: WebVerse cannot load one of its size", pathOf(index)));
      }
      return meshAt(models_.ofTerrain(source));
    }
    if (error > kUnseenMetres) {
      const std::uint32_t side = webverse::resampledSideOf(terrain);
      omissions_.note(fmt::format(
          "the terrain {} moves by up to {:.2g} m, as WebVerse has {} by {} heights for it",
          pathOf(index), error, side, side));
    }
    Terrain published = forPlayer(terrain);
    for (TerrainLayer& layer : published.layers) {
      for (Url* url : {&layer.diffuseTexture, &layer.normalTexture, &layer.maskTexture}) {
        *url = files_.add(*url, Fetcher::Cache);
      }
    }
    return published;
  }

  void addFilesOf(Kind& kind) {
    if (MeshFiles* mesh = meshFilesOf(kind)) {
      const std::optional<Url> url = mesh->main.text.empty() ? std::nullopt : models_.ofMesh(*mesh);
      *mesh = url ? meshAt(*url).mesh : MeshFiles();
      kind = url || isOneOf<Character>(kind) ? kind : Container();
    }
    const auto add = [&](Url& url) { url = files_.add(url, Fetcher::Cache); };
    std::visit(Overloaded{
                   [&](Audio& audio) { add(audio.audioFile); },
                   [&](Image& image) { add(image.imageFile); },
                   [&](Html& panel) { panel.url = files_.add(panel.url, Fetcher::Any); },
                   [](auto& /*other*/) {},
               },
               kind);
  }

  /// An expression for it, which makes its id part of the site.
  static std::string handleOf(Entity& entity) {
    entity.idDerived = false;
    return fmt::format("Entity.Get(\"{}\")", toString(entity.id));
  }

  void addSetup(Entity& entity) {
    const auto call = [&](const std::string& method) {
      placements_ += fmt::format("{}.{};\n", handleOf(entity), method);
    };
    const auto vector = [](Vec3 v) {
      return fmt::format("new Vector3({}, {}, {})", numberText(v.x), numberText(v.y),
                         numberText(v.z));
    };
    const auto [position, turn, scale] = localPose(entity);
    if (isOneOf<Terrain>(entity.kind)) {
      call("SetInteractionState(InteractionState.Physical)");
    }
    if (isPlacedByScript(entity)) {
      call(fmt::format("SetPosition({}, false)", vector(position)));
      call(fmt::format("SetRotation(new Quaternion({}, {}, {}, {}), false)", numberText(turn.x),
                       numberText(turn.y), numberText(turn.z), numberText(turn.w)));
    }
    if (isScaledByScript(entity) || (isPlacedByScript(entity) && scale != Pose().scale)) {
      call(fmt::format("Set{}({})",
                       std::holds_alternative<SizedPose>(entity.transform) ? "Size" : "Scale",
                       vector(scale)));
    }
  }

  /// Itself, unless it lies on a canvas.
  const Entity& spatialAncestorOf(EntityIndex index) const {
    while (isInterfaceElement(sources_[offsetOf(index)].kind)) {
      index = sources_[offsetOf(index)].parent;
    }
    return *entities_[offsetOf(index)];
  }

  /// The nearest ancestor that does not distort it.
  void chooseParent(EntityIndex index, Entity& entity) {
    const std::size_t next = offsetOf(index) + 1;
    const bool hasShape = !isOneOf<Light, Audio>(entity.kind) ||
                          (next < sources_.size() && sources_[next].parent == index);
    EntityIndex parent = entity.parent;
    while (hasShape && parent != EntityIndex::None &&
           !keepsShapeBelow(spatialAncestorOf(parent), entity)) {
      parent = sources_[offsetOf(parent)].parent;
    }
    if (parent != entity.parent) {
      omissions_.note(fmt::format(
          "{} is detached from its parent, whose uneven scale would distort it in WebVerse",
          pathOf(index)));
    }
    entity.parent = parent;
    // What a script has yet to move would take its children along. Nor does what it moves stay in
    // shape on the way, unless it is at the top.
    if (Entity* above = parent == EntityIndex::None ? nullptr : &*entities_[offsetOf(parent)];
        above && (isPlacedByScript(*above) || isScaledByScript(*above) ||
                  isPlacedByScript(entity) || isScaledByScript(entity))) {
      attachments_ += fmt::format("{}.SetParent({});\n", handleOf(entity), handleOf(*above));
      entity.parent = EntityIndex::None;
    }
  }

  std::vector<Entity> inDocumentOrder() {
    std::vector<std::vector<std::size_t>> children(entities_.size() + 1);
    for (std::size_t offset = entities_.size(); offset-- > 0;) {
      if (entities_[offset]) {
        children[std::min(offsetOf(entities_[offset]->parent), entities_.size())].push_back(offset);
      }
    }
    std::vector<Entity> ordered;
    std::vector<EntityIndex> newIndex(entities_.size());
    for (std::vector<std::size_t> pending = children.back(); !pending.empty();) {
      const std::size_t offset = pending.back();
      pending.pop_back();
      newIndex[offset] = entityAt(ordered.size());
      Entity& entity = ordered.emplace_back(std::move(*entities_[offset]));
      entity.parent =
          entity.parent == EntityIndex::None ? entity.parent : newIndex[offsetOf(entity.parent)];
      pending.insert(pending.end(), children[offset].begin(), children[offset].end());
    }
    return ordered;
  }

  const Input& input_;
  const std::vector<Entity>& sources_;
  Models& models_;
  SiteFiles& files_;
  Omissions& omissions_;
  EntityPaths paths_{sources_};
  // One for each source so far:
  std::vector<Matrix> matrices_;
  std::vector<std::optional<Entity>> entities_;  ///< Their parents count among the sources.
  std::string placements_;
  std::string attachments_;
};

}  // namespace

PlayerEntities entitiesForPlayer(const Input& input, Models& models, SiteFiles& files,
                                 Omissions& omissions) {
  return EntityPublisher(input, models, files, omissions).run();
}

}  // namespace worldc::publish
