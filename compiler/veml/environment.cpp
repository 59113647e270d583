#include "worldc/compiler/veml/environment.h"

#include <fmt/core.h>

#include "worldc/validator/syntax/places.h"
#include "worldc/validator/syntax/rewriting.h"
#include "worldc/validator/veml/color.h"

namespace worldc::veml {
namespace {

bool looksLikeFile(std::string_view text) {
  return text.find_first_of("./") != std::string_view::npos && !text.ends_with(')');
}

/// WebVerse goes by the text, whichever of the two elements holds it.
Background readColorOrPanorama(const syntax::Value& value, ValueReader& values) {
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
                                 fmt::format("{} is {}, but is inside <{}>", quote(text),
                                             isColor ? "a colour" : "an image", value.name()),
                                 fmt::format("put it in <{}>", home))
                      .fixedBy(syntax::renameElement(values.source(), value.element(), home)));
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

std::optional<Background> readBackground(const syntax::Element& element, ValueReader& values) {
  for (const syntax::Element& child : element.children()) {
    if (child.is("color") || child.is("panorama")) {
      return readColorOrPanorama(syntax::Value(child), values);
    }
    if (child.is("lite-procedural-sky")) {
      values.claim(child);
      ProceduralSky sky;
      values.readAttributes(child, sky);
      return sky;
    }
  }
  return std::nullopt;
}

Fog readFog(const syntax::Element& element, Version version, ValueReader& values) {
  Fog fog;
  const bool oldName = !element.attribute("fog-enabled");
  if (values.readAttribute(element, oldName ? "enabled" : "fog-enabled", fog.enabled) && oldName &&
      version == Version::V23) {
    values.report({Code::FogSwitchName,
                   syntax::placeOf(values.source(), element, *element.attribute("enabled")),
                   "'enabled' is read as 'fog-enabled', but WebVerse ignores it",
                   "write 'fog-enabled', its name since VEML 2.4"});
  }
  values.readAttribute(element, "color", fog.color);
  values.readAttribute(element, "density", fog.density);
  return fog;
}

}  // namespace

Environment readEnvironment(const syntax::Element& element, Version version, ValueReader& values) {
  Environment environment;
  if (const syntax::Element* background = values.claimChild(element, "background")) {
    environment.background = readBackground(*background, values);
  }
  const syntax::Element* effects = values.claimChild(element, "effects");
  if (const syntax::Element* fog = effects ? values.claimChild(*effects, "lite-fog") : nullptr) {
    environment.fog = readFog(*fog, version, values);
  }
  return environment;
}

}  // namespace worldc::veml
