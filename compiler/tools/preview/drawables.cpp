#include "worldc/compiler/tools/preview/drawables.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/compiler/tools/export/shapes.h"
#include "worldc/format/media/gltf_model.h"
#include "worldc/format/media/media_format.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

Stage boxAround(const Bounds& bounds) {
  const Pose pose{.position = {bounds.max.x, bounds.min.y, bounds.min.z},
                  .scale = bounds.max - bounds.min};
  return {.nodes = {{.matrix = matrixOf(pose), .content = PaintedSurface()}},
          .surfaces = {surfaceOfShape(Shape::Cube)},
          .paints = {{.color = {0.6, 0.6, 0.6}}}};
}

}  // namespace

Props::Props(const Stage& stage) {
  add(stage, {});
  std::ranges::stable_partition(props_, [](const Prop& prop) { return prop.paint->opacity >= 1; });
}

void Props::add(const Stage& stage, const Matrix& outer) {
  std::vector<Matrix> matrices;
  for (const StageNode& node : stage.nodes) {
    matrices.push_back((node.parent ? matrices[*node.parent] : outer) * node.matrix);
    if (const auto* painted = std::get_if<PaintedSurface>(&node.content)) {
      const Paint& paint = stage.paints[painted->paint];
      props_.push_back(
          {&stage.surfaces[painted->surface], &paint, textureOf(paint), matrices.back()});
    } else if (const auto* model = std::get_if<std::shared_ptr<const GltfModel>>(&node.content)) {
      add(stageOf(**model, node.name), matrices.back());
    }
  }
}

const Stage& Props::stageOf(const GltfModel& model, const std::string& user) {
  const auto [known, added] = models_.try_emplace(&model);
  if (added) {
    try {
      known->second = model.stage();
    } catch (const BadMedia& fault) {
      omissions_.push_back(
          fmt::format("the model of {} is shown as a box: {}", quote(user), fault.what()));
      known->second = boxAround(model.measures().bounds.value_or(Bounds()));
    }
  }
  return known->second;
}

const Picture* Props::textureOf(const Paint& paint) {
  if (paint.image.empty()) {
    return nullptr;
  }
  const auto [known, added] = textures_.try_emplace(paint.image.digest());
  if (added) {
    try {
      known->second = decodePicture(paint.image.chars());
    } catch (const BadMedia&) {
      omissions_.emplace_back("a texture is left out: only sound PNG and JPEG files are drawn");
    }
  }
  return known->second ? &*known->second : nullptr;
}

}  // namespace worldc
