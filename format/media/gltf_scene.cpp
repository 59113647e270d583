#include <algorithm>
#include <cmath>
#include <map>

#include "worldc/format/media/gltf_pose.h"

namespace worldc {
namespace {

/// Over all instances. It bounds the time that drawing one model takes.
constexpr std::uint64_t kMostCornersDrawn = std::uint64_t{1} << 29;

void setIndices(Surface& surface, gltf::Mode mode, std::vector<std::uint32_t> order) {
  using enum gltf::Mode;
  surface.topology = mode >= Triangles ? Topology::Triangles : Topology::Lines;
  if (mode == Points) {
    surface.topology = Topology::Points;
  }
  if (mode == LineLoop && !order.empty()) {
    order.push_back(order.front());
  }
  if (mode == TriangleFan) {
    for (std::size_t i = 2; i < order.size(); ++i) {
      surface.indices.insert(surface.indices.end(), {order[0], order[i - 1], order[i]});
    }
  } else if (mode == LineLoop || mode == LineStrip || mode == TriangleStrip) {
    appendStrip(order, surface.topology, surface.indices);
  } else {
    order.resize(order.size() - order.size() % static_cast<std::size_t>(surface.topology));
    surface.indices = std::move(order);
  }
}

/// Null if the material has none.
const Json* baseTextureOf(const Json& material) {
  static const Json::json_pointer at("/pbrMetallicRoughness/baseColorTexture");
  return material.contains(at) ? &material[at] : nullptr;
}

/// The set of coordinates that a texture uses, after KHR_texture_transform.
std::vector<Float2> texcoordsFor(const Json& texture, gltf::PrimitiveData& primitive) {
  static const Json identity = Json::object();
  const Json* extension = gltf::extensionOf(texture, "KHR_texture_transform");
  const Json& transform = extension ? *extension : identity;
  const auto [offsetU, offsetV] = transform.value("offset", std::array<double, 2>{});
  const auto [scaleU, scaleV] = transform.value("scale", std::array<double, 2>{1, 1});
  const double cosine = std::cos(transform.value("rotation", 0.0));
  const double sine = std::sin(transform.value("rotation", 0.0));
  const gltf::Elements stored = primitive.attribute(
      "TEXCOORD_" +
      std::to_string(gltf::countIn(transform, "texCoord", gltf::countIn(texture, "texCoord", 0))));
  std::vector<Float2> texcoords;
  for (std::size_t i = 0; i < stored.size(); ++i) {
    const double u = stored.at(i, 0) * scaleU;
    const double v = stored.at(i, 1) * scaleV;
    const Float3 moved =
        narrowed({offsetU + cosine * u + sine * v, offsetV - sine * u + cosine * v, 0});
    texcoords.push_back({moved[0], moved[1]});
  }
  return texcoords;
}

class SceneDecoder {
 public:
  explicit SceneDecoder(const GltfDocument& document)
      : document_(document), root_(document.root), data_(document), poser_(document, data_) {}

  RenderScene run() {
    for (const Json& json : gltf::listIn(root_, "materials")) {
      scene_.materials.push_back(materialOf(json));
    }
    scene_.materials.emplace_back();
    for (const gltf::PlacedNode& placed : document_.placed) {
      if (const Json& node = root_["nodes"][placed.index]; node.contains("mesh")) {
        addInstances(surfacesOf(node), poser_.instancesOf(placed));
      }
    }
    return std::move(scene_);
  }

 private:
  void addInstances(std::span<const SurfaceInstance> parts, std::span<const Matrix> matrices) {
    for (const SurfaceInstance& part : parts) {
      const Surface& surface = scene_.surfaces[part.surface];
      data_.reserve(std::max<std::size_t>(matrices.size(), 1), sizeof(RenderNode));
      cornersDrawn_ += matrices.size() * std::max(surface.indices.size(), surface.positions.size());
      if (cornersDrawn_ > kMostCornersDrawn) {
        throw BadMedia("it has too many vertices to draw");
      }
      for (const Matrix& matrix : matrices) {
        scene_.nodes.push_back({.matrix = matrix, .content = part});
      }
    }
  }

  /// Nodes share the surfaces of a mesh, unless they deform it.
  std::vector<SurfaceInstance> surfacesOf(const Json& node) {
    if (gltf::deformsMesh(document_, node)) {
      return addSurfaces(node);
    }
    const auto [known, added] = meshes_.try_emplace(gltf::countIn(node, "mesh"));
    if (added) {
      known->second = addSurfaces(node);
    }
    return known->second;
  }

  std::vector<SurfaceInstance> addSurfaces(const Json& node) {
    std::vector<SurfaceInstance> added;
    for (const Json& primitive :
         gltf::listIn(gltf::follow(root_, node, "mesh", "meshes"), "primitives")) {
      added.push_back({scene_.surfaces.size(),
                       gltf::countIn(primitive, "material", scene_.materials.size() - 1)});
      scene_.surfaces.push_back(surfaceOf(node, primitive));
    }
    return added;
  }

  Surface surfaceOf(const Json& node, const Json& json) {
    gltf::PrimitiveData primitive(json, data_);
    Surface surface{.positions = primitive.attribute("POSITION").toVectors(),
                    .normals = primitive.attribute("NORMAL").toVectors(),
                    .colors = primitive.attribute("COLOR_0").toVectors()};
    if (json.contains("material")) {
      if (const Json* texture = baseTextureOf(gltf::follow(root_, json, "material", "materials"))) {
        surface.texcoords = texcoordsFor(*texture, primitive);
      }
    }
    const std::size_t count = surface.positions.size();
    const auto fit = [&](auto& list) { list.resize(list.size() < count ? 0 : count); };
    fit(surface.normals);
    fit(surface.colors);
    fit(surface.texcoords);
    poser_.deform(node, primitive, surface);
    setIndices(surface, primitive.mode(), primitive.indices(count));
    return surface;
  }

  Array imageOf(const Json& texture) {
    if (!texture.contains("source")) {
      return {};
    }
    const std::size_t index = gltf::countIn(texture, "source");
    const Json& image = root_["images"][index];
    if (!image.contains("bufferView")) {
      return document_.images[index];
    }
    const auto [known, added] = images_.try_emplace(index);
    if (added) {
      const std::string_view bytes = data_.viewOf(image);
      data_.reserve(bytes.size(), 1);
      known->second = Array::copyOf(Scalar::Byte, std::as_bytes(std::span(bytes)));
    }
    return known->second;
  }

  SamplerWrap wrapOf(const Json& texture, const char* axis) const {
    const std::uint64_t number =
        texture.contains("sampler")
            ? gltf::countIn(gltf::follow(root_, texture, "sampler", "samplers"), axis, 0)
            : 0;
    for (const SamplerWrap wrap : {SamplerWrap::Clamp, SamplerWrap::Mirror}) {
      if (number == static_cast<std::uint64_t>(wrap)) {
        return wrap;
      }
    }
    return SamplerWrap::Repeat;
  }

  RenderMaterial materialOf(const Json& json) {
    const auto [red, green, blue, opacity] =
        json.value("pbrMetallicRoughness", Json::object())
            .value("baseColorFactor", std::array<double, 4>{1, 1, 1, 1});
    RenderMaterial material{.color = {red, green, blue},
                            .opacity = json.value("alphaMode", "OPAQUE") == "OPAQUE" ? 1 : opacity};
    if (!json.contains("emissiveTexture")) {
      material.glow = widened(json.value("emissiveFactor", Float3{}));
    }
    if (const Json* use = baseTextureOf(json)) {
      const Json& texture = gltf::follow(root_, *use, "index", "textures");
      material.colorTexture = {imageOf(texture), wrapOf(texture, "wrapS"),
                               wrapOf(texture, "wrapT")};
    }
    return material;
  }

  const GltfDocument& document_;
  const Json& root_;
  gltf::DataReader data_;
  gltf::Poser poser_;
  RenderScene scene_;
  std::map<std::size_t, std::vector<SurfaceInstance>> meshes_;
  std::map<std::size_t, Array> images_;
  std::uint64_t cornersDrawn_ = 0;
};

}  // namespace

RenderScene GltfModel::scene() const {
  return gltf::guardingJson([&] { return SceneDecoder(*document_).run(); });
}

}  // namespace worldc
