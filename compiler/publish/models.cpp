#include "worldc/compiler/publish/models.h"

#include <filesystem>

#include <fmt/core.h>

#include "worldc/compiler/tools/export/embedded_content.h"
#include "worldc/compiler/tools/export/terrain_surface.h"
#include "worldc/format/media/glb_writer.h"
#include "worldc/format/media/media_format.h"
#include "worldc/format/support/text.h"
#include "worldc/format/support/url.h"
#include "worldc/validator/webverse/webverse.h"

namespace worldc::publish {
namespace {

bool isRemote(const Url& url) { return isAbsoluteUrl(url.text) && !isDataUrl(url.text); }

bool loadsAsItIs(const GltfModel& model, const Array& content) {
  const ModelOutline& outline = model.outline();
  return formatShownBy(content.chars()) == MediaFormat::Glb && outline.namesScene &&
         std::ranges::all_of(model.files(), isAbsoluteUrl, &GltfFile::url) &&
         std::ranges::all_of(outline.requiredExtensions, [](const std::string& name) {
           return std::ranges::count(webverse::readableExtensions(), name) != 0;
         });
}

/// An XML3D asset goes by its id.
std::string stemOf(const MeshFiles& mesh) {
  const std::string& url = mesh.main.text;
  return mesh.baked.asset ? url.substr(url.rfind('#') + 1)
         : isDataUrl(url) ? "model"
                          : std::filesystem::path(fileNameOfUrl(url)).stem().string();
}

}  // namespace

Models::Models(const Input& input, SiteFiles& files, Omissions& omissions)
    : input_(input), files_(files), omissions_(omissions) {
  for (const Entity& entity : input.world.entities) {
    if (const MeshFiles* mesh = meshFilesOf(entity.kind); mesh && isRemote(mesh->main)) {
      files_.reserveModelName(mesh->main);
    }
  }
}

Url Models::convert(const Url& url) {
  const bool remote = isRemote(url);
  const bool mayLoad = webverse::mayNameBinaryGltf(url.text);
  if (remote && !input_.world.fileAt(url.text)) {
    return mayLoad
               ? Url{webverse::wellFormedUrl(url.text)}
               : throw BadMedia("it is remote, and not a .glb; --map can supply a copy of a .gltf");
  }
  const std::shared_ptr<const GltfModel> model = modelAt(input_.world, url.text, omissions_);
  Array content = contentAt(input_.world, url.text);
  if (!loadsAsItIs(*model, content)) {
    const RepackedModel repacked = model->repacked(webverse::readableExtensions());
    for (const std::string& extension : repacked.madeOptional) {
      omissions_.note(fmt::format("the model {} is shown without {}, which WebVerse lacks",
                                  quote(url.text), quote(extension)));
    }
    content = bytesOf(repacked.bytes);
  } else if (remote && mayLoad) {
    return {webverse::wellFormedUrl(url.text)};
  }
  return isDataUrl(url.text) ? files_.addNewModel("model", content)
                             : files_.add(url, Fetcher::ModelLoader, content);
}

std::optional<Url> Models::ofFile(const Url& url) {
  const auto [known, added] = ofFiles_.try_emplace(url.text);
  try {
    if (added) {
      known->second = convert(url);
    }
  } catch (const BadMedia& fault) {
    // WebVerse would wait a minute for it, and then leave every entity without its parent.
    omissions_.note(fmt::format("the model {} is omitted: {}", quote(url.text), fault.what()));
  }
  return known->second;
}

std::optional<Url> Models::ofMesh(const MeshFiles& mesh) {
  return mesh.baked.asset ? ofTurnedMesh(mesh, {}) : ofFile(mesh.main);
}

Url Models::ofTurnedMesh(const MeshFiles& mesh, Quat turn) {
  return ofKind(Mesh{mesh}, mesh.main.text, stemOf(mesh), turn);
}

Url Models::ofPrimitive(const Primitive& primitive, Quat turn) {
  const std::string name =
      fmt::format("{}{}", wordFor(primitive.shape),
                  primitive.color ? "-" + toString(*primitive.color).substr(1) : "");
  // No URL has a line break.
  return ofKind(primitive, '\n' + name, name, turn);
}

Url Models::ofKind(const Kind& kind, const std::string& identity, std::string_view name,
                   Quat turn) {
  const auto [known, added] = ofKinds_.try_emplace({identity, {turn.x, turn.y, turn.z, turn.w}});
  if (added) {
    if (turn != Quat() && std::holds_alternative<Mesh>(kind)) {
      omissions_.note(
          fmt::format("the model {} is copied for a shear, which comes from turning it below an "
                      "unevenly scaled parent",
                      quote(identity)));
    }
    known->second = add(sceneOfEntity(input_.world, {.name = std::string(name), .kind = kind},
                                      {.rotation = turn}, input_.keyframes),
                        name);
  }
  return known->second;
}

Url Models::ofTerrain(const Entity& entity) {
  WorldScene converted = sceneOfEntity(input_.world, entity, {}, input_.keyframes);
  paintTerrain(std::get<Terrain>(entity.kind), input_.world, converted.scene.surfaces.front(),
               converted.scene.materials.front());
  return add(converted, entity.name);
}

Url Models::ofScene() {
  return add(sceneOfWorld(input_.world, input_.poses, input_.keyframes), input_.name);
}

Url Models::add(const WorldScene& converted, std::string_view name) {
  StringSink glb;
  omissions_.noteAll(converted.omissions);
  omissions_.noteAll(writeGlb(converted.scene, glb));
  return files_.addNewModel(name, bytesOf(glb.text));
}

}  // namespace worldc::publish
