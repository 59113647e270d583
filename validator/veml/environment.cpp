#include "worldc/validator/veml/environment.h"

#include <fmt/core.h>

#include "worldc/validator/veml/color.h"
#include "worldc/validator/xml/places.h"
#include "worldc/validator/xml/rewriting.h"

namespace worldc::veml {
namespace {

bool looksLikeFile(std::string_view text) {
  return text.find_first_of("./") != std::string_view::npos && !text.ends_with(')');
}

/// WebVerse goes by the text, whichever of the two elements holds it.
Background readColorOrPanorama(const xml::Value& value, ValueReader& values) {
  const std::string_view text = trim(value.text());
  const bool inColor = value.name() == "color";
  const bool isColor =
      parseColor(text) || text.starts_with('#') || (inColor && !looksLikeFile(text));
  if (text.empty()) {
    values.requireText(value);
    return PlainBackground{};
  }
  if (isColor != inColor) {
    const std::string_view home = isColor ? "color" : "panorama";
    values.report(values
                      .findingAt(Code::BackgroundMismatch, value,
                                 fmt::format("{} is {}, but stands in <{}>", quote(text),
                                             isColor ? "a colour" : "an image", value.name()),
                                 fmt::format("put it in <{}>", home))
                      .fixedBy(xml::renameElement(values.source(), value.element(), home)));
  }
  if (isColor) {
    PlainBackground plain;
    values.read(value, plain.color, text.starts_with('#') ? Player::Webverse : Player::None);
    return plain;
  }
  Panorama panorama;
  values.read(value, panorama.image);
  return panorama;
}

std::optional<Background> readBackground(const xml::Element& element, ValueReader& values) {
  for (const xml::Element& child : element.children()) {
    if (child.is("color") || child.is("panorama")) {
      return readColorOrPanorama(xml::Value(child), values);
    }
    if (child.is("lite-procedural-sky")) {
      child.claimed = true;
      ProceduralSky sky;
      values.readAttributes(child, sky);
      return sky;
    }
  }
  return std::nullopt;
}

Fog readFog(const xml::Element& element, Version version, ValueReader& values) {
  Fog fog;
  const bool oldName = !element.attribute("fog-enabled");
  if (values.readAttribute(element, oldName ? "enabled" : "fog-enabled", fog.enabled) && oldName &&
      version == Version::V23) {
    values.context().findings.report(
        {Code::FogSwitchName, xml::placeOf(values.source(), element, *element.attribute("enabled")),
         "'enabled' is read as 'fog-enabled', but WebVerse ignores it",
         "write 'fog-enabled', which the schema has from VEML 2.4 on"});
  }
  values.readAttribute(element, "color", fog.color);
  values.readAttribute(element, "density", fog.density);
  return fog;
}

}  // namespace

Environment readEnvironment(const xml::Element& element, Version version, ValueReader& values) {
  Environment environment;
  if (const xml::Element* background = claimChild(element, "background")) {
    environment.background = readBackground(*background, values);
  }
  const xml::Element* effects = claimChild(element, "effects");
  if (const xml::Element* fog = effects ? claimChild(*effects, "lite-fog") : nullptr) {
    environment.fog = readFog(*fog, version, values);
  }
  return environment;
}

}  // namespace worldc::veml
