#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <set>

#include <fmt/core.h>

#include "worldc/validator/syntax/places.h"
#include "worldc/validator/veml/color.h"
#include "worldc/validator/webverse/webverse.h"

namespace worldc::webverse {
namespace {

using veml::Version;

constexpr auto kUrlHolders = words("mesh-name", "mesh-resource", "image-file", "audio-file",
                                   "panorama", "script", "url", "diffuse-texture", "normal-texture",
                                   "mask-texture", "star-texture-uri", "clouds-texture-uri");
/// No well-formed URL holds one of these.
constexpr std::string_view kNotInUrls = " \"<>^`{|}";
constexpr std::uint32_t kMostSamplesASide = 4097;

/// What a correct file meets in WebVerse. Each is told once, with a count.
struct Quirk {
  Code code;
  std::string_view message;
  std::string_view help;
};

constexpr Quirk kOnLoadEvent{Code::WebverseIgnores, "WebVerse does not run 'on-load-event'",
                             "call it from a script, which runs once the entities are loaded"};
constexpr Quirk kPrimitiveColor{Code::WebverseIgnores, "WebVerse ignores a primitive's colour"};
constexpr Quirk kCanvasAlignment{Code::WebverseIgnores,
                                 "WebVerse ignores the alignment of a canvas transform"};
constexpr Quirk kEarlyMetadata{Code::WebverseIgnores,
                               "WebVerse ignores capabilities and control flags before VEML 3.0",
                               "'worldc fix --upgrade' rewrites the file as 3.0"};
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
constexpr Quirk kFontSizeCut{Code::WebverseDiffers,
                             "WebVerse truncates a font size to a whole number"};
constexpr Quirk kChannels{Code::WebverseDiffers,
                          "WebVerse does not divide the channels of color(...) by 255",
                          "write #rrggbb"};
constexpr Quirk kBackgroundImage{Code::WebverseDiffers,
                                 "WebVerse treats this background colour as an image URL",
                                 "write #rrggbb, or a colour's name"};
constexpr Quirk kCharacterMesh{
    Code::WebverseDiffers, "WebVerse does not resolve a character's mesh URL relative to this file",
    "write an absolute URL"};
constexpr Quirk kCodeAsUrl{Code::WebverseDiffers,
                           "WebVerse treats code that ends in '.js' as a URL",
                           "add a line break at the end"};

std::string escapedUrl(std::string_view url) {
  std::string escaped;
  for (const char c : url) {
    escaped += kNotInUrls.find(c) == std::string_view::npos
                   ? std::string(1, c)
                   : fmt::format("%{:02X}", static_cast<int>(c));
  }
  return escaped;
}

class ContentChecker {
 public:
  ContentChecker(const Subject& subject, const veml::ValueReader& values)
      : subject_(subject), values_(values) {}

  void check() && {
    const syntax::Element& root = subject_.source.tree.root();
    if (const syntax::Element* metadata = root.child("metadata")) {
      checkMetadata(*metadata);
    }
    const syntax::Element* environment = root.child("environment");
    if (const syntax::Element* background =
            environment ? environment->child("background") : nullptr) {
      checkBackground(*background);
    }
    for (std::size_t i = 0; i < subject_.entityElements.size(); ++i) {
      checkEntity(*subject_.entityElements[i], subject_.world.entities[i]);
    }
    std::ranges::for_each(root.subtree(),
                          [&](const syntax::Element& element) { checkValues(element); });
    for (const auto& [quirk, met] : quirks_) {
      values_.report(
          Finding{quirk->code, met.first, std::string(quirk->message), std::string(quirk->help)}
              .repeated(met.count));
    }
  }

 private:
  struct Encounters {
    Place first;
    std::size_t count = 0;
  };

  bool wasRead(const syntax::Value& value) const { return values_.claimed().contains(value); }

  void meet(const Quirk& quirk, const syntax::Value& value) {
    if (Encounters& met = quirks_[&quirk]; met.count++ == 0) {
      met.first = syntax::placeOfName(values_.source(), value);
    }
  }

  void meetIfPresent(const Quirk& quirk, const std::optional<syntax::Value>& value) {
    if (value && wasRead(*value) && !trim(value->text()).empty()) {
      meet(quirk, *value);
    }
  }

  void checkMetadata(const syntax::Element& metadata) {
    for (const syntax::Element& child : metadata.children()) {
      if (child.is("script") && child.text.ends_with(".js") && !isScriptUrl(child)) {
        meet(kCodeAsUrl, syntax::Value(child));
      }
      if (subject_.version == veml::kLatestVersion || values_.isUnexpected(child)) {
        continue;
      }
      if (child.is("capability") || (child.is("controlflags") && checkOldControlFlags(child))) {
        meet(kEarlyMetadata, syntax::Value(child));
      }
    }
  }

  bool isScriptUrl(const syntax::Element& script) const {
    return std::ranges::count(subject_.world.metadata.scripts, trim(script.text), &Script::code) ==
           0;
  }

  /// Whether WebVerse gets past them.
  bool checkOldControlFlags(const syntax::Element& flags) const {
    std::vector<std::string_view> missing;
    std::ranges::copy_if(words("left-vr-pointer", "right-vr-pointer", "turn-locomotion"),
                         std::back_inserter(missing),
                         [&](std::string_view name) { return !flags.child(name); });
    if (!missing.empty()) {
      values_.report(Code::WebverseControlFlags, flags,
                     fmt::format("WebVerse fails on VEML {} control flags that have no {}",
                                 wordFor(subject_.version), listWords(missing)),
                     "write both pointers and turn-locomotion, or run 'worldc fix --upgrade'");
    }
    return missing.empty();
  }

  void checkBackground(const syntax::Element& background) {
    for (const syntax::Element& child : background.children()) {
      const std::string text = lowerCase(trim(child.text));
      if (values_.claimed().contains(child) && veml::parseColor(text)) {
        exempt_.insert(&child);
        if (!text.starts_with('#') && std::ranges::count(veml::kColorNames, text) == 0) {
          meet(kBackgroundImage, syntax::Value(child));
        }
      }
    }
  }

  void checkEntity(const syntax::Element& element, const Entity& entity) {
    meetIfPresent(kOnLoadEvent, syntax::attributeValue(element, "on-load-event"));
    if (const syntax::Element* transform = element.child("transform")) {
      meetIfPresent(kCanvasAlignment, syntax::attributeValue(*transform, "align-horizontal"));
      meetIfPresent(kCanvasAlignment, syntax::attributeValue(*transform, "align-vertical"));
    }
    checkSynchronizer(element, entity);
    if (const auto* terrain = std::get_if<Terrain>(&entity.kind)) {
      checkTerrain(element, *terrain);
    } else if (const auto* text = std::get_if<Text>(&entity.kind)) {
      checkLabel(element, *text);
    } else if (std::holds_alternative<Primitive>(entity.kind)) {
      meetIfPresent(kPrimitiveColor, syntax::childValue(element, "color"));
      exempt_.insert(element.child("color"));
    } else if (const MeshFiles* files = meshFilesOf(entity.kind)) {
      checkModel(element, entity, files->main.text);
    }
  }

  void checkSynchronizer(const syntax::Element& element, const Entity& entity) const {
    const auto& services = subject_.world.metadata.synchronizationServices;
    const auto service =
        std::ranges::find(services, entity.synchronizer, &SynchronizationService::id);
    if (!entity.synchronizer.empty() && service != services.end() && !service->type) {
      values_.report(
          Code::WebverseSynchronizer, *syntax::childValue(element, "synchronizer"),
          fmt::format("{} is not a vss service, so WebVerse never finishes loading this entity",
                      quote(entity.synchronizer)),
          R"(give the service type="vss")");
    }
  }

  void checkModel(const syntax::Element& element, const Entity& entity, std::string_view url) {
    const auto* automobile = std::get_if<Automobile>(&entity.kind);
    if (automobile && automobile->wheels.empty() && subject_.version == Version::V24) {
      values_.report(Code::WebverseWheels, element,
                     fmt::format("WebVerse fails on {}, a VEML 2.4 automobile without <wheels>",
                                 quote(entity.name)),
                     "give it wheels, or run 'worldc fix --upgrade'");
    }
    if (url.empty()) {
      return;
    }
    const syntax::Value name = *syntax::childValue(element, "mesh-name");
    const std::string path = lowerCase(pathOfUrl(url));
    if (url.find('#') != std::string_view::npos &&
        (path.ends_with("ml") || path.ends_with(".htm"))) {
      values_.report(Code::WebverseUrl, name,
                     fmt::format("{} is an XML3D asset, and WebVerse loads only glTF", quote(url)),
                     "'worldc export' writes the asset as a .glb");
    } else if (std::holds_alternative<Character>(entity.kind)) {
      for (const syntax::Element& child : element.children()) {
        exempt_.insert(child.is("mesh-name") || child.is("mesh-resource") ? &child : nullptr);
      }
      if (schemeOf(url).empty()) {
        meet(kCharacterMesh, name);
      }
    }
  }

  void checkLabel(const syntax::Element& element, const Text& text) {
    const auto size = syntax::attributeValue(element, "font-size");
    if (!size || !wasRead(*size)) {
      return;
    }
    if (text.fontSize < 1 && !text.text.empty()) {
      values_.report(
          Code::WebverseFontSize, *size,
          fmt::format("WebVerse shows no text at a font size of {}", text.fontSize),
          "it truncates the size to a whole number; write 1 or more, and scale the canvas");
    } else if (text.fontSize != std::trunc(text.fontSize)) {
      meet(kFontSizeCut, *size);
    }
  }

  void checkTerrain(const syntax::Element& element, const Terrain& terrain) {
    if (subject_.version <= Version::V11) {
      values_.report(
          Code::WebverseTerrain, element,
          fmt::format("WebVerse fails on every terrain in VEML {}", wordFor(subject_.version)),
          "run 'worldc fix --upgrade'");
      return;
    }
    checkTerrainType(element, terrain);
    const auto heights = syntax::attributeValue(element, "heights");
    if (!heights) {
      values_.report(Code::WebverseTerrain, element,
                     "WebVerse fails on a terrain without 'heights'",
                     R"(for flat ground, write heights="0,0;0,0")");
    } else if (!terrain.heights.values.empty()) {
      noteGround(*heights, terrain);
    }
  }

  void checkTerrainType(const syntax::Element& element, const Terrain& terrain) const {
    const auto type = syntax::attributeValue(element, "type");
    if (!type || !wasRead(*type)) {
      return;
    }
    const std::string word(wordFor(terrain.type));
    if (terrain.type == TerrainType::Voxel) {
      values_.report(Code::WebverseTerrain, *type, "WebVerse fails on a terrain of type 'voxel'",
                     "expected heightmap or hybrid");
    } else if (type->text() != word) {
      values_.report(
          values_
              .findingAt(
                  Code::WebverseTerrain, *type,
                  fmt::format("WebVerse cannot create a terrain of type {}", quote(type->text())),
                  fmt::format("write exactly '{}'", word))
              .fixedBy({{syntax::placeOf(values_.source(), *type, type->text()), word}}));
    }
  }

  void noteGround(const syntax::Value& heights, const Terrain& terrain) {
    const syntax::Element& element = heights.element();
    const bool heightmap = terrain.type == TerrainType::Heightmap;
    const bool level = heights.text().find_first_of("123456789") == std::string_view::npos;
    if (std::min({terrain.length, terrain.width, terrain.height}) < 1 ||
        std::max(terrain.heights.rows, terrain.heights.columns) > kMostSamplesASide) {
      meet(kHeightsUnapplied, heights);
    } else if (!level) {
      meet(kResampled, heights);
      if (heightmap) {
        meet(kHeightmapTooHigh, heights);
      }
    }
    for (const auto& grid : {std::optional(heights), syntax::childValue(element, "layer-masks")}) {
      if (grid && grid->text().find('.') != std::string_view::npos) {
        meet(kLocale, *grid);
      }
    }
    for (const syntax::Element& layer : element.children()) {
      if (heightmap && layer.is("layer")) {
        meetIfPresent(kHeightmapTextures, syntax::childValue(layer, "diffuse-texture"));
      }
    }
  }

  void checkValues(const syntax::Element& element) {
    if (!values_.claimed().contains(element) || element.space() != syntax::Namespace::Own ||
        exempt_.contains(&element)) {
      return;
    }
    if (!element.is("script") || isScriptUrl(element)) {
      checkValue(syntax::Value(element));
    }
    for (const syntax::Attribute& attribute : element.attributes()) {
      checkValue(syntax::Value(element, attribute));
    }
  }

  void checkValue(const syntax::Value& value) {
    const std::string_view name = value.name();
    const std::string_view text = trim(value.text());
    if (!wasRead(value) || values_.isUnexpected(value)) {
      return;
    }
    if (std::ranges::count(kUrlHolders, name) != 0) {
      checkUrl(value, text);
    } else if ((name.ends_with("color") || name == "specular" || name == "star-tint") &&
               text.starts_with("color(")) {
      meet(kChannels, value);
    }
  }

  void checkUrl(const syntax::Value& value, std::string_view url) const {
    if (!isAbsoluteUrl(url) || (!url.starts_with("//") && escapedUrl(url) == url)) {
      return;
    }
    Finding finding = values_.findingAt(
        Code::WebverseUrl, value,
        fmt::format("WebVerse treats {} as a path relative to this file's folder", quote(url)),
        fmt::format("write {}", quote((url.starts_with("//") ? "https:" : "") + escapedUrl(url))));
    if (!url.starts_with("//") && finding.place.text().find('<') == std::string_view::npos) {
      finding.fix = {{finding.place, escapedUrl(finding.place.text())}};
    }
    values_.report(std::move(finding));
  }

  const Subject& subject_;
  const veml::ValueReader& values_;
  std::map<const Quirk*, Encounters> quirks_;
  /// Elements that WebVerse does not read as it does others of their name.
  std::set<const syntax::Element*> exempt_;
};

}  // namespace

void checkContent(const Subject& subject, const veml::ValueReader& values) {
  ContentChecker(subject, values).check();
}

}  // namespace worldc::webverse
