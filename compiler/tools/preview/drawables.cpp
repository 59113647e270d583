#include "worldc/compiler/tools/preview/drawables.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/compiler/tools/export/shapes.h"
#include "worldc/compiler/tools/preview/camera.h"
#include "worldc/format/media/gltf_model.h"
#include "worldc/format/media/media_format.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

/// Each takes a few hundred bytes while it is drawn, and a model's instances multiply them.
constexpr std::size_t kMostDrawables = std::size_t{1} << 22;

RenderScene boxAround(const Bounds& bounds) {
  const Pose pose{.position = {bounds.max.x, bounds.min.y, bounds.min.z},
                  .scale = bounds.max - bounds.min};
  return {.nodes = {{.matrix = matrixOf(pose), .content = SurfaceInstance()}},
          .surfaces = {surfaceOfShape(Shape::Cube)},
          .materials = {{.color = {0.6, 0.6, 0.6}}}};
}

}  // namespace

EntityRange EntityRange::familyOf(EntityIndex top, std::span<const Entity> entities) {
  std::size_t end = offsetOf(top) + 1;
  while (end < entities.size() && entities[end].parent != EntityIndex::None &&
         entities[end].parent >= top) {
    ++end;
  }
  return {top, entityAt(end)};
}

std::vector<Matrix> matricesOf(const RenderScene& scene) {
  std::vector<Matrix> matrices;
  matrices.reserve(scene.nodes.size());
  for (const RenderNode& node : scene.nodes) {
    matrices.push_back(node.parent ? matrices[*node.parent] * node.matrix : node.matrix);
  }
  return matrices;
}

DrawList::DrawList(const RenderScene& scene) {
  const std::vector<Matrix> matrices = matricesOf(scene);
  for (std::size_t i = 0; i < matrices.size(); ++i) {
    add(scene, scene.nodes[i], matrices[i], scene.nodes[i].entity);
    origins_.emplace_hint(origins_.end(), scene.nodes[i].entity, columnOf(matrices[i], 3));
  }
  if (modelsLeftOut_ > 0) {
    omissions_.push_back(fmt::format("the picture is limited to {} meshes, and omits {}",
                                     kMostDrawables, countOf(modelsLeftOut_, "model")));
  }
  std::ranges::stable_partition(
      drawables_, [](const Drawable& drawable) { return drawable.material->opacity >= 1; });
  for (const Drawable& drawable : drawables_) {
    byEntity_.emplace_hint(byEntity_.end(), drawable.entity, &drawable);
  }
}

std::optional<Bounds> DrawList::boundsOf(EntityRange entities) const {
  const auto within = [&](const auto& byEntity) {
    return std::ranges::subrange(byEntity.lower_bound(entities.first),
                                 byEntity.lower_bound(entities.end));
  };
  Framed parts;
  for (const auto& [entity, drawable] : within(byEntity_)) {
    parts.drawables.push_back(*drawable);
  }
  if (parts.drawables.empty()) {
    for (const auto& [entity, origin] : within(origins_)) {
      parts.points.push_back(origin);
    }
  }
  return parts.bounds();
}

void DrawList::add(const RenderScene& scene, const RenderNode& node, const Matrix& matrix,
                   EntityIndex entity) {
  if (const auto* instance = std::get_if<SurfaceInstance>(&node.content)) {
    const RenderMaterial& material = scene.materials[instance->material];
    drawables_.push_back({&scene.surfaces[instance->surface], &material,
                          textureOf(material.colorTexture), textureOf(material.glowTexture), matrix,
                          entity});
  } else if (const auto* model = std::get_if<std::shared_ptr<const GltfModel>>(&node.content)) {
    const RenderScene& inner = sceneOf(**model, node.name);
    if (drawables_.size() + inner.nodes.size() > kMostDrawables) {
      ++modelsLeftOut_;
      return;
    }
    // A model's scene is flat.
    for (const RenderNode& part : inner.nodes) {
      add(inner, part, matrix * part.matrix, entity);
    }
  }
}

const RenderScene& DrawList::sceneOf(const GltfModel& model, const std::string& user) {
  const auto [known, added] = models_.try_emplace(&model);
  if (added) {
    try {
      known->second = model.scene();
    } catch (const BadMedia& fault) {
      omissions_.push_back(
          fmt::format("the model of {} is shown as a box: {}", quote(user), fault.what()));
      known->second = boxAround(model.measures().bounds.value_or(Bounds()));
    }
  }
  return known->second;
}

const Picture* DrawList::textureOf(const RenderTexture& texture) {
  if (texture.image.empty()) {
    return nullptr;
  }
  const auto [known, added] = textures_.try_emplace(texture.image.digest());
  if (added) {
    try {
      known->second = decodePicture(texture.image.chars());
    } catch (const BadMedia&) {
      omissions_.emplace_back("a texture is omitted: only valid PNG and JPEG files are drawn");
    }
  }
  return known->second ? &*known->second : nullptr;
}

}  // namespace worldc
