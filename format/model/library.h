#pragma once

// Geometry and materials that lie in the world itself, as XML3D has them. Each distinct item is
// held once, so a world grows with what differs between models and not with their number.

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "worldc/format/model/array.h"
#include "worldc/format/model/geometry.h"
#include "worldc/format/model/values.h"

namespace worldc {

/// An item of `World::library`, or none.
template <class Item>
struct Ref {
  std::uint32_t number = 0;  ///< From 1.

  explicit operator bool() const { return number != 0; }
  std::size_t offset() const { return number - 1; }
  auto operator<=>(const Ref&) const = default;
};

enum class FieldType : std::uint8_t {
  Float,
  Float2,
  Float3,
  Float4,
  Float3x3,
  Float4x4,
  Int,
  Int4,
  Bool,
  Byte,
  UnsignedByte,
  String,
  Texture
};
constexpr auto wordsOf(FieldType /*tag*/) {
  return words("float", "float2", "float3", "float4", "float3x3", "float4x4", "int", "int4", "bool",
               "byte", "ubyte", "string", "texture");
}

/// The numbers in one tuple.
constexpr std::size_t widthOf(FieldType type) {
  constexpr std::array<std::size_t, 8> kWidths{1, 2, 3, 4, 9, 16, 1, 4};
  return type <= FieldType::Int4 ? kWidths[static_cast<std::size_t>(type)] : 1;
}

constexpr Scalar scalarOf(FieldType type) {
  if (type <= FieldType::Float4x4) {
    return Scalar::Float32;
  }
  return type <= FieldType::Int4 ? Scalar::Int32 : Scalar::Byte;
}

enum class TextureWrap : std::uint8_t { Clamp, Repeat, Border };
constexpr auto wordsOf(TextureWrap /*tag*/) { return words("clamp", "repeat", "border"); }

enum class TextureFilter : std::uint8_t {
  Nearest,
  Linear,
  NearestMipmapNearest,
  LinearMipmapNearest,
  NearestMipmapLinear,
  LinearMipmapLinear
};
constexpr auto wordsOf(TextureFilter /*tag*/) {
  return words("nearest", "linear", "nearest-mipmap-nearest", "linear-mipmap-nearest",
               "nearest-mipmap-linear", "linear-mipmap-linear");
}

struct Playback {
  bool autoplay = false;
  bool loop = false;
  bool muted = false;
  WORLDC_RECORD(Playback, autoplay, loop, muted)
};

struct Texture {
  Url source;
  std::optional<Playback> video;  ///< Absent for a still image.
  TextureWrap wrapS = TextureWrap::Clamp;
  TextureWrap wrapT = TextureWrap::Clamp;
  TextureFilter minFilter = TextureFilter::LinearMipmapLinear;
  TextureFilter magFilter = TextureFilter::Linear;
  float anisotropy = 1;  ///< 0 is as much as the player has.
  WORLDC_RECORD(Texture, source, video, wrapS, wrapT, minFilter, magFilter, anisotropy)
};

/// A field's content at one key. Its type says which of the three is used.
struct Frame {
  float key = 0;
  Array values;
  std::vector<std::string> strings;
  std::optional<Texture> texture;
  WORLDC_RECORD(Frame, key, values, strings, texture)
};

struct Field {
  std::string name;
  FieldType type = FieldType::Float;
  std::vector<Frame> frames;  ///< At least one, by rising key. A plain reader takes the first.
  WORLDC_RECORD(Field, name, type, frames)
};

/// Named data, after every override, operator and filter.
struct Fields {
  std::vector<Ref<Field>> items;  ///< In order of name.
  /// What worldc could not evaluate, such as a page's own operator. Fields may then be missing.
  std::vector<std::string> unresolved;
  WORLDC_RECORD(Fields, items, unresolved)
};

struct Material {
  std::string name;
  std::string
      model;  ///< `phong`, `diffuse`, `flat`, `matte`, `point`, or a page's own, as authored.
  Fields fields;
  WORLDC_RECORD(Material, name, model, fields)
};

enum class PrimitiveType : std::uint8_t { Triangles, TriangleStrips, Lines, LineStrips, Points };
constexpr auto wordsOf(PrimitiveType /*tag*/) {
  return words("triangles", "tristrips", "lines", "linestrips", "points");
}

/// One mesh. Its indices are in range unless a finding was lowered, so check them before use.
struct Part {
  std::string name;
  PrimitiveType type = PrimitiveType::Triangles;
  Fields fields;
  Ref<Material> material;  ///< If none, the nearest one around it applies.
  std::optional<Matrix> matrix;
  bool hidden = false;
  WORLDC_RECORD(Part, name, type, fields, material, matrix, hidden)
};

struct Asset;

struct AssetUse {
  Ref<Asset> asset;
  Ref<Material> material;  ///< For the parts that have none nearer.
  WORLDC_RECORD(AssetUse, asset, material)
};

/// Where a matrix mirrors, the winding of the triangles below it reverses, as in glTF.
struct Asset {
  std::string name;
  std::optional<Matrix> matrix;
  std::vector<Ref<Part>> parts;
  std::vector<AssetUse> children;  ///< Each comes earlier in the library, and holds some part.
  std::string unresolved;  ///< A base that could not be read, such as one in a plug-in's format.
  WORLDC_RECORD(Asset, name, matrix, parts, children, unresolved)
};

struct Library {
  std::vector<Field> fields;
  std::vector<Material> materials;
  std::vector<Part> parts;
  std::vector<Asset> assets;
  WORLDC_RECORD(Library, fields, materials, parts, assets)

  template <class Item>
  const std::vector<Item>& all() const {
    return std::get<const std::vector<Item>&>(std::tie(fields, materials, parts, assets));
  }

  /// The reference must not be none.
  template <class Item>
  const Item& operator[](Ref<Item> ref) const {
    return all<Item>()[ref.offset()];
  }

  /// Null if there is no field of that name.
  const Field* find(const Fields& among, std::string_view name) const;
};

}  // namespace worldc
