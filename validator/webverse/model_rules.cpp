#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "worldc/validator/webverse/rules.h"

namespace worldc::webverse {
namespace {

/// What glTFast 6.15 reads with the packages that WebVerse has.
constexpr auto kReadExtensions =
    words("EXT_mesh_gpu_instancing", "KHR_draco_mesh_compression", "KHR_lights_punctual",
          "KHR_materials_clearcoat", "KHR_materials_pbrSpecularGlossiness",
          "KHR_materials_transmission", "KHR_materials_unlit", "KHR_materials_variants",
          "KHR_mesh_quantization", "KHR_texture_transform");
/// A remote URL with any other suffix may well lead to binary glTF.
constexpr auto kOtherModelSuffixes =
    words(".3ds", ".3mf", ".abc", ".blend", ".dae", ".drc", ".fbx", ".obj", ".ply", ".stl", ".usd",
          ".usda", ".usdc", ".usdz", ".vox", ".wrl", ".x3d", ".zip");

bool isXml3dAsset(std::string_view url) {
  const std::string suffix = suffixOfUrl(url);
  return url.find('#') != std::string_view::npos && (suffix.ends_with("ml") || suffix == ".htm");
}

ModelEncoding encodingOf(std::string_view url, const std::optional<ModelFile>& file) {
  const std::string suffix = suffixOfUrl(url);
  if (suffix == ".gltf") {
    return ModelEncoding::TextGltf;  // The native players go by the name.
  }
  if (file) {
    return file->encoding;
  }
  return std::ranges::count(kOtherModelSuffixes, suffix) != 0 ? ModelEncoding::Other
                                                              : ModelEncoding::BinaryGltf;
}

void checkModel(const std::string& url, const std::optional<ModelFile>& file, const Place& place,
                Findings& findings) {
  const auto report = [&](std::string_view what, std::string help) {
    findings.report(
        {Code::WebverseModel, place, fmt::format("{} {}", quote(url), what), std::move(help)});
  };
  if (const ModelEncoding encoding = encodingOf(url, file); encoding != ModelEncoding::BinaryGltf) {
    report(encoding == ModelEncoding::TextGltf
               ? "is a .gltf model, and WebVerse loads only binary glTF"
               : "is not glTF, and WebVerse loads only binary glTF",
           "convert it to a self-contained .glb");
    return;
  }
  if (!file) {
    return;
  }
  if (!file->namesScene) {
    report("has no default scene, so WebVerse leaves the entity empty",
           R"(export it again, with a top-level "scene")");
  }
  if (const auto outside = std::ranges::find_if_not(file->outsideFiles, isAbsoluteUrl);
      outside != file->outsideFiles.end()) {
    report(fmt::format("refers to the file {}, which WebVerse cannot load", quote(*outside)),
           "embed all buffers and images in the .glb; listing them as mesh-resource does not help");
  }
  for (const std::string& extension : file->requiredExtensions) {
    if (std::ranges::count(kReadExtensions, extension) == 0) {
      report(
          fmt::format("requires {}, which WebVerse lacks, so the entity stays empty",
                      quote(extension)),
          "export it without that extension; WebVerse reads Draco meshes, and PNG and JPEG images");
    }
  }
}

}  // namespace

std::span<const std::string_view> readableExtensions() { return kReadExtensions; }

bool mayNameBinaryGltf(std::string_view url) {
  return !isXml3dAsset(url) && encodingOf(url, std::nullopt) == ModelEncoding::BinaryGltf;
}

void checkModels(LoadedWorld& loaded, Findings& findings) {
  std::set<std::string_view> judged;
  for (std::size_t i = 0; i < loaded.world.entities.size(); ++i) {
    const MeshFiles* files = meshFilesOf(loaded.world.entities[i].kind);
    if (!files || files->main.text.empty()) {
      continue;
    }
    const std::string& url = files->main.text;
    const Place place =
        syntax::placeOf(loaded.source, *syntax::childValue(loaded.elementOf(i), "mesh-name"));
    if (isXml3dAsset(url)) {
      findings.report(
          {Code::WebverseUrl, place,
           fmt::format("{} is an XML3D asset, and WebVerse loads only glTF", quote(url)),
           "'worldc export' writes the asset as a .glb"});
    } else if (judged.insert(url).second) {
      checkModel(url, loaded.modelAt(url), place, findings);
    }
  }
}

}  // namespace worldc::webverse
