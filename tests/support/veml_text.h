#pragma once

// Builds small VEML documents, so that a test shows only what it is about.

#include <string>
#include <string_view>

#include <fmt/core.h>

namespace worldc::test {

inline constexpr std::string_view kTransform =
    R"(<transform xsi:type="scaletransform"><position/><rotation/><scale/></transform>)";
inline constexpr std::string_view kCanvasTransform =
    R"(<transform xsi:type="canvastransform"><position-percent/><size-percent/></transform>)";

struct VemlParts {
  std::string entities;
  std::string version = "3.0";
  std::string metadata = "<title>Test</title>";
  std::string background = "<color>blue</color>";
};

/// The metadata are on line 2, the background on line 3, and the entities start on line 4.
inline std::string vemlText(const VemlParts& parts) {
  return fmt::format(
      R"(<veml xmlns="http://www.fivesqd.com/schemas/veml/{}" xmlns:sim="urn:worldc:sim:1")"
      R"( xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">)"
      "\n<metadata>{}</metadata>\n<environment><background>{}</background>\n{}\n</environment></"
      "veml>\n",
      parts.version, parts.metadata, parts.background, parts.entities);
}

/// `content` follows the transform.
inline std::string entityText(std::string_view type, std::string_view content = "",
                              std::string_view attributes = R"(tag="e")",
                              std::string_view transform = kTransform) {
  return fmt::format(R"(<entity xsi:type="{}" {}>{}{}</entity>)", type, attributes, transform,
                     content);
}

}  // namespace worldc::test
