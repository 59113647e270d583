#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "worldc/format/media/picture.h"
#include "worldc/format/media/render_scene.h"
#include "worldc/format/model/entity.h"

namespace worldc {

/// A surface with its material and world matrix.
struct Drawable {
  const Surface* surface;
  const RenderMaterial* material;
  const Picture* colorTexture;  ///< Null if there is none that could be decoded.
  const Picture* glowTexture;   ///< Likewise.
  Matrix matrix;
  EntityIndex entity;
};

/// An entity and its descendants, which follow it.
struct EntityRange {
  EntityIndex first;
  EntityIndex end;

  bool contains(EntityIndex entity) const { return entity >= first && entity < end; }
  static EntityRange familyOf(EntityIndex top, std::span<const Entity> entities);
};

/// For each node, the matrix to the scene's space.
std::vector<Matrix> matricesOf(const RenderScene& scene);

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

  /// Around what the entities draw, or else around where they stand. Nothing if they are gone.
  std::optional<Bounds> boundsOf(EntityRange entities) const;

 private:
  void add(const RenderScene& scene, const RenderNode& node, const Matrix& matrix,
           EntityIndex entity);
  const RenderScene& sceneOf(const GltfModel& model, const std::string& user);
  const Picture* textureOf(const RenderTexture& texture);

  std::vector<Drawable> drawables_;
  std::multimap<EntityIndex, Vec3> origins_;
  std::multimap<EntityIndex, const Drawable*> byEntity_;
  std::vector<std::string> omissions_;
  std::size_t modelsLeftOut_ = 0;
  std::map<const GltfModel*, RenderScene> models_;
  std::map<Digest, std::optional<Picture>> textures_;
};

}  // namespace worldc
