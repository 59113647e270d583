#include "worldc/format/model/drawing.h"

#include <algorithm>
#include <cmath>

#include "worldc/format/model/placement.h"

namespace worldc {
namespace {

template <class CountInPart>
std::vector<std::uint64_t> sumOverParts(const Library& library, CountInPart countIn) {
  std::vector<std::uint64_t> counts;
  for (const Asset& asset : library.assets) {
    std::uint64_t count = 0;
    for (const Ref<Part> part : asset.parts) {
      count = addCounts(count, countIn(library[part]));
    }
    for (const AssetUse& child : asset.children) {
      count = addCounts(count, counts[child.asset.offset()]);
    }
    counts.push_back(count);
  }
  return counts;
}

std::optional<Bounds> includePositions(std::optional<Bounds> bounds, const Field& positions,
                                       const Matrix& matrix = {}) {
  const std::span<const float> values = positions.frames.front().values.floats();
  const std::size_t width = positionWidthOf(positions);
  for (std::size_t i = 0; i + width <= values.size(); i += width) {
    if (const Vec3 point{values[i], values[i + 1], width > 2 ? values[i + 2] : 0};
        std::isfinite(dot(point, point))) {
      include(bounds, transformPoint(matrix, point));
    }
  }
  return bounds;
}

Matrix within(const Matrix& outer, const std::optional<Matrix>& inner) {
  return inner ? outer * *inner : outer;
}

/// Keeps a stack of its own, as a stored world may nest its assets to any depth.
void drawAssets(const Library& library, DrawnPart drawn, AssetUse root,
                const std::function<void(const DrawnPart&)>& visit) {
  struct Pending {
    AssetUse use;
    std::size_t depth;
    Ref<Material> outerMaterial;
    Matrix outerMatrix;
  };
  std::vector<Pending> pending{{root, 0, {}, drawn.matrix}};
  std::vector<AssetUse> chain;
  while (!pending.empty()) {
    const Pending next = pending.back();
    pending.pop_back();
    chain.resize(next.depth);
    chain.push_back(next.use);
    const Asset& asset = library[next.use.asset];
    const Matrix matrix = within(next.outerMatrix, asset.matrix);
    const Ref<Material> material = next.use.material ? next.use.material : next.outerMaterial;
    for (const Ref<Part> ref : asset.parts) {
      if (const Part& part = library[ref]; !part.hidden) {
        visit({drawn.entity, chain, ref, part.material ? part.material : material,
               within(matrix, part.matrix)});
      }
    }
    std::for_each(asset.children.rbegin(), asset.children.rend(), [&](const AssetUse& child) {
      pending.push_back({child, chain.size(), material, matrix});
    });
  }
}

}  // namespace

Bounds boundsOfShape(Shape shape) {
  switch (shape) {
    case Shape::Sphere: return {{-0.5, 0, -0.5}, {0.5, 1, 0.5}};
    case Shape::Capsule: return {{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}};
    case Shape::Plane: return {{0, 0, 0}, {1, 0, 1}};
    default: return {{0, 0, 0}, {1, 1, 1}};
  }
}

AssetUse assetOf(const Kind& kind) {
  if (const auto* mesh = std::get_if<InlineMesh>(&kind)) {
    return mesh->draws;
  }
  if (const auto* model = std::get_if<Model>(&kind)) {
    return model->draws;
  }
  const MeshFiles* files = meshFilesOf(kind);
  return files ? files->baked : AssetUse();
}

std::size_t positionWidthOf(const Field& positions) {
  return positions.type == FieldType::Float2 ? 2 : positions.type == FieldType::Float4 ? 4 : 3;
}

std::vector<std::size_t> vertexRunsOf(const Library& library, const Part& part) {
  const auto valuesOf = [&](std::string_view name) {
    const Field* field = library.find(part.fields, name);
    return field ? field->frames.front().values : Array();
  };
  const Array index = valuesOf("index");
  const Field* positions = library.find(part.fields, "position");
  std::size_t left = index.empty() && positions
                         ? valuesOf("position").size() / positionWidthOf(*positions)
                         : index.size();
  std::vector<std::size_t> runs;
  const Array counts = valuesOf("vertexCount");
  for (const std::int32_t count : counts.ints()) {
    runs.push_back(std::min(static_cast<std::size_t>(std::max(count, 0)), left));
    left -= runs.back();
  }
  return runs.empty() ? std::vector{left} : runs;
}

std::vector<std::uint64_t> countParts(const Library& library) {
  return sumOverParts(library, [](const Part&) { return std::uint64_t{1}; });
}

std::vector<std::uint64_t> countTriangles(const Library& library) {
  return sumOverParts(library, [&](const Part& part) {
    std::uint64_t count = 0;
    if (!part.hidden && part.type <= PrimitiveType::TriangleStrips) {
      for (const std::size_t run : vertexRunsOf(library, part)) {
        count +=
            part.type == PrimitiveType::Triangles ? run / 3 : std::max<std::size_t>(run, 2) - 2;
      }
    }
    return count;
  });
}

std::uint64_t countParts(const World& world) {
  const std::vector<std::uint64_t> counts = countParts(world.library);
  std::uint64_t total = 0;
  for (const Entity& entity : world.entities) {
    if (const Ref<Asset> asset = assetOf(entity.kind).asset) {
      total = addCounts(total, counts[asset.offset()]);
    }
  }
  return total;
}

std::vector<std::optional<Bounds>> boundsOfAssets(const Library& library) {
  std::vector<std::optional<Bounds>> ofFields;
  for (const Field& field : library.fields) {
    ofFields.push_back(field.name == "position" ? includePositions({}, field) : std::nullopt);
  }
  std::vector<std::optional<Bounds>> ofAssets;
  for (const Asset& asset : library.assets) {
    std::optional<Bounds> bounds;
    const Matrix matrix = asset.matrix.value_or(Matrix());
    for (const Ref<Part> ref : asset.parts) {
      const Part& part = library[ref];
      for (const Ref<Field> field : part.fields.items) {
        if (const auto& box = ofFields[field.offset()]; box && !part.hidden) {
          include(bounds, *box, within(matrix, part.matrix));
        }
      }
    }
    for (const AssetUse& child : asset.children) {
      if (const auto& box = ofAssets[child.asset.offset()]) {
        include(bounds, *box, matrix);
      }
    }
    ofAssets.push_back(bounds);
  }
  return ofAssets;
}

std::optional<Bounds> tightBoundsOf(const Library& library, AssetUse use) {
  return AssetMeasurer(library).boundsOf(use);
}

std::optional<Bounds> AssetMeasurer::boundsOf(AssetUse use) {
  constexpr std::uint64_t kMostPartsVisited = 10'000;
  if (!use.asset) {
    return std::nullopt;
  }
  if (parts_[use.asset.offset()] > kMostPartsVisited) {
    if (looseBounds_.empty()) {
      looseBounds_ = boundsOfAssets(library_);
    }
    return looseBounds_[use.asset.offset()];
  }
  std::optional<Bounds> bounds;
  drawAssets(library_, {}, use, [&](const DrawnPart& drawn) {
    if (const Field* positions = library_.find(library_[drawn.part].fields, "position")) {
      bounds = includePositions(bounds, *positions, drawn.matrix);
    }
  });
  return bounds;
}

void forEachDrawnPart(const Library& library, AssetUse use,
                      const std::function<void(const DrawnPart&)>& visit) {
  drawAssets(library, {}, use, visit);
}

void forEachDrawnPart(const World& world, const std::function<void(const DrawnPart&)>& visit) {
  const std::vector<Matrix> matrices = worldMatrices(world.entities);
  const std::vector<bool> hidden = hiddenEntities(world.entities);
  for (std::size_t offset = 0; offset < world.entities.size(); ++offset) {
    if (const AssetUse use = assetOf(world.entities[offset].kind); use.asset && !hidden[offset]) {
      drawAssets(world.library, {.entity = entityAt(offset), .matrix = matrices[offset]}, use,
                 visit);
    }
  }
}

}  // namespace worldc
