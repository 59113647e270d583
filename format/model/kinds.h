#pragma once

// What an entity is, beyond its name and place. Defaults are those of VEML.

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "worldc/format/model/geometry.h"
#include "worldc/format/model/library.h"
#include "worldc/format/model/terrain.h"
#include "worldc/format/model/values.h"

namespace worldc {

struct Container {
  static constexpr std::string_view kName = "container";
  WORLDC_RECORD(Container, )
};

struct Light {
  static constexpr std::string_view kName = "light";
  WORLDC_RECORD(Light, )
};

struct Voxel {
  static constexpr std::string_view kName = "voxel";
  WORLDC_RECORD(Voxel, )
};

/// A model in files of its own, usually glTF.
struct MeshFiles {
  Url main;
  std::vector<Url> resources;
  AssetUse baked;               ///< If `main` names an XML3D asset: that asset, mirrored in X.
  std::optional<Vec3> extent;   ///< In metres, where it is known.
  std::uint64_t triangles = 0;  ///< Those of a glTF model, where it could be read.
  WORLDC_RECORD(MeshFiles, main, resources, baked, extent, triangles)
};

struct Mesh {
  MeshFiles mesh;
  static constexpr std::string_view kName = "mesh";
  WORLDC_RECORD(Mesh, mesh)
};

enum class Shape : std::uint8_t {
  Cube,
  Sphere,
  Capsule,
  Cylinder,
  Plane,
  Torus,
  Cone,
  RectangularPyramid,
  Tetrahedron,
  Prism,
  Arch
};
constexpr auto wordsOf(Shape /*tag*/) {
  return words("cubemesh", "spheremesh", "capsulemesh", "cylindermesh", "planemesh", "torusmesh",
               "conemesh", "rectangularpyramidmesh", "tetrahedronmesh", "prismmesh", "archmesh");
}

struct Primitive {
  Shape shape = Shape::Cube;
  std::optional<Color> color;
  static constexpr std::string_view kName = "primitive";
  WORLDC_RECORD(Primitive, shape, color)
};

struct Character {
  MeshFiles mesh;
  Vec3 meshOffset;
  Quat meshRotation;
  Vec3 labelOffset;
  static constexpr std::string_view kName = "character";
  WORLDC_RECORD(Character, mesh, meshOffset, meshRotation, labelOffset)
};

struct Wheel {
  std::string submesh;
  float radius = 0;
  WORLDC_RECORD(Wheel, submesh, radius)
};

struct Automobile {
  MeshFiles mesh;
  std::vector<Wheel> wheels;
  float mass = 0;
  std::string type;
  static constexpr std::string_view kName = "automobile";
  WORLDC_RECORD(Automobile, mesh, wheels, mass, type)
};

struct Airplane {
  MeshFiles mesh;
  float mass = 0;
  static constexpr std::string_view kName = "airplane";
  WORLDC_RECORD(Airplane, mesh, mass)
};

struct Audio {
  Url audioFile;
  bool autoPlay = true;
  bool loop = true;
  std::int32_t priority = 0;
  float volume = 1;
  float pitch = 0;
  float stereoPan = 0;
  static constexpr std::string_view kName = "audio";
  WORLDC_RECORD(Audio, audioFile, autoPlay, loop, priority, volume, pitch, stereoPan)
};

struct Water {
  std::optional<Color> shallowColor;
  std::optional<Color> deepColor;
  std::optional<Color> specularColor;
  std::optional<Color> scatteringColor;
  float deepStart = 0;
  float deepEnd = 0;
  float distortion = 0;
  float smoothness = 0;
  float numWaves = 0;
  float waveAmplitude = 0;
  float waveSteepness = 0;
  float waveSpeed = 0;
  float waveLength = 0;
  float waveScale = 0;
  float waveIntensity = 0;
  static constexpr std::string_view kName = "water";
  WORLDC_RECORD(Water, shallowColor, deepColor, specularColor, scatteringColor, deepStart, deepEnd,
                distortion, smoothness, numWaves, waveAmplitude, waveSteepness, waveSpeed,
                waveLength, waveScale, waveIntensity)
};

struct WaterBlocker {
  static constexpr std::string_view kName = "waterblocker";
  WORLDC_RECORD(WaterBlocker, )
};

/// A flat surface that holds the interface elements below.
struct Canvas {
  static constexpr std::string_view kName = "canvas";
  WORLDC_RECORD(Canvas, )
};

enum class HorizontalAlignment : std::uint8_t { Left, Center, Right };
constexpr auto wordsOf(HorizontalAlignment /*tag*/) { return words("left", "center", "right"); }

enum class VerticalAlignment : std::uint8_t { Top, Center, Bottom };
constexpr auto wordsOf(VerticalAlignment /*tag*/) { return words("top", "center", "bottom"); }

enum class TextWrap : std::uint8_t { Wrap, NoWrap };
constexpr auto wordsOf(TextWrap /*tag*/) { return words("wrap", "no-wrap"); }

struct Text {
  std::string text;
  float fontSize = 0;
  std::string font;
  std::optional<Color> color;
  bool bold = false;
  bool italic = false;
  bool underline = false;
  bool strikethrough = false;
  std::optional<HorizontalAlignment> textAlignHorizontal;
  std::optional<VerticalAlignment> textAlignVertical;
  std::optional<TextWrap> textWrap;
  static constexpr std::string_view kName = "text";
  WORLDC_RECORD(Text, text, fontSize, font, color, bold, italic, underline, strikethrough,
                textAlignHorizontal, textAlignVertical, textWrap)
};

struct Button {
  std::string onClickEvent;
  std::optional<Color> color;
  static constexpr std::string_view kName = "button";
  WORLDC_RECORD(Button, onClickEvent, color)
};

struct Input {
  static constexpr std::string_view kName = "input";
  WORLDC_RECORD(Input, )
};

struct Image {
  Url imageFile;
  static constexpr std::string_view kName = "image";
  WORLDC_RECORD(Image, imageFile)
};

struct Html {
  Url url;
  std::string onMessage;
  static constexpr std::string_view kName = "html";
  WORLDC_RECORD(Html, url, onMessage)
};

// The kinds of XML3D.

struct Group {
  static constexpr std::string_view kName = "group";
  WORLDC_RECORD(Group, )
};

struct InlineMesh {
  AssetUse draws;  ///< An asset of one part.
  static constexpr std::string_view kName = "inlineMesh";
  WORLDC_RECORD(InlineMesh, draws)
};

struct Model {
  AssetUse draws;
  static constexpr std::string_view kName = "model";
  WORLDC_RECORD(Model, draws)
};

enum class LightModel : std::uint8_t { Directional, Point, Spot };
constexpr auto wordsOf(LightModel /*tag*/) { return words("directional", "point", "spot"); }

struct SceneLight {
  LightModel model = LightModel::Directional;
  bool global = false;
  float intensityScale = 1;  ///< Multiplies the field `intensity`.
  Fields fields;
  static constexpr std::string_view kName = "sceneLight";
  WORLDC_RECORD(SceneLight, model, global, intensityScale, fields)
};

enum class ViewModel : std::uint8_t { Perspective, Projective };
constexpr auto wordsOf(ViewModel /*tag*/) { return words("perspective", "projective"); }

struct View {
  ViewModel model = ViewModel::Perspective;
  bool active = false;
  Fields fields;
  static constexpr std::string_view kName = "view";
  WORLDC_RECORD(View, model, active, fields)
};

using Kind = std::variant<Container, Light, Voxel, Mesh, Primitive, Character, Automobile, Airplane,
                          Audio, Water, WaterBlocker, Terrain, Canvas, Text, Button, Input, Image,
                          Html, Group, InlineMesh, Model, SceneLight, View>;

/// The name that users know: VEML 3.0's `xsi:type`, or XML3D's element.
std::string_view kindName(const Kind& kind);

/// Whether the kind lives on a canvas rather than in space.
bool isInterfaceElement(const Kind& kind);

/// Null if the kind has no model in files of its own.
const MeshFiles* meshFilesOf(const Kind& kind);
MeshFiles* meshFilesOf(Kind& kind);

}  // namespace worldc
