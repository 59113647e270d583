#pragma once

#include <map>
#include <optional>
#include <vector>

#include "worldc/compiler/tools/export/omissions.h"
#include "worldc/format/media/render_scene.h"
#include "worldc/format/model/world.h"

namespace worldc {

/// Puts XML3D's meshes and materials on a stage, each distinct one once.
class LibraryStage {
 public:
  LibraryStage(const World& world, Stage& stage, Omissions& omissions)
      : world_(world), library_(world.library), stage_(stage), omissions_(omissions) {}

  /// Nothing if the part has nothing that can be drawn.
  std::optional<PaintedSurface> add(const Part& part, Ref<Material> material);

 private:
  /// What decides a surface or a paint: the fields that it reads, and some small numbers.
  using Key = std::pair<std::vector<const Field*>, std::array<std::uint32_t, 2>>;

  void addTexture(const Texture& texture, Paint& paint);

  const World& world_;
  const Library& library_;
  Stage& stage_;
  Omissions& omissions_;
  std::map<Key, std::optional<std::size_t>> surfaces_;
  std::map<Key, std::size_t> paints_;
};

/// It belongs below its entity's node.
StageNode nodeOfLight(const SceneLight& light, const Library& library);
Lens lensOfView(const View& view, const Library& library);

}  // namespace worldc
