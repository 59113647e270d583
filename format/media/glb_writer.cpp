#include "worldc/format/media/glb_writer.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include "worldc/format/media/glb_builder.h"
#include "worldc/format/media/picture.h"
#include "worldc/format/media/unshear.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/overloaded.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

enum class ViewTarget : std::uint16_t { None = 0, Vertices = 34962, Indices = 34963 };

/// Readers hold every number in a float.
template <class Number>
std::array<Number, 3> listOf(Vec3 v) {
  return {static_cast<Number>(withinFloat(v.x)), static_cast<Number>(withinFloat(v.y)),
          static_cast<Number>(withinFloat(v.z))};
}

template <class Number>
std::array<Number, 4> listOf(Quat q) {
  const auto [x, y, z] = listOf<Number>(Vec3{q.x, q.y, q.z});
  return {x, y, z, static_cast<Number>(withinFloat(q.w))};
}

void setPose(Json& node, const Pose& pose) {
  const Pose rest;
  if (pose.position != rest.position) {
    node["translation"] = listOf<double>(pose.position);
  }
  if (pose.rotation != rest.rotation) {
    node["rotation"] = listOf<double>(pose.rotation);
  }
  if (pose.scale != rest.scale) {
    node["scale"] = listOf<double>(pose.scale);
  }
}

void writeWord(Sink& sink, std::size_t value) {
  const auto word = static_cast<std::uint32_t>(value);
  sink.write({reinterpret_cast<const char*>(&word), sizeof word});
}

class SceneEncoder {
 public:
  explicit SceneEncoder(const RenderScene& scene)
      : scene_(scene), geometries_(scene.surfaces.size()) {}

  void write(Sink& sink) {
    for (const RenderMaterial& material : scene_.materials) {
      addMaterial(material);
    }
    for (const RenderNode& node : scene_.nodes) {
      addNode(node);
    }
    std::string json = finishJson().dump(-1, ' ', false, Json::error_handler_t::replace);
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const std::size_t size = 20 + json.size() + (glb_.binary.empty() ? 0 : 8 + glb_.binary.size());
    if (size > std::numeric_limits<std::uint32_t>::max()) {
      throw Failure(
          fmt::format("the world takes {} as GLB, which holds at most 4 GiB", byteSize(size)));
    }
    for (const std::size_t word :
         std::array<std::size_t, 5>{gltf::kGlbMagic, 2, size, json.size(), gltf::kJsonChunk}) {
      writeWord(sink, word);
    }
    sink.write(json);
    if (!glb_.binary.empty()) {
      writeWord(sink, glb_.binary.size());
      writeWord(sink, gltf::kBinaryChunk);
      sink.write(glb_.binary);
    }
  }

 private:
  const Json& finishJson() {
    Json& root = glb_.root;
    root["asset"] = {{"version", "2.0"}, {"generator", "worldc"}};
    if (!scene_.name.empty()) {
      gltfScene_["name"] = scene_.name;
    }
    root["scene"] = glb_.add("scenes", std::move(gltfScene_));
    root["buffers"][0]["byteLength"] = glb_.binary.size();
    if (glb_.binary.empty()) {
      root.erase("buffers");
    }
    if (!animation_.empty()) {
      animation_["name"] = "simulation";
      glb_.add("animations", std::move(animation_));
    }
    if (!glb_.extensionsUsed.empty()) {
      root["extensionsUsed"] = glb_.extensionsUsed;
    }
    if (!glb_.extensionsRequired.empty()) {
      root["extensionsRequired"] = glb_.extensionsRequired;
    }
    return root;
  }

  std::size_t addAccessor(std::span<const std::byte> bytes, gltf::Component component,
                          std::size_t width, ViewTarget target) {
    constexpr auto kTypes = words("SCALAR", "VEC2", "VEC3", "VEC4");
    const std::size_t view = glb_.addView(bytes);
    if (target != ViewTarget::None) {
      glb_.root["bufferViews"][view]["target"] = target;
    }
    return glb_.add("accessors", {{"bufferView", view},
                                  {"componentType", component},
                                  {"type", kTypes[width - 1]},
                                  {"count", bytes.size() / (4 * width)}});
  }

  template <std::size_t Width>
  std::size_t addFloats(const std::vector<std::array<float, Width>>& tuples, ViewTarget target) {
    const std::size_t index =
        addAccessor(std::as_bytes(std::span(tuples)), gltf::Component::Float, Width, target);
    Json& accessor = glb_.root["accessors"][index];
    for (std::size_t k = 0; k < Width; ++k) {
      const auto [least, most] =
          std::ranges::minmax(tuples, {}, [&](const auto& tuple) { return tuple[k]; });
      accessor["min"].push_back(least[k]);
      accessor["max"].push_back(most[k]);
    }
    return index;
  }

  Json geometryOf(const Surface& surface) {
    constexpr std::array kModes{gltf::Mode::Points, gltf::Mode::Lines, gltf::Mode::Triangles};
    Json attributes;
    const auto add = [&](const char* name, const auto& tuples) {
      if (!tuples.empty()) {
        attributes[name] = this->addFloats(tuples, ViewTarget::Vertices);
      }
    };
    add("POSITION", surface.positions);
    add("NORMAL", surface.normals);
    add("COLOR_0", surface.colors);
    add("TEXCOORD_0", surface.texcoords);
    return {{"attributes", attributes},
            {"mode", kModes[static_cast<std::size_t>(surface.topology) - 1]},
            {"indices", addAccessor(std::as_bytes(std::span(surface.indices)),
                                    gltf::Component::Uint32, 1, ViewTarget::Indices)}};
  }

  std::size_t meshOf(const SurfaceInstance& instance, const std::string& name) {
    const auto [known, added] = meshes_.try_emplace(instance);
    if (added) {
      Json& geometry = geometries_[instance.surface];
      if (geometry.is_null()) {
        geometry = geometryOf(scene_.surfaces[instance.surface]);
      }
      geometry["material"] = instance.material;
      known->second = glb_.add("meshes", {{"name", name}, {"primitives", Json::array({geometry})}});
    }
    return known->second;
  }

  std::size_t addTexture(const RenderMaterial& material) {
    return glb_.add("textures", {{"source", glb_.add("images", glb_.imageOf(material.image))},
                                 {"sampler", glb_.add("samplers", {{"wrapS", material.wrapS},
                                                                   {"wrapT", material.wrapT}})}});
  }

  void addMaterial(const RenderMaterial& material) {
    Json base{{"baseColorFactor",
               {material.color.x, material.color.y, material.color.z, material.opacity}},
              {"metallicFactor", 0},
              {"roughnessFactor", material.roughness}};
    if (!material.image.empty()) {
      base["baseColorTexture"]["index"] = addTexture(material);
    }
    Json json{{"name", material.name},
              {"pbrMetallicRoughness", base},
              {"emissiveFactor", listOf<double>(material.glow)},
              {"alphaMode", material.opacity < 1                 ? "BLEND"
                            : hasOpacity(material.image.chars()) ? "MASK"
                                                                 : "OPAQUE"},
              {"doubleSided", true}};
    if (!material.lit) {
      json["extensions"][useExtension("KHR_materials_unlit")] = Json::object();
    }
    glb_.add("materials", std::move(json));
  }

  std::string useExtension(const char* name) { return *glb_.extensionsUsed.insert(name).first; }

  void addLight(const RenderLight& light, Json& node) {
    Json json{{"name", node["name"]},
              {"type", wordFor(light.model)},
              {"color", listOf<double>(light.color)},
              {"intensity", light.intensity}};
    if (light.model == LightModel::Spot) {
      json["spot"]["outerConeAngle"] = light.coneRadians;
    }
    const std::string extension = useExtension("KHR_lights_punctual");
    Json& lights = glb_.root["extensions"][extension]["lights"];
    node["extensions"][extension]["light"] = lights.size();
    lights.push_back(std::move(json));
  }

  std::size_t addCamera(const RenderCamera& camera) {
    if (camera.halfSize) {
      return glb_.add("cameras", {{"type", "orthographic"},
                                  {"orthographic",
                                   {{"xmag", camera.halfSize->x},
                                    {"ymag", camera.halfSize->y},
                                    {"znear", camera.nearest},
                                    {"zfar", camera.farthest.value_or(camera.nearest + 1)}}}});
    }
    Json perspective{{"yfov", camera.verticalRadians}, {"znear", camera.nearest}};
    if (camera.farthest) {
      perspective["zfar"] = *camera.farthest;
    }
    return glb_.add("cameras", {{"type", "perspective"}, {"perspective", perspective}});
  }

  /// Leaves out the keys that lie within a rest, and a channel that never changes.
  template <class Value>
  void addChannel(std::size_t node, const char* path, std::span<const PoseAt> motion,
                  Value Pose::*member) {
    std::vector<std::array<float, 1>> times;
    std::vector<decltype(listOf<float>(Value()))> values;
    for (std::size_t i = 0; i < motion.size(); ++i) {
      const Value& value = motion[i].pose.*member;
      const bool changes = (i > 0 && motion[i - 1].pose.*member != value) ||
                           (i + 1 < motion.size() && motion[i + 1].pose.*member != value);
      const auto time = static_cast<float>(motion[i].seconds);
      if (changes && (times.empty() || time > times.back()[0])) {
        times.push_back({time});
        values.push_back(listOf<float>(value));
      }
    }
    if (times.empty()) {
      return;
    }
    // A scale of zero stands for absence, which should not fade in.
    const bool stepped = path == std::string_view("scale");
    Json& samplers = animation_["samplers"];
    animation_["channels"].push_back(
        {{"sampler", samplers.size()}, {"target", {{"node", node}, {"path", path}}}});
    samplers.push_back({{"input", addFloats(times, ViewTarget::None)},
                        {"output", addFloats(values, ViewTarget::None)},
                        {"interpolation", stepped ? "STEP" : "LINEAR"}});
  }

  std::size_t addBelow(std::optional<std::size_t> parent, const std::string& name,
                       const Pose& pose) {
    Json node{{"name", name}};
    setPose(node, pose);
    const std::size_t index = glb_.add("nodes", std::move(node));
    (parent ? glb_.root["nodes"][*parent]["children"] : gltfScene_["nodes"]).push_back(index);
    return index;
  }

  void addNode(const RenderNode& node) {
    const Unsheared place =
        node.motion.empty() ? unshear(node.matrix) : Unsheared{node.motion.front().pose};
    std::size_t index = addBelow(node.parent ? std::optional(indices_[*node.parent]) : std::nullopt,
                                 node.name, place.outer);
    if (place.inner) {
      index = addBelow(index, node.name + " (shear)", {.rotation = *place.inner});
    }
    indices_.push_back(index);
    addChannel(index, "translation", node.motion, &Pose::position);
    addChannel(index, "rotation", node.motion, &Pose::rotation);
    addChannel(index, "scale", node.motion, &Pose::scale);

    Json& written = glb_.root["nodes"][index];
    std::visit(
        Overloaded{
            [](std::monostate) {},
            [&](const SurfaceInstance& instance) { written["mesh"] = meshOf(instance, node.name); },
            [&](const RenderLight& light) { addLight(light, written); },
            [&](const RenderCamera& camera) { written["camera"] = addCamera(camera); },
            [&](const std::shared_ptr<const GltfModel>& model) {
              models_.try_emplace(model.get(), *model, glb_).first->second.addInstance(index, glb_);
            },
        },
        node.content);
  }

  const RenderScene& scene_;
  gltf::GlbBuilder glb_;
  Json gltfScene_ = Json::object();
  Json animation_ = Json::object();
  std::vector<std::size_t> indices_;  ///< Of the node that holds each scene node's children.
  std::vector<Json> geometries_;
  std::map<SurfaceInstance, std::size_t> meshes_;
  std::map<const GltfModel*, gltf::MergedModel> models_;
};

}  // namespace

void writeGlb(const RenderScene& scene, Sink& sink) {
  try {
    gltf::guardingJson([&] { SceneEncoder(scene).write(sink); });
  } catch (const BadMedia& fault) {
    throw Failure(fmt::format("a model cannot be exported: {}", fault.what()));
  }
}

}  // namespace worldc
