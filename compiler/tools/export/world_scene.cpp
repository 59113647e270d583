#include "worldc/compiler/tools/export/world_scene.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "worldc/compiler/tools/export/embedded_content.h"
#include "worldc/compiler/tools/export/library_scene.h"
#include "worldc/compiler/tools/export/shapes.h"
#include "worldc/compiler/tools/export/terrain_surface.h"
#include "worldc/format/behaviours/outline.h"
#include "worldc/format/media/gltf_model.h"
#include "worldc/format/media/media_format.h"
#include "worldc/format/media/picture.h"
#include "worldc/format/model/drawing.h"
#include "worldc/format/model/paths.h"
#include "worldc/format/model/placement.h"
#include "worldc/format/support/text.h"
#include "worldc/format/support/url.h"

namespace worldc {
namespace {

constexpr Color kUnpainted{0xccccccff};
constexpr Color kWaterBlue{0x3f7fb5b0};
constexpr Color kStandIn{0xd98fc9ff};

bool moves(const Track& track) {
  return std::ranges::adjacent_find(track.sightings, std::not_equal_to(), &PoseSample::pose) !=
         track.sightings.end();
}

bool onlyTranslates(const Matrix& matrix) {
  return matrix == matrixOf({.position = columnOf(matrix, 3)});
}

class WorldSceneBuilder {
 public:
  WorldSceneBuilder(const World& world, const Recording& recording, const Keyframes& keyframes)
      : world_(world),
        tracks_(recording),
        keyframes_(keyframes),
        library_(world, scene_, omissions_) {}

  WorldScene run() {
    scene_.name = world_.metadata.title;
    omissions_.noteAll(keyframes_.omissions);
    for (const Track& track : tracks_) {
      addTrack(track);
    }
    return {std::move(scene_), omissions_.sentences()};
  }

  WorldScene runOnOne(const Entity& entity, const Pose& pose) {
    scene_.nodes.push_back({.name = entity.name, .matrix = matrixOf(converted(pose))});
    std::visit([&](const auto& kind) { this->furnish(kind, entity, 0); }, entity.kind);
    return {std::move(scene_), omissions_.sentences()};
  }

 private:
  struct Placed {
    std::size_t node;
    bool hidden;
    bool level;  ///< Neither it nor any ancestor is turned, scaled or moving.
  };

  Pose converted(const Pose& pose) const {
    const Quat turn = pose.rotation;
    const bool mirrored = world_.handedness == Handedness::Left;
    return {toSceneSpace(pose.position, world_.handedness),
            mirrored ? Quat{turn.x, -turn.y, -turn.z, turn.w} : turn, pose.scale};
  }

  /// Before it appears and after it is gone, it has no size.
  std::vector<PoseAt> motionOf(const Track& track, const std::optional<std::size_t>& parent,
                               bool inWorldSpace) const {
    const auto poseOf = [&](const PoseSample& seen) {
      return converted(inWorldSpace ? Pose{.position = seen.worldPosition} : seen.pose);
    };
    const Track* above = parent ? &tracks_[*track.parent] : nullptr;
    const bool appears =
        track.sightings.front().seconds > (above ? above->sightings.front().seconds : 0);
    const bool vanishes = track.goneAt && (!above || above->goneAt != track.goneAt);
    std::vector<PoseAt> motion;
    const auto addAbsence = [&](double seconds, const PoseSample& seen) {
      motion.push_back({seconds, poseOf(seen)});
      motion.back().pose.scale = {};
    };
    if (appears) {
      addAbsence(0, track.sightings.front());
    }
    for (const PoseSample& seen : track.sightings) {
      motion.push_back({seen.seconds, poseOf(seen)});
    }
    if (vanishes) {
      addAbsence(*track.goneAt, track.sightings.back());
    }
    if (std::ranges::adjacent_find(motion, std::not_equal_to(), &PoseAt::pose) == motion.end()) {
      motion.clear();
    }
    return motion;
  }

  void addTrack(const Track& track) {
    const Entity& entity = world_.entities[offsetOf(track.origin)];
    const Placed* above = track.parent ? &placed_[*track.parent] : nullptr;
    // A terrain is never turned or scaled, so it leaves a parent that would do so.
    const bool detached = above && !above->level && std::holds_alternative<Terrain>(entity.kind);
    const PoseSample& first = track.sightings.front();

    RenderNode node{.name = std::string(pathName(entity)) + track.copySuffix,
                    .entity = track.origin};
    if (above && !detached) {
      node.parent = above->node;
    }
    node.matrix =
        std::holds_alternative<Matrix>(entity.transform)
            ? localMatrixOf(entity, track)
            : matrixOf(converted(detached ? Pose{.position = first.worldPosition} : first.pose));
    node.motion = motionOf(track, node.parent, detached);
    if (const auto keyed = keyframes_.entities.find(track.origin);
        keyed != keyframes_.entities.end()) {
      node.keyframes = keyed->second;
    }

    const bool isTemplate =
        track.copySuffix.empty() && behaviour::behaviourOf<behaviour::Template>(entity);
    const Placed placed{
        scene_.nodes.size(), entity.hidden || isTemplate || (above && above->hidden),
        (!node.parent || above->level) && !moves(track) && onlyTranslates(node.matrix)};
    placed_.push_back(placed);
    scene_.nodes.push_back(std::move(node));
    if (!placed.hidden) {
      std::visit([&](const auto& kind) { this->furnish(kind, entity, placed.node); }, entity.kind);
    }
  }

  /// Gives the entity's own node the content, unless that needs a place of its own.
  void put(std::size_t entityNode, RenderNode node) {
    RenderNode& own = scene_.nodes[entityNode];
    if (node.matrix == Matrix() && node.keyframes.empty() &&
        std::holds_alternative<std::monostate>(own.content)) {
      own.content = std::move(node.content);
    } else {
      putBelow(entityNode, std::move(node));
    }
  }

  void putBelow(std::size_t parent, RenderNode node) {
    node.parent = parent;
    node.entity = scene_.nodes[parent].entity;
    scene_.nodes.push_back(std::move(node));
  }

  std::size_t materialOf(Color color) {
    const auto [known, added] = materials_.try_emplace(color, scene_.materials.size());
    if (added) {
      const Pixel pixel = pixelOf(color);
      scene_.materials.push_back({toString(color), lightOf(pixel), pixel[3] / 255.0});
    }
    return known->second;
  }

  SurfaceInstance shapeOf(Shape shape, Color color) {
    const auto [known, added] = shapes_.try_emplace(shape, scene_.surfaces.size());
    if (added) {
      scene_.surfaces.push_back(surfaceOfShape(shape));
    }
    return {known->second, materialOf(color)};
  }

  std::shared_ptr<const GltfModel> openModel(const std::string& url) {
    try {
      return modelAt(world_, url, omissions_);
    } catch (const BadMedia& fault) {
      omissions_.note(fmt::format("the model {} is shown as a box: {}", quote(url), fault.what()));
      return nullptr;
    }
  }

  /// That of the assets which hold the part.
  Matrix matrixAround(const DrawnPart& drawn) const {
    Matrix matrix;
    for (const AssetUse& use : drawn.assets) {
      matrix = matrix * world_.library[use.asset].matrix.value_or(Matrix());
    }
    return matrix;
  }

  void addAsset(AssetUse use, const Matrix& matrix, std::size_t node) {
    if (const std::string& base = world_.library[use.asset].unresolved; !base.empty()) {
      omissions_.note(
          fmt::format("what {} holds is omitted: only a plug-in can read it", quote(base)));
    }
    std::vector<RenderNode> parts;
    forEachDrawnPart(world_.library, use, [&](const DrawnPart& drawn) {
      static const Keyframes::OfPart kStill;
      const Part& part = world_.library[drawn.part];
      const auto keyed = keyframes_.parts.find(drawn.part);
      const auto& [deformation, motion] = keyed == keyframes_.parts.end() ? kStill : keyed->second;
      const auto instance = library_.add(part, drawn.material, deformation);
      if (!instance) {
        return;
      }
      RenderNode made{.name = part.name.empty() ? "mesh" : part.name,
                      .matrix = matrix * drawn.matrix,
                      .content = *instance,
                      .keyframes = motion};
      if (motion.empty()) {
        parts.push_back(std::move(made));
        return;
      }
      putBelow(node, {.name = made.name + " (asset)", .matrix = matrix * matrixAround(drawn)});
      made.matrix = part.matrix.value_or(Matrix());
      putBelow(scene_.nodes.size() - 1, std::move(made));
    });
    for (RenderNode& part : parts) {
      parts.size() == 1 ? put(node, std::move(part)) : putBelow(node, std::move(part));
    }
  }

  void addMeshFiles(const MeshFiles& files, const Pose& offset, std::size_t node) {
    const Matrix matrix = matrixOf(converted(offset));
    if (files.baked.asset) {
      addAsset(files.baked, matrix * matrixOf({.scale = {-1, 1, 1}}), node);
      return;
    }
    const auto [model, added] = models_.try_emplace(files.main.text);
    if (added && !files.main.text.empty()) {
      model->second = openModel(files.main.text);
    }
    if (model->second) {
      put(node, {.name = "model", .matrix = matrix, .content = model->second});
    } else {
      const Vec3 size = files.extent.value_or(Vec3{1, 1, 1});
      putBelow(
          node,
          {.name = "stand-in",
           .matrix = matrix * matrixOf({.position = {size.x / 2, 0, -size.z / 2}, .scale = size}),
           .content = shapeOf(Shape::Cube, files.main.text.empty() ? kUnpainted : kStandIn)});
    }
  }

  template <class OtherKind>
  void furnish(const OtherKind& /*kind*/, const Entity& entity, std::size_t node) {
    if (const MeshFiles* files = meshFilesOf(entity.kind)) {
      addMeshFiles(*files, {}, node);
    } else if (const AssetUse use = assetOf(entity.kind); use.asset) {
      addAsset(use, {}, node);
    }
  }

  void furnish(const Character& kind, const Entity& /*entity*/, std::size_t node) {
    addMeshFiles(kind.mesh, {kind.meshOffset, kind.meshRotation}, node);
  }

  void furnish(const Primitive& kind, const Entity& /*entity*/, std::size_t node) {
    put(node, {.content = shapeOf(kind.shape, kind.color.value_or(kUnpainted))});
  }

  void furnish(const Water& /*kind*/, const Entity& /*entity*/, std::size_t node) {
    putBelow(node, {.name = "surface",
                    .matrix = matrixOf({.position = {0.5, 0, -0.5}}),
                    .content = shapeOf(Shape::Plane, kWaterBlue)});
  }

  void furnish(const Terrain& kind, const Entity& /*entity*/, std::size_t node) {
    const auto [known, added] = terrains_.try_emplace(&kind, scene_.surfaces.size());
    if (added) {
      scene_.surfaces.push_back(surfaceOfTerrain(kind, world_));
    }
    put(node, {.content = SurfaceInstance{known->second, materialOf(Color::White)}});
  }

  /// VEML says nothing of a light but, through the sky, that it is the sun. That shines along +Z.
  void furnish(const Light& /*kind*/, const Entity& entity, std::size_t node) {
    const auto& background = world_.environment.background;
    const auto* sky = background ? std::get_if<ProceduralSky>(&*background) : nullptr;
    if (sky && sky->sunEntityTag == entity.name) {
      putBelow(node, {.name = "sun",
                      .matrix = matrixOf({.rotation = {0, 1, 0, 0}}),
                      .content = RenderLight{.model = LightModel::Directional, .intensity = 3}});
    } else {
      put(node, {.content = RenderLight{.intensity = 50}});
    }
  }

  void furnish(const SceneLight& kind, const Entity& /*entity*/, std::size_t node) {
    put(node, nodeOfLight(kind, world_.library));
  }

  void furnish(const View& kind, const Entity& /*entity*/, std::size_t node) {
    put(node, {.content = cameraOfView(kind, world_.library)});
  }

  const World& world_;
  const Recording& tracks_;
  const Keyframes& keyframes_;
  RenderScene scene_;
  Omissions omissions_;
  LibrarySceneBuilder library_;
  std::vector<Placed> placed_;  ///< For each track.
  std::map<Color, std::size_t> materials_;
  std::map<Shape, std::size_t> shapes_;
  std::map<const Terrain*, std::size_t> terrains_;
  std::map<std::string_view, std::shared_ptr<const GltfModel>> models_;
};

}  // namespace

Recording authoredPoses(const World& world) {
  const std::vector<Matrix> matrices = worldMatrices(world.entities);
  Recording still;
  for (const Entity& entity : world.entities) {
    const std::size_t offset = still.size();
    still.push_back({.origin = entityAt(offset),
                     .parent = entity.parent == EntityIndex::None
                                   ? std::nullopt
                                   : std::optional(offsetOf(entity.parent)),
                     .sightings = {{0, localPose(entity), columnOf(matrices[offset], 3)}}});
  }
  return still;
}

Recording finalPoses(const Recording& recording) {
  Recording last;
  std::vector<std::size_t> places;
  for (const Track& track : recording) {
    places.push_back(last.size());
    if (!track.goneAt) {
      const PoseSample& seen = track.sightings.back();
      last.push_back({track.origin,
                      track.parent ? std::optional(places[*track.parent]) : std::nullopt,
                      track.copySuffix,
                      {{0, seen.pose, seen.worldPosition}}});
    }
  }
  return last;
}

WorldScene sceneOfWorld(const World& world, const Recording& recording,
                        const Keyframes& keyframes) {
  return WorldSceneBuilder(world, recording, keyframes).run();
}

WorldScene sceneOfEntity(const World& world, const Entity& entity, const Pose& pose,
                         const Keyframes& keyframes) {
  return WorldSceneBuilder(world, {}, keyframes).runOnOne(entity, pose);
}

bool mayHaveKeyframes(const Library& library) {
  return std::ranges::any_of(library.fields, [](const Field& field) {
    return field.frames.size() > 1 || field.name == "key" || field.type == FieldType::Int4;
  });
}

Matrix localMatrixOf(const Entity& entity, const Track& track) {
  const Pose& pose = track.sightings.front().pose;
  return pose == localPose(entity) ? localMatrix(entity) : matrixOf(pose);
}

}  // namespace worldc
