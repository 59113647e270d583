#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "worldc/format/media/picture.h"
#include "worldc/format/media/render_scene.h"

namespace worldc {

/// A surface with its material and world matrix.
struct Drawable {
  const Surface* surface;
  const RenderMaterial* material;
  const Picture* texture;  ///< Null if there is none that could be decoded.
  Matrix matrix;
};

/// Everything in a scene that can be seen, with its models and images decoded. The scene must
/// outlive it.
class DrawList {
 public:
  explicit DrawList(const RenderScene& scene);
  DrawList(const DrawList&) = delete;
  DrawList& operator=(const DrawList&) = delete;

  /// The opaque ones come first.
  std::span<const Drawable> all() const { return drawables_; }
  const std::vector<std::string>& omissions() const { return omissions_; }

 private:
  void add(const RenderScene& scene, const Matrix& outer);
  const RenderScene& sceneOf(const GltfModel& model, const std::string& user);
  const Picture* textureOf(const RenderMaterial& material);

  std::vector<Drawable> drawables_;
  std::vector<std::string> omissions_;
  std::size_t modelsLeftOut_ = 0;
  std::map<const GltfModel*, RenderScene> models_;
  std::map<Digest, std::optional<Picture>> textures_;
};

}  // namespace worldc
