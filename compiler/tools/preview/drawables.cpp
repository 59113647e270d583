#include "worldc/compiler/tools/preview/drawables.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/compiler/tools/export/shapes.h"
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

DrawList::DrawList(const RenderScene& scene) {
  add(scene, {});
  if (modelsLeftOut_ > 0) {
    omissions_.push_back(fmt::format("the picture is limited to {} meshes, and omits {}",
                                     kMostDrawables, countOf(modelsLeftOut_, "model")));
  }
  std::ranges::stable_partition(
      drawables_, [](const Drawable& drawable) { return drawable.material->opacity >= 1; });
}

void DrawList::add(const RenderScene& scene, const Matrix& outer) {
  std::vector<Matrix> matrices;
  for (const RenderNode& node : scene.nodes) {
    matrices.push_back((node.parent ? matrices[*node.parent] : outer) * node.matrix);
    if (const auto* instance = std::get_if<SurfaceInstance>(&node.content)) {
      const RenderMaterial& material = scene.materials[instance->material];
      drawables_.push_back(
          {&scene.surfaces[instance->surface], &material, textureOf(material), matrices.back()});
    } else if (const auto* model = std::get_if<std::shared_ptr<const GltfModel>>(&node.content)) {
      const RenderScene& inner = sceneOf(**model, node.name);
      if (drawables_.size() + inner.nodes.size() <= kMostDrawables) {
        add(inner, matrices.back());
      } else {
        ++modelsLeftOut_;
      }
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

const Picture* DrawList::textureOf(const RenderMaterial& material) {
  if (material.image.empty()) {
    return nullptr;
  }
  const auto [known, added] = textures_.try_emplace(material.image.digest());
  if (added) {
    try {
      known->second = decodePicture(material.image.chars());
    } catch (const BadMedia&) {
      omissions_.emplace_back("a texture is omitted: only valid PNG and JPEG files are drawn");
    }
  }
  return known->second ? &*known->second : nullptr;
}

}  // namespace worldc
