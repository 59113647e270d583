#pragma once

#include <map>
#include <optional>
#include <vector>

#include "worldc/compiler/tools/export/omissions.h"
#include "worldc/format/media/render_scene.h"
#include "worldc/format/model/world.h"

namespace worldc {

/// Puts XML3D's meshes and materials in a scene, each distinct one once.
class LibrarySceneBuilder {
 public:
  LibrarySceneBuilder(const World& world, RenderScene& scene, Omissions& omissions)
      : world_(world), library_(world.library), scene_(scene), omissions_(omissions) {}

  /// Nothing if the part has nothing that can be drawn.
  std::optional<SurfaceInstance> add(const Part& part, Ref<Material> source,
                                     std::shared_ptr<const Deformation> deformation);

 private:
  /// What decides a surface or a material: the fields that it reads, and some small numbers.
  using Key = std::pair<std::vector<const Field*>, std::array<std::uint32_t, 2>>;

  /// Nothing if the field is null or has no image that can be used.
  RenderTexture textureOf(const Field* field);
  void noteOtherTextures(const Fields& fields);

  const World& world_;
  const Library& library_;
  RenderScene& scene_;
  Omissions& omissions_;
  std::map<std::pair<Key, const Deformation*>, std::optional<std::size_t>> surfaces_;
  std::map<Key, std::size_t> materials_;
};

/// It belongs below its entity's node.
RenderNode nodeOfLight(const SceneLight& light, const Library& library);
RenderCamera cameraOfView(const View& view, const Library& library);

}  // namespace worldc
