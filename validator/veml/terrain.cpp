#include "worldc/validator/veml/terrain.h"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "worldc/format/support/parallel.h"
#include "worldc/validator/syntax/places.h"
#include "worldc/validator/veml/grid_rules.h"

namespace worldc::veml {
namespace {

/// Less text than this is scanned sooner than a thread starts.
constexpr std::size_t kBytesWorthThreads = std::size_t{256} << 10;

constexpr std::size_t kMostSurplusMasks = 8;

std::string sizeOf(const Grid& grid) {
  return fmt::format("{} of {}", countOf(grid.rows, "row"), countOf(grid.columns, "cell"));
}

bool sameSize(const Grid& a, const Grid& b) { return a.rows == b.rows && a.columns == b.columns; }

/// A mask weighs either the samples of the heights or the squares between them.
bool fitsHeights(const Grid& mask, const Grid& heights) {
  return sameSize(mask, heights) || sameSize(mask, {heights.rows - 1, heights.columns - 1});
}

class TerrainReader {
 public:
  TerrainReader(const syntax::Element& element, ValueReader& values)
      : element_(element), values_(values) {}

  Terrain read() && {
    const float highest = readExtent();
    values_.readAttribute(element_, "type", terrain_.type);
    values_.forEachChild(element_, "layer",
                         [&](const syntax::Element& layer) { readLayer(layer); });

    std::vector<GridSource> sources = maskSources();
    if (sources.size() == 1 && sources.front().text == kPlaceholderMask &&
        terrain_.layers == std::vector<TerrainLayer>(1)) {
      sources.clear();
      terrain_.layers.clear();
    }
    checkMaskCount(sources.size());
    // Of a flood of surplus masks, the first few say enough.
    const std::size_t maskCount =
        std::min(sources.size(), terrain_.layers.size() + kMostSurplusMasks);
    sources.erase(sources.begin() + static_cast<std::ptrdiff_t>(maskCount), sources.end());
    if (const auto heights = syntax::attributeValue(element_, "heights")) {
      values_.claim(*heights);
      sources.push_back(
          {*heights, heights->text(), "the heights", highest, Code::TerrainHeightRange});
    }
    std::vector<std::optional<Grid>> grids = readGrids(sources);
    if (grids.size() > maskCount && grids.back()) {
      acceptHeights(sources.back(), *grids.back());
    }
    acceptMasks(std::span(sources).first(maskCount), grids);
    return std::move(terrain_);
  }

 private:
  /// Returns the highest height allowed, which is unbounded while 'height' itself is at fault.
  float readExtent() {
    const auto readSide = [&](std::string_view name, double& metres, bool mayBeZero) {
      if (!values_.readAttribute(element_, name, metres)) {
        return false;
      }
      const bool sound = metres > 0 || (mayBeZero && metres == 0);
      if (!sound) {
        values_.report(Code::TerrainExtent, *syntax::attributeValue(element_, name),
                       fmt::format("a terrain's '{}' must be {}, not {}", name,
                                   mayBeZero ? "0 or more" : "above 0", metres));
      }
      return sound;
    };
    readSide("length", terrain_.length, false);
    readSide("width", terrain_.width, false);
    constexpr double kLargest = std::numeric_limits<float>::max();
    const bool bounded = readSide("height", terrain_.height, true);
    return static_cast<float>(bounded ? std::min(terrain_.height, kLargest) : kLargest);
  }

  void readLayer(const syntax::Element& element) {
    TerrainLayer& layer = terrain_.layers.emplace_back();
    values_.readChild(element, "diffuse-texture", layer.diffuseTexture);
    values_.readChild(element, "normal-texture", layer.normalTexture);
    values_.readChild(element, "mask-texture", layer.maskTexture);
    values_.readChild(element, "specular", layer.specular);
    for (const auto& [name, fraction] :
         {std::pair{"metallic", &layer.metallic}, std::pair{"smoothness", &layer.smoothness}}) {
      values_.readChild(element, name, *fraction);
      values_.requireFraction(syntax::childValue(element, name), *fraction,
                              "WebVerse drops such a layer, and gives its mask to the next");
    }
  }

  std::vector<GridSource> maskSources() {
    const auto masks = syntax::childValue(element_, "layer-masks");
    if (!masks) {
      return {};
    }
    values_.claim(*masks);
    std::string_view text = trim(masks->text());
    if (text.ends_with('|')) {
      const Place bar = syntax::placeOf(values_.source(), *masks, text.substr(text.size() - 1));
      values_.report(Finding{Code::TerrainTrailingSeparator, bar, "the masks have a trailing '|'",
                             "remove it: WebVerse reads an empty mask after it, and fails"}
                         .breaking(Player::Webverse)
                         .fixedBy({{bar}}));
      text.remove_suffix(1);
    }
    std::vector<GridSource> sources;
    for (const std::string_view mask :
         text.empty() ? std::vector<std::string_view>() : split(text, '|')) {
      sources.push_back(
          {*masks, mask, fmt::format("mask {}", sources.size() + 1), 1, Code::TerrainWeightRange});
    }
    return sources;
  }

  std::vector<std::optional<Grid>> readGrids(std::span<const GridSource> sources) const {
    const ReadContext& context = values_.context();
    const bool large = std::ranges::any_of(
        sources, [](const GridSource& source) { return source.text.size() > kBytesWorthThreads; });
    std::vector<ScannedGrid> scanned(sources.size());
    // Sharing out both the grids and their rows keeps every thread busy to the end.
    const unsigned threads = large ? context.threads : 1;
    parallelFor(sources.size(), threads, [&](std::size_t i) {
      const std::size_t heightsFirst = sources.size() - 1 - i;
      const GridSource& source = sources[heightsFirst];
      scanned[heightsFirst] =
          scanGrid(source.text, source.highest, context.limits.terrainSide, threads);
    });
    std::vector<std::optional<Grid>> grids;
    for (std::size_t i = 0; i < sources.size(); ++i) {
      grids.push_back(checkGrid(sources[i], std::move(scanned[i]), values_));
    }
    return grids;
  }

  void acceptHeights(const GridSource& source, const Grid& heights) {
    if (heights.rows >= 2 && heights.columns >= 2) {
      terrain_.heights = heights;
      return;
    }
    values_.report(
        Code::TerrainTooSmall, source.value,
        fmt::format("the heights have {}, but each side needs at least 2", sizeOf(heights)),
        "',' separates cells and ';' separates rows; flat ground is 0,0;0,0");
  }

  void checkMaskCount(std::size_t maskCount) const {
    const bool misspelt =
        std::ranges::any_of(element_.subtree(), [&](const syntax::Element& inner) {
          return values_.isUnexpected(inner) &&
                 nearestWord(inner.name(), words("layer", "layer-masks")) && !inner.is("layer") &&
                 !inner.is("layer-masks");
        });
    if (maskCount != terrain_.layers.size() && !misspelt) {
      const syntax::Element* masks = element_.child("layer-masks");
      values_.report(
          Code::TerrainMaskCount, masks ? *masks : element_,
          fmt::format("the terrain has {} but {}", countOf(terrain_.layers.size(), "layer"),
                      countOf(maskCount, "mask")),
          "<layer-masks> needs one grid for each <layer>, separated by '|'");
    }
  }

  void acceptMasks(std::span<const GridSource> sources,
                   std::span<const std::optional<Grid>> masks) {
    const Grid& heights = terrain_.heights;
    std::optional<std::size_t> model;
    for (std::size_t i = 0; i < sources.size(); ++i) {
      if (!masks[i]) {
        continue;
      }
      const Grid& mask = *masks[i];
      const auto refuse = [&](Code code, const std::string& why, std::string help = {}) {
        values_.reportPart(code, sources[i].value, trim(sources[i].text), sources[i].name + why,
                           std::move(help));
      };
      if (mask.values.empty()) {
        refuse(Code::TerrainBadCell, " is empty");
      } else if (!heights.values.empty() && !fitsHeights(mask, heights)) {
        refuse(Code::TerrainMaskSize,
               fmt::format(" has {}, but the heights have {}", sizeOf(mask), sizeOf(heights)),
               "a mask must be the size of the height grid, or one smaller in both directions");
      } else if (model && !sameSize(mask, *masks[*model])) {
        refuse(Code::TerrainMaskSize,
               fmt::format(" has {}, but {} has {}", sizeOf(mask), sources[*model].name,
                           sizeOf(*masks[*model])),
               "all masks must be the same size");
      } else {
        model = model.value_or(i);
      }
      if (i < terrain_.layers.size()) {
        terrain_.layers[i].weights = mask;
      }
    }
  }

  const syntax::Element& element_;
  ValueReader& values_;
  Terrain terrain_;
};

}  // namespace

Terrain readTerrain(const syntax::Element& element, ValueReader& values) {
  return TerrainReader(element, values).read();
}

}  // namespace worldc::veml
