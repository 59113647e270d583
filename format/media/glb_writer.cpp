#include "worldc/format/media/glb_writer.h"

#include <fmt/core.h>

#include "worldc/format/media/glb_animation.h"
#include "worldc/format/media/gltf_merge.h"
#include "worldc/format/media/picture.h"
#include "worldc/format/media/unshear.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/overloaded.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

using gltf::listOf;
using gltf::ViewTarget;

class SceneEncoder {
 public:
  explicit SceneEncoder(const RenderScene& scene)
      : scene_(scene), geometries_(scene.surfaces.size()) {}

  std::vector<std::string> write(Sink& sink) {
    glb_.root["asset"] = {{"version", "2.0"}, {"generator", "worldc"}};
    for (const RenderMaterial& material : scene_.materials) {
      addMaterial(material);
    }
    for (const RenderNode& node : scene_.nodes) {
      addNode(node);
    }
    simulation_.finish();
    keyframes_.finish();
    std::vector<std::string> omissions;
    for (auto& [model, user] : models_) {
      for (const std::string& what : model.finish()) {
        omissions.push_back(fmt::format("the model of {} is shown without {}", quote(user), what));
      }
    }
    if (!scene_.name.empty()) {
      gltfScene_["name"] = scene_.name;
    }
    glb_.root["scene"] = glb_.add("scenes", std::move(gltfScene_));
    glb_.write(sink);
    return omissions;
  }

 private:
  struct UsedModel {
    gltf::MergedModel model;
    std::string user;  ///< The first.
  };

  Json geometryOf(const Surface& surface) {
    constexpr std::array kModes{gltf::Mode::Points, gltf::Mode::Lines, gltf::Mode::Triangles};
    const Deformation* deformation = surface.deformation.get();
    const Skin* skin = deformation && deformation->skin ? &*deformation->skin : nullptr;
    Json attributes;
    const auto add = [&](const char* name, const auto& tuples) {
      if (!tuples.empty()) {
        attributes[name] = glb_.addFloats(tuples, ViewTarget::Vertices);
      }
    };
    add("POSITION", skin ? skin->bound.positions : surface.positions);
    add("NORMAL", skin ? skin->bound.normals : surface.normals);
    add("COLOR_0", surface.colors);
    add("TEXCOORD_0", surface.texcoords);
    if (skin) {
      add("WEIGHTS_0", skin->weights);
      attributes["JOINTS_0"] = glb_.addAccessor(std::as_bytes(std::span(skin->influences)),
                                                gltf::Component::Uint16, 4, ViewTarget::Vertices);
    }
    Json geometry{{"attributes", attributes},
                  {"mode", kModes[static_cast<std::size_t>(surface.topology) - 1]},
                  {"indices", glb_.addAccessor(std::as_bytes(std::span(surface.indices)),
                                               gltf::Component::Uint32, 1, ViewTarget::Indices)}};
    if (deformation && !skin) {
      geometry["targets"] = gltf::morphTargetsOf(surface, glb_);
    }
    return geometry;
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

  void addSurface(const SurfaceInstance& instance, const std::string& name, std::size_t node) {
    const std::size_t mesh = meshOf(instance, name);
    glb_.root["nodes"][node]["mesh"] = mesh;
    const Deformation* deformation = scene_.surfaces[instance.surface].deformation.get();
    if (deformation && deformation->skin) {
      const auto [inverseBinds, added] = inverseBinds_.try_emplace(deformation);
      if (added) {
        inverseBinds->second = gltf::addInverseBinds(*deformation->skin, glb_);
      }
      gltf::addSkeleton(*deformation->skin, inverseBinds->second, node, glb_, keyframes_);
    } else if (deformation) {
      keyframes_.morph(node, deformation->frames);
    }
  }

  void addTexture(Json& holder, const char* name, const RenderTexture& texture) {
    if (!texture.image.empty()) {
      const std::size_t image = glb_.add("images", glb_.imageOf(texture.image));
      const std::size_t sampler =
          glb_.add("samplers", {{"wrapS", texture.wrapS}, {"wrapT", texture.wrapT}});
      holder[name]["index"] = glb_.add("textures", {{"source", image}, {"sampler", sampler}});
    }
  }

  void addMaterial(const RenderMaterial& material) {
    Json base{{"baseColorFactor",
               {material.color.x, material.color.y, material.color.z, material.opacity}},
              {"metallicFactor", 0},
              {"roughnessFactor", material.roughness}};
    addTexture(base, "baseColorTexture", material.colorTexture);
    Json json{{"name", material.name},
              {"pbrMetallicRoughness", base},
              {"emissiveFactor", listOf<double>(material.glow)},
              {"alphaMode", material.opacity < 1                              ? "BLEND"
                            : hasOpacity(material.colorTexture.image.chars()) ? "MASK"
                                                                              : "OPAQUE"},
              {"doubleSided", true}};
    addTexture(json, "emissiveTexture", material.glowTexture);
    addTexture(json, "normalTexture", material.normalTexture);
    if (!material.lit) {
      json["extensions"][glb_.useExtension("KHR_materials_unlit")] = Json::object();
    } else if (material.specular) {
      Json& specular = json["extensions"][glb_.useExtension("KHR_materials_specular")];
      specular["specularColorFactor"] = listOf<double>(*material.specular);
      addTexture(specular, "specularColorTexture", material.specularTexture);
    }
    glb_.add("materials", std::move(json));
  }

  void addLight(const RenderLight& light, Json& node) {
    Json json{{"name", node["name"]},
              {"type", wordFor(light.model)},
              {"color", listOf<double>(light.color)},
              {"intensity", light.intensity}};
    if (light.model == LightModel::Spot) {
      json["spot"]["outerConeAngle"] = light.coneRadians;
    }
    const std::string extension = glb_.useExtension("KHR_lights_punctual");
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

  void addModel(const GltfModel& model, const RenderNode& node, std::size_t index) {
    const auto [known, added] = modelPlaces_.try_emplace(&model, models_.size());
    if (added) {
      const bool isOwn = !node.parent || scene_.nodes[*node.parent].entity != node.entity;
      models_.push_back({{model, glb_}, isOwn ? node.name : scene_.nodes[*node.parent].name});
    }
    models_[known->second].model.addInstance(index);
  }

  void addNode(const RenderNode& node) {
    const Unsheared place = !node.motion.empty()      ? Unsheared{node.motion.front().pose}
                            : !node.keyframes.empty() ? Unsheared{poseOf(node.matrix)}
                                                      : unshear(node.matrix);
    std::size_t index = glb_.addNode(
        node.parent ? std::optional(indices_[*node.parent]) : std::nullopt, node.name, place.outer);
    if (!node.parent) {
      gltfScene_["nodes"].push_back(index);
    }
    if (place.inner) {
      index = glb_.addNode(index, node.name + " (shear)", {.rotation = *place.inner});
    }
    indices_.push_back(index);
    simulation_.move(index, node.motion);
    keyframes_.move(index, node.keyframes);

    Json& written = glb_.root["nodes"][index];
    std::visit(
        Overloaded{
            [](std::monostate) {},
            [&](const SurfaceInstance& instance) { addSurface(instance, node.name, index); },
            [&](const RenderLight& light) { addLight(light, written); },
            [&](const RenderCamera& camera) { written["camera"] = addCamera(camera); },
            [&](const std::shared_ptr<const GltfModel>& model) { addModel(*model, node, index); },
        },
        node.content);
  }

  const RenderScene& scene_;
  gltf::GlbBuilder glb_;
  Json gltfScene_ = Json::object();
  // In a run, a scale of zero stands for absence, which should not fade in.
  gltf::AnimationBuilder simulation_{"simulation", gltf::Interpolation::Step, glb_};
  gltf::AnimationBuilder keyframes_{"keyframes", gltf::Interpolation::Linear, glb_};
  std::vector<std::size_t> indices_;  ///< Of the node that holds each scene node's children.
  std::vector<Json> geometries_;
  std::map<SurfaceInstance, std::size_t> meshes_;
  std::map<const Deformation*, std::size_t> inverseBinds_;
  std::vector<UsedModel> models_;
  std::map<const GltfModel*, std::size_t> modelPlaces_;
};

}  // namespace

std::vector<std::string> writeGlb(const RenderScene& scene, Sink& sink) {
  try {
    return gltf::guardingJson([&] { return SceneEncoder(scene).write(sink); });
  } catch (const BadMedia& fault) {
    throw Failure(fmt::format("a model cannot be exported: {}", fault.what()));
  }
}

}  // namespace worldc
