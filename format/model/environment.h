#pragma once

// What surrounds the entities. Defaults are those of VEML.

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "worldc/format/model/values.h"

namespace worldc {

struct PlainBackground {
  Color color = Color::Black;
  static constexpr std::string_view kName = "color";
  WORLDC_RECORD(PlainBackground, color)
};

struct Panorama {
  Url image;
  static constexpr std::string_view kName = "panorama";
  WORLDC_RECORD(Panorama, image)
};

struct ProceduralSky {
  std::string sunEntityTag;  ///< The first entity of this name is a light.
  bool dayNightCycleEnabled = true;
  bool groundEnabled = true;
  Color groundColor{0x07070700};
  float groundHeight = -0.02F;
  float groundFadeAmount = 0.02F;
  float horizonSkyBlend = 0.579F;
  Color dayHorizonColor{0x448bc5ff};
  Color daySkyColor{0x08124100};
  Color nightHorizonColor{0x07050d00};
  Color nightSkyColor{0x03010300};
  float horizonSaturationAmount = 0.894F;
  float horizonSaturationFalloff = 4.45F;
  bool sunEnabled = true;
  float sunDiameter = 2;
  Color sunHorizonColor{0x9b482100};
  Color sunZenithColor{0x9e813a00};
  bool sunSkyLightingEnabled = true;
  float skyLightingFalloffAmount = 10;
  float skyLightingFalloffIntensity = 1;
  float sunsetIntensity = 0.3F;
  float sunsetRadialFalloff = 0.1F;
  float sunsetHorizontalFalloff = 0.6F;
  float sunsetVerticalFalloff = 0.5F;
  bool moonEnabled = true;
  float moonDiameter = 2;
  Color moonColor{0xabb9bf00};
  float moonFalloffAmount = 60;
  bool starsEnabled = true;
  float starsBrightness = 0.85F;
  float starsDaytimeBrightness = 0.1F;
  float starsHorizonFalloff = 0;
  float starsSaturation = 0.3F;
  bool proceduralStarsEnabled = true;
  float proceduralStarsSharpness = 1;
  float proceduralStarsAmount = 1;
  bool starsTextureEnabled = true;
  Url starTextureUri;
  Color starTint{0xffffff00};
  float starScale = 0.5F;
  float starRotationSpeed = 0.25F;
  bool cloudsEnabled = true;
  Url cloudsTextureUri;
  float cloudsScaleX = 2;
  float cloudsScaleY = 1;
  float cloudsSpeedX = 0.2F;
  float cloudsSpeedY = 0.3F;
  float cloudiness = 0.279F;
  float cloudsOpacity = 1;
  float cloudsSharpness = 0.8F;
  float cloudsShadingIntensity = 0.8F;
  float cloudsZenithFalloff = 0.339F;
  std::int32_t cloudsIterations = 3;
  float cloudsGain = 0.5F;
  std::int32_t cloudsLacunarity = 2;
  Color cloudsDayColor{0xd7dde7ff};
  Color cloudsNightColor{0x7d616fff};
  static constexpr std::string_view kName = "proceduralSky";
  WORLDC_RECORD(ProceduralSky, sunEntityTag, dayNightCycleEnabled, groundEnabled, groundColor,
                groundHeight, groundFadeAmount, horizonSkyBlend, dayHorizonColor, daySkyColor,
                nightHorizonColor, nightSkyColor, horizonSaturationAmount, horizonSaturationFalloff,
                sunEnabled, sunDiameter, sunHorizonColor, sunZenithColor, sunSkyLightingEnabled,
                skyLightingFalloffAmount, skyLightingFalloffIntensity, sunsetIntensity,
                sunsetRadialFalloff, sunsetHorizontalFalloff, sunsetVerticalFalloff, moonEnabled,
                moonDiameter, moonColor, moonFalloffAmount, starsEnabled, starsBrightness,
                starsDaytimeBrightness, starsHorizonFalloff, starsSaturation,
                proceduralStarsEnabled, proceduralStarsSharpness, proceduralStarsAmount,
                starsTextureEnabled, starTextureUri, starTint, starScale, starRotationSpeed,
                cloudsEnabled, cloudsTextureUri, cloudsScaleX, cloudsScaleY, cloudsSpeedX,
                cloudsSpeedY, cloudiness, cloudsOpacity, cloudsSharpness, cloudsShadingIntensity,
                cloudsZenithFalloff, cloudsIterations, cloudsGain, cloudsLacunarity, cloudsDayColor,
                cloudsNightColor)
};

using Background = std::variant<PlainBackground, Panorama, ProceduralSky>;

struct Fog {
  bool enabled = false;
  Color color = Color::Gray;
  float density = 0.5F;
  WORLDC_RECORD(Fog, enabled, color, density)
};

struct Environment {
  std::optional<Background> background;
  std::optional<Fog> fog;
  WORLDC_RECORD(Environment, background, fog)
};

}  // namespace worldc
