#include <algorithm>

#include <fmt/core.h>

#include "worldc/validator/webverse/rules.h"

namespace worldc::webverse {
namespace {

constexpr std::uint32_t kMostSamplesASide = 4097;
constexpr auto kUnreadImageSuffixes =
    words(".avif", ".basis", ".bmp", ".dds", ".exr", ".gif", ".hdr", ".ktx", ".ktx2", ".psd",
          ".svg", ".tga", ".tif", ".tiff", ".webp");

constexpr Quirk kHeightmapTextures{Code::WebverseIgnores,
                                   "WebVerse never fetches the textures of a heightmap terrain",
                                   R"(it does with type="hybrid")"};
constexpr Quirk kHeightsUnapplied{
    Code::WebverseIgnores, "WebVerse does not apply these heights",
    "it needs a length, width and height of at least 1, and at most 4097 samples per side"};
constexpr Quirk kHeightmapTooHigh{Code::WebverseDiffers,
                                  "WebVerse makes a heightmap terrain about 1.5 times too high",
                                  R"(with type="hybrid" it does not)"};
constexpr Quirk kResampled{
    Code::WebverseDiffers,
    "WebVerse resamples the heights so that the last ones fall short of the far edges",
    "its masks are not resampled, but copied into a corner of the terrain's weight map"};
constexpr Quirk kLocale{Code::WebverseDiffers,
                        "WebVerse parses a terrain's decimals in the visitor's locale",
                        "in a German locale, 0.5 is read as 5"};

void checkTerrainType(const syntax::Element& element, const Terrain& terrain,
                      const Reporter& reporter) {
  const auto type = syntax::attributeValue(element, "type");
  if (!type || !reporter.wasRead(*type)) {
    return;
  }
  const std::string word(wordFor(terrain.type));
  if (terrain.type == TerrainType::Voxel) {
    reporter.report(Code::WebverseTerrain, *type, "WebVerse fails on a terrain of type 'voxel'",
                    "expected heightmap or hybrid");
  } else if (type->text() != word) {
    reporter.report(
        reporter.values()
            .findingAt(
                Code::WebverseTerrain, *type,
                fmt::format("WebVerse cannot create a terrain of type {}", quote(type->text())),
                fmt::format("write exactly '{}'", word))
            .fixedBy({{syntax::placeOf(reporter.values().source(), *type, type->text()), word}}));
  }
}

bool isResampled(const Terrain& terrain) {
  const std::uint32_t side = resampledSideOf(terrain);
  return terrain.heights.rows != side || terrain.heights.columns != side;
}

void checkHeights(const syntax::Value& heights, const Terrain& terrain, Reporter& reporter) {
  if (std::min({terrain.length, terrain.width, terrain.height}) < 1 ||
      std::max(terrain.heights.rows, terrain.heights.columns) > kMostSamplesASide) {
    reporter.note(kHeightsUnapplied, heights);
    return;
  }
  const bool level = heights.text().find_first_of("123456789") == std::string_view::npos;
  if (!level && isResampled(terrain)) {
    reporter.note(kResampled, heights);
  }
  if (!level && terrain.type == TerrainType::Heightmap) {
    reporter.note(kHeightmapTooHigh, heights);
  }
  if (terrain.type == TerrainType::Hybrid && terrain.heights.rows > kTerrainRowsBeforeTimeout) {
    reporter.report(Finding{Code::WebverseTerrainData,
                            syntax::placeOfName(reporter.values().source(), heights),
                            fmt::format("WebVerse loads one row of heights per frame, so {} rows "
                                        "can outlast its timeout of 60 seconds",
                                        terrain.heights.rows),
                            "use fewer rows, or several terrains"});
  }
}

void checkMasks(const syntax::Element& masks, const Terrain& terrain, const Reporter& reporter) {
  if (terrain.layers.empty() || terrain.layers.front().weights.values.empty()) {
    return;
  }
  const Grid& mask = terrain.layers.front().weights;
  const auto report = [&](std::string_view outcome) {
    reporter.report(Code::WebverseTerrainData, masks,
                    fmt::format("the masks are {} by {}, {}", mask.rows, mask.columns, outcome),
                    "WebVerse does not resample masks; make them 512 by 512");
  };
  // The first layer covers whatever the masks do not reach, and a heightmap shows no layer.
  const bool painted = terrain.type == TerrainType::Hybrid && terrain.layers.size() > 1;
  if (mask.rows != mask.columns) {
    report("and WebVerse is likely to fail on masks that are not square");
  } else if (mask.rows > kTerrainWeightsASide) {
    report("more than fits the ground in WebVerse");
  } else if (mask.rows < kTerrainWeightsASide && painted) {
    report("so in WebVerse they cover only a corner of the ground");
  }
}

void checkTextures(const syntax::Element& layer, const Terrain& terrain, Reporter& reporter) {
  if (terrain.type == TerrainType::Heightmap) {
    reporter.noteIfPresent(kHeightmapTextures, syntax::childValue(layer, "diffuse-texture"));
    return;
  }
  for (const std::string_view name : words("diffuse-texture", "normal-texture", "mask-texture")) {
    const auto texture = syntax::childValue(layer, name);
    if (texture &&
        std::ranges::count(kUnreadImageSuffixes, suffixOfUrl(trim(texture->text()))) != 0) {
      reporter.report(
          Code::WebverseTerrainData, *texture,
          fmt::format("WebVerse is unlikely to read the texture {}", quote(trim(texture->text()))),
          "save it as PNG or JPEG");
    }
  }
}

/// True also where it cannot be known, as for a remote script.
bool mayActivateEntities(const World& world, const NamedFiles& files) {
  const auto activates = [](std::string_view code) {
    return code.find("SetInteractionState") != std::string_view::npos;
  };
  const auto inScript = [&](const Script& script) {
    const auto code =
        script.url.text.empty() ? std::optional(script.code) : files.textAt(script.url.text);
    return !code || activates(*code);
  };
  const auto inHandler = [&](const Entity& entity) {
    const auto* button = std::get_if<Button>(&entity.kind);
    const auto* panel = std::get_if<Html>(&entity.kind);
    return (button && activates(button->onClickEvent)) || (panel && activates(panel->onMessage));
  };
  return std::ranges::any_of(world.metadata.scripts, inScript) ||
         std::ranges::any_of(world.metadata.inputEvents, activates, &InputEvent::event) ||
         std::ranges::any_of(world.entities, inHandler);
}

}  // namespace

std::uint32_t resampledSideOf(const Terrain& terrain) {
  std::uint32_t side = 33;
  while (side < kMostSamplesASide && side < std::max(terrain.length, terrain.width)) {
    side = 2 * side - 1;
  }
  return side;
}

void checkTerrain(const Subject& subject, const syntax::Element& element, const Terrain& terrain,
                  Reporter& reporter) {
  if (subject.version <= veml::Version::V11) {
    reporter.report(
        Code::WebverseTerrain, element,
        fmt::format("WebVerse fails on every terrain in VEML {}", wordFor(subject.version)),
        "run 'worldc fix --upgrade'");
    return;
  }
  checkTerrainType(element, terrain, reporter);
  const auto heights = syntax::attributeValue(element, "heights");
  if (!heights) {
    reporter.report(Code::WebverseTerrain, element, "WebVerse fails on a terrain without 'heights'",
                    R"(for flat ground, write heights="0,0;0,0")");
  }
  if (!heights || terrain.heights.values.empty()) {
    return;
  }
  checkHeights(*heights, terrain, reporter);
  const auto masks = syntax::childValue(element, "layer-masks");
  if (masks) {
    checkMasks(masks->element(), terrain, reporter);
  }
  for (const auto& grid : {heights, masks}) {
    if (grid && grid->text().find('.') != std::string_view::npos) {
      reporter.note(kLocale, *grid);
    }
  }
  for (const syntax::Element& layer : element.children()) {
    if (layer.is("layer")) {
      checkTextures(layer, terrain, reporter);
    }
  }
}

void checkTerrainIsShown(const LoadedWorld& loaded, Findings& findings) {
  const std::vector<Entity>& entities = loaded.world.entities;
  const auto isTerrain = [](const Entity& entity) {
    return std::holds_alternative<Terrain>(entity.kind);
  };
  if (std::ranges::none_of(entities, isTerrain) ||
      mayActivateEntities(loaded.world, loaded.files)) {
    return;
  }
  for (std::size_t i = 0; i < entities.size(); ++i) {
    if (isTerrain(entities[i])) {
      findings.report(
          {Code::WebverseHiddenTerrain, syntax::placeOf(loaded.source, loaded.elementOf(i)),
           fmt::format("the terrain {} stays hidden in WebVerse, as no script activates it",
                       quote(entities[i].name)),
           "in a script, call SetInteractionState(InteractionState.Physical) on the entity"});
    }
  }
}

}  // namespace worldc::webverse
