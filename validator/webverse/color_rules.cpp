#include <algorithm>

#include <fmt/core.h>

#include "worldc/format/support/numbers.h"
#include "worldc/validator/veml/color.h"
#include "worldc/validator/webverse/rules.h"

namespace worldc::webverse {
namespace {

constexpr Quirk kPrimitiveColor{Code::WebverseIgnores, "WebVerse ignores a primitive's colour"};
constexpr Quirk kChannels{Code::WebverseDiffers,
                          "WebVerse does not divide the channels of color(...) by 255",
                          "write #rrggbb"};
constexpr Quirk kBackgroundImage{Code::WebverseDiffers,
                                 "WebVerse treats this background colour as an image URL",
                                 "write #rrggbb, or a colour's name"};
constexpr Quirk kPaddedColor{
    Code::WebverseDiffers,
    "WebVerse shows a colour that has whitespace around it as translucent grey",
    "remove the whitespace"};

constexpr std::string_view kColorFunction = "color(";

bool isColorName(std::string_view text) {
  return std::ranges::count(veml::kColorNames, lowerCase(text)) != 0;
}

/// Whether WebVerse's parser throws. On most text that it cannot read, it gives grey instead.
bool stopsWebverse(std::string_view color) {
  std::string text = lowerCase(color);
  if (text.starts_with(kColorFunction)) {
    std::erase(text, ')');
    const auto parts = split(std::string_view(text).substr(kColorFunction.size()), ' ');
    return (parts.size() == 3 || parts.size() == 4) &&
           !std::ranges::all_of(parts, [](std::string_view part) {
             return parseNumber<std::int32_t>(part).has_value();
           });
  }
  std::erase(text, '#');
  return (text.size() == 6 || text.size() == 8) && !isColorName(color) &&
         text.find_first_not_of("0123456789abcdef") != std::string::npos;
}

/// The colour in a form that WebVerse reads, if only whitespace or commas are in the way.
std::optional<std::string> mendedColor(std::string_view written) {
  const std::string_view text = trim(written);
  if (!text.starts_with(kColorFunction)) {
    return veml::parseColor(text) ? std::optional(std::string(text)) : std::nullopt;
  }
  std::string plain(text);
  std::erase(plain, ',');
  const std::optional<Color> color = veml::parseColor(plain);
  // In CSS, an alpha of 1 is opaque.
  const bool unclearAlpha = split(plain, ' ').size() == 4 && plain.ends_with(" 1)");
  return color && !unclearAlpha ? std::optional(toString(*color)) : std::nullopt;
}

void checkColor(const std::optional<syntax::Value>& value, Reporter& reporter) {
  if (!value || reporter.values().isUnexpected(*value)) {
    return;
  }
  const std::string_view text = value->text();
  const std::size_t digits = trim(text).size() - (trim(text).starts_with('#') ? 1 : 0);
  if (!reporter.wasRead(*value) && (digits == 6 || digits == 8)) {
    return;  // `bad-color` is an error already.
  }
  if (stopsWebverse(text)) {
    Finding finding = reporter.values().findingAt(
        Code::WebverseColor, *value,
        fmt::format("WebVerse stops loading at the colour {}", quote(text)),
        "write #rrggbb or #rrggbbaa, with no whitespace around it");
    const Place place = syntax::placeOf(reporter.values().source(), *value, text);
    if (const auto mended = mendedColor(text); mended && place.text() == text) {
      finding.fix = {{place, *mended}};
    }
    reporter.report(std::move(finding));
  } else if (text.starts_with(kColorFunction)) {
    reporter.noteIfPresent(kChannels, value);
  } else if (text != trim(text)) {
    reporter.noteIfPresent(kPaddedColor, value);
  }
}

void checkSkyColors(const syntax::Element& element, const ProceduralSky& sky, Reporter& reporter) {
  for (const syntax::Attribute& attribute : element.attributes()) {
    const std::string_view name = attribute.name();
    if ((name.ends_with("color") || name == "star-tint") &&
        (sky.dayNightCycleEnabled || name.find("night") == std::string_view::npos)) {
      checkColor(syntax::Value(element, attribute), reporter);
    }
  }
}

void checkBackgroundColors(const syntax::Element& element, const Background& background,
                           Reporter& reporter) {
  if (const auto* sky = std::get_if<ProceduralSky>(&background)) {
    checkSkyColors(*element.child("lite-procedural-sky"), *sky, reporter);
    return;
  }
  for (const syntax::Element& child : element.children()) {
    const syntax::Value value(child);
    if (!reporter.wasRead(value) || !veml::parseColor(lowerCase(trim(child.text)))) {
      continue;
    }
    if (child.text.starts_with('#')) {
      checkColor(value, reporter);
    } else if (!isColorName(child.text)) {
      reporter.note(kBackgroundImage, value);
    }
  }
}

void checkEntityColors(const syntax::Element& element, const Kind& kind, Reporter& reporter) {
  if (std::holds_alternative<Primitive>(kind)) {
    reporter.noteIfPresent(kPrimitiveColor, syntax::childValue(element, "color"));
  } else if (std::holds_alternative<Text>(kind) || std::holds_alternative<Button>(kind)) {
    checkColor(syntax::attributeValue(element, "color"), reporter);
  } else if (std::holds_alternative<Water>(kind) || std::holds_alternative<Terrain>(kind)) {
    for (const syntax::Element& child : element.children()) {
      if (child.is("layer")) {
        checkColor(syntax::childValue(child, "specular"), reporter);
      } else if (child.name().ends_with("-color")) {
        checkColor(syntax::Value(child), reporter);
      }
    }
  }
}

}  // namespace

void checkColors(const Subject& subject, Reporter& reporter) {
  const syntax::Element* environment = subject.source.tree.root().child("environment");
  if (const auto& background = subject.world.environment.background) {
    checkBackgroundColors(*environment->child("background"), *background, reporter);
  }
  if (const auto& fog = subject.world.environment.fog; fog && fog->enabled) {
    const syntax::Element& element = *environment->child("effects")->child("lite-fog");
    if (element.attribute("fog-enabled")) {
      checkColor(syntax::attributeValue(element, "color"), reporter);
    }
  }
  for (std::size_t i = 0; i < subject.entityElements.size(); ++i) {
    checkEntityColors(*subject.entityElements[i], subject.world.entities[i].kind, reporter);
  }
}

}  // namespace worldc::webverse
