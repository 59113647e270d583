#include "worldc/compiler/veml/lower.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "worldc/compiler/files/find_sources.h"
#include "worldc/compiler/files/local_files.h"
#include "worldc/compiler/files/webverse_files.h"
#include "worldc/compiler/scripts/scripts.h"
#include "worldc/compiler/veml/world.h"
#include "worldc/compiler/xml3d/resolver.h"
#include "worldc/format/model/drawing.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/syntax/places.h"
#include "worldc/validator/xml3d/matrices.h"

namespace worldc {
namespace {

bool namesXml3dAsset(std::string_view url) {
  return url.find('#') != std::string_view::npos && hasCommonSuffix(pathOfUrl(url));
}

/// The asset in VEML's left-handed space; none if it cannot be had or is empty.
AssetUse bakeAsset(const ResourceUse& use, xml3d::Resolver& resolver) {
  const xml3d::Target target = resolver.documents.follow(use);
  const auto* node = std::get_if<const xml3d::Node*>(&target);
  if (!node || (*node)->tag != xml3d::Tag::Asset) {
    if (!std::holds_alternative<xml3d::Unavailable>(target)) {
      resolver.session.report(
          {Code::WrongTarget, use.place, fmt::format("{} is not an <asset>", quote(use.url))});
    }
    return {};
  }
  resolver.meshCount = 0;
  const AssetUse drawn = resolver.drawAsset(**node);
  // VEML mirrors right-handed content in X, as it does glTF.
  return resolver.meshCount == 0
             ? AssetUse()
             : AssetUse{resolver.library.wrap(drawn, xml3d::scaleMatrix({-1, 1, 1}))};
}

/// Bakes the assets that are some entity's `mesh-name`, and removes them from `resources`.
void bakeAssets(Lowered& lowered, std::vector<ResourceUse>& resources, const Workspace& workspace) {
  std::map<std::string_view, std::vector<MeshFiles*>> users;
  for (Entity& entity : lowered.world.entities) {
    if (MeshFiles* files = meshFilesOf(entity.kind); files && namesXml3dAsset(files->main.text)) {
      users[files->main.text].push_back(files);
    }
  }
  if (users.empty()) {
    return;
  }
  xml3d::Resolver resolver(workspace);
  std::uint64_t meshCount = 0;
  for (const ResourceUse& use : resources) {
    if (const auto found = users.find(use.url); found != users.end()) {
      const AssetUse baked = bakeAsset(use, resolver);
      const std::uint64_t added = baked.asset ? resolver.meshCount * found->second.size() : 0;
      resolver.meshCount = meshCount;
      resolver.countMeshes(added, use.place);
      meshCount += added;
      std::ranges::for_each(found->second, [&](MeshFiles* files) { files->baked = baked; });
    }
  }
  resolver.library.moveInto(lowered);
  std::set<std::string_view> libraries;
  AssetMeasurer measurer(lowered.world.library);
  for (const auto& [url, meshes] : users) {
    libraries.insert(pathOfUrl(url));
    const auto box = measurer.boundsOf(meshes.front()->baked);
    if (box && std::isfinite(length(box->max - box->min))) {
      std::ranges::for_each(meshes, [&](MeshFiles* files) { files->extent = box->max - box->min; });
    }
  }
  std::erase_if(resources,
                [&](const ResourceUse& use) { return libraries.contains(pathOfUrl(use.url)); });
}

void addLines(const Source& source, std::span<const syntax::Element* const> entityElements,
              SourceLines& lines) {
  const LineIndex index(source);
  const auto lineOf = [&](const syntax::Element* element) {
    return element ? index.regionOf(syntax::placeOf(source, *element)).line : 0;
  };
  lines.file = source.name;
  lines.metadata = lineOf(source.tree.root().child("metadata"));
  lines.environment = lineOf(source.tree.root().child("environment"));
  std::ranges::transform(entityElements, std::back_inserter(lines.entities), lineOf);
}

}  // namespace

std::optional<Lowered> lowerVeml(Source& source, const Workspace& workspace) {
  std::optional<veml::AuthoredWorld> authored = veml::readWorld(source, workspace.context);
  if (!authored) {
    return std::nullopt;
  }
  Lowered lowered = std::move(authored->lowered);
  lowered.furtherUrls = checkScripts(source, lowered.world, authored->entityElements, workspace);
  try {
    bakeAssets(lowered, authored->resources, workspace);
  } catch (xml3d::PastLimit& refusal) {
    workspace.context.findings.report(std::move(refusal.finding));
    return std::nullopt;
  }
  if (workspace.request.sideOutput == SideOutput::Lines) {
    addLines(source, authored->entityElements, lowered.lines);
  }
  workspace.locator.check(authored->resources, workspace.context.findings);
  if (workspace.context.findings.targetOf(source) == Player::Webverse) {
    measureModels(lowered.world, workspace.locator);
    webverse::checkWithFiles(source, lowered.world, authored->entityElements,
                             WebverseFiles(workspace.locator), workspace.context.findings);
  }
  return lowered;
}

}  // namespace worldc
