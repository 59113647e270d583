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

bool moves(const Actor& actor) {
  return std::ranges::adjacent_find(actor.sightings, std::not_equal_to(), &Sighting::pose) !=
         actor.sightings.end();
}

bool onlyTranslates(const Matrix& matrix) {
  return matrix == matrixOf({.position = columnOf(matrix, 3)});
}

class WorldStager {
 public:
  WorldStager(const World& world, const Recording& recording)
      : world_(world), actors_(recording), library_(world, stage_, omissions_) {}

  StagedWorld run() {
    stage_.name = world_.metadata.title;
    for (const Actor& actor : actors_) {
      addActor(actor);
    }
    return {std::move(stage_), omissions_.sentences()};
  }

 private:
  struct Placed {
    std::size_t node;
    bool hidden;
    bool level;  ///< Neither it nor any ancestor is turned, scaled or moving.
  };

  Pose staged(const Pose& pose) const {
    const Quat turn = pose.rotation;
    const bool mirrored = world_.handedness == Handedness::Left;
    return {onStage(pose.position, world_.handedness),
            mirrored ? Quat{turn.x, -turn.y, -turn.z, turn.w} : turn, pose.scale};
  }

  /// Before it appears and after it is gone, it has no size.
  std::vector<PoseAt> motionOf(const Actor& actor, const std::optional<std::size_t>& parent,
                               bool inWorldSpace) const {
    const auto poseOf = [&](const Sighting& seen) {
      return staged(inWorldSpace ? Pose{.position = seen.worldPosition} : seen.pose);
    };
    const Actor* above = parent ? &actors_[*actor.parent] : nullptr;
    const bool appears =
        actor.sightings.front().seconds > (above ? above->sightings.front().seconds : 0);
    const bool vanishes = actor.goneAt && (!above || above->goneAt != actor.goneAt);
    std::vector<PoseAt> motion;
    const auto addAbsence = [&](double seconds, const Sighting& seen) {
      motion.push_back({seconds, poseOf(seen)});
      motion.back().pose.scale = {};
    };
    if (appears) {
      addAbsence(0, actor.sightings.front());
    }
    for (const Sighting& seen : actor.sightings) {
      motion.push_back({seen.seconds, poseOf(seen)});
    }
    if (vanishes) {
      addAbsence(*actor.goneAt, actor.sightings.back());
    }
    if (std::ranges::adjacent_find(motion, std::not_equal_to(), &PoseAt::pose) == motion.end()) {
      motion.clear();
    }
    return motion;
  }

  void addActor(const Actor& actor) {
    const Entity& entity = world_.entities[offsetOf(actor.origin)];
    const Placed* above = actor.parent ? &placed_[*actor.parent] : nullptr;
    // A terrain is never turned or scaled, so it leaves a parent that would do so.
    const bool detached = above && !above->level && std::holds_alternative<Terrain>(entity.kind);
    const Sighting& first = actor.sightings.front();
    const auto* authored = std::get_if<Matrix>(&entity.transform);

    StageNode node{std::string(pathName(entity)) + actor.copySuffix};
    if (above && !detached) {
      node.parent = above->node;
    }
    node.matrix =
        authored && first.pose == localPose(entity)
            ? *authored
            : matrixOf(staged(detached ? Pose{.position = first.worldPosition} : first.pose));
    node.motion = motionOf(actor, node.parent, detached);

    const bool isTemplate =
        actor.copySuffix.empty() && behaviour::behaviourOf<behaviour::Template>(entity);
    const Placed placed{
        stage_.nodes.size(), entity.hidden || isTemplate || (above && above->hidden),
        (!node.parent || above->level) && !moves(actor) && onlyTranslates(node.matrix)};
    placed_.push_back(placed);
    stage_.nodes.push_back(std::move(node));
    if (!placed.hidden) {
      std::visit([&](const auto& kind) { this->furnish(kind, entity, placed.node); }, entity.kind);
    }
  }

  /// Gives the entity's own node the content, unless that needs a place of its own.
  void put(std::size_t entityNode, StageNode node) {
    StageNode& own = stage_.nodes[entityNode];
    if (node.matrix == Matrix() && std::holds_alternative<std::monostate>(own.content)) {
      own.content = std::move(node.content);
    } else {
      putBelow(entityNode, std::move(node));
    }
  }

  void putBelow(std::size_t parent, StageNode node) {
    node.parent = parent;
    stage_.nodes.push_back(std::move(node));
  }

  std::size_t paintOf(Color color) {
    const auto [known, added] = paints_.try_emplace(color, stage_.paints.size());
    if (added) {
      const Pixel pixel = pixelOf(color);
      stage_.paints.push_back({toString(color), lightOf(pixel), pixel[3] / 255.0});
    }
    return known->second;
  }

  PaintedSurface shapeOf(Shape shape, Color color) {
    const auto [known, added] = shapes_.try_emplace(shape, stage_.surfaces.size());
    if (added) {
      stage_.surfaces.push_back(surfaceOfShape(shape));
    }
    return {known->second, paintOf(color)};
  }

  std::shared_ptr<const GltfModel> openModel(const std::string& url) {
    const auto findNamed = [&](std::string_view named) {
      const EmbeddedFile* file = world_.fileAt(resolveUrl(folderOfUrl(url), named));
      return file ? file->content : Array();
    };
    try {
      const Array content = contentAt(world_, url);
      if (!formatShownBy(content.chars())) {
        throw BadMedia("it is not glTF");
      }
      auto model = std::make_shared<const GltfModel>(content.chars(), findNamed);
      if (!model->isComplete()) {
        throw BadMedia("one of its buffers was not found");
      }
      for (const GltfFile& named : model->files()) {
        if (findNamed(named.url).empty()) {
          omissions_.note(fmt::format("the model {} is shown without {}, which was not found",
                                      quote(url), quote(named.url)));
        }
      }
      return model;
    } catch (const BadMedia& fault) {
      omissions_.note(fmt::format("the model {} is shown as a box: {}", quote(url), fault.what()));
      return nullptr;
    }
  }

  void addAsset(AssetUse use, const Matrix& matrix, std::size_t node) {
    if (const std::string& base = world_.library[use.asset].unresolved; !base.empty()) {
      omissions_.note(
          fmt::format("what {} holds is left out: only a plug-in can read it", quote(base)));
    }
    std::vector<StageNode> parts;
    forEachDrawnPart(world_.library, use, [&](const DrawnPart& drawn) {
      const Part& part = world_.library[drawn.part];
      if (const auto painted = library_.add(part, drawn.material)) {
        parts.push_back({.name = part.name.empty() ? "mesh" : part.name,
                         .matrix = matrix * drawn.matrix,
                         .content = *painted});
      }
    });
    for (StageNode& part : parts) {
      parts.size() == 1 ? put(node, std::move(part)) : putBelow(node, std::move(part));
    }
  }

  void addMeshFiles(const MeshFiles& files, const Pose& offset, std::size_t node) {
    const Matrix matrix = matrixOf(staged(offset));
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
    const auto [known, added] = terrains_.try_emplace(&kind, stage_.surfaces.size());
    if (added) {
      stage_.surfaces.push_back(surfaceOfTerrain(kind, world_));
    }
    put(node, {.content = PaintedSurface{known->second, paintOf(Color::White)}});
  }

  /// VEML says nothing of a light but, through the sky, that it is the sun. That shines along +Z.
  void furnish(const Light& /*kind*/, const Entity& entity, std::size_t node) {
    const auto& background = world_.environment.background;
    const auto* sky = background ? std::get_if<ProceduralSky>(&*background) : nullptr;
    if (sky && sky->sunEntityTag == entity.name) {
      putBelow(node, {.name = "sun",
                      .matrix = matrixOf({.rotation = {0, 1, 0, 0}}),
                      .content = Lamp{.model = LightModel::Directional, .intensity = 3}});
    } else {
      put(node, {.content = Lamp{.intensity = 50}});
    }
  }

  void furnish(const SceneLight& kind, const Entity& /*entity*/, std::size_t node) {
    put(node, nodeOfLight(kind, world_.library));
  }

  void furnish(const View& kind, const Entity& /*entity*/, std::size_t node) {
    put(node, {.content = lensOfView(kind, world_.library)});
  }

  const World& world_;
  const Recording& actors_;
  Stage stage_;
  Omissions omissions_;
  LibraryStage library_;
  std::vector<Placed> placed_;  ///< For each actor.
  std::map<Color, std::size_t> paints_;
  std::map<Shape, std::size_t> shapes_;
  std::map<const Terrain*, std::size_t> terrains_;
  std::map<std::string_view, std::shared_ptr<const GltfModel>> models_;
};

}  // namespace

Recording stillOf(const World& world) {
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

Recording lastMomentOf(const Recording& recording) {
  Recording last;
  std::vector<std::size_t> places;
  for (const Actor& actor : recording) {
    places.push_back(last.size());
    if (!actor.goneAt) {
      const Sighting& seen = actor.sightings.back();
      last.push_back({actor.origin,
                      actor.parent ? std::optional(places[*actor.parent]) : std::nullopt,
                      actor.copySuffix,
                      {{0, seen.pose, seen.worldPosition}}});
    }
  }
  return last;
}

StagedWorld stageWorld(const World& world, const Recording& recording) {
  return WorldStager(world, recording).run();
}

}  // namespace worldc
