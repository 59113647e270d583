#include "worldc/compiler/tools/export/library_scene.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include "worldc/compiler/tools/export/embedded_content.h"
#include "worldc/format/media/media_format.h"
#include "worldc/format/media/picture.h"
#include "worldc/format/model/drawing.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

/// Looks fields up, in a mesh before its source.
class Parameters {
 public:
  Parameters(const Library& library, const Fields& own, const Fields* inherited = nullptr)
      : library_(library), own_(own), inherited_(inherited) {}

  const Field* find(std::string_view name) const {
    const Field* field = library_.find(own_, name);
    return field || !inherited_ ? field : library_.find(*inherited_, name);
  }

  template <std::size_t Count>
  std::vector<const Field*> findAll(const std::array<std::string_view, Count>& names) const {
    std::vector<const Field*> fields;
    for (const std::string_view name : names) {
      fields.push_back(find(name));
    }
    return fields;
  }

  std::span<const float> floats(std::string_view name) const {
    const Field* field = find(name);
    return field ? field->frames.front().values.floats() : std::span<const float>();
  }

  double number(std::string_view name, double absent) const {
    const auto values = floats(name);
    return values.empty() ? absent : withinFloat(values[0]);
  }

  Vec3 vector(std::string_view name, Vec3 absent) const {
    const auto values = floats(name);
    return values.size() < 3 ? absent : widened(narrowed({values[0], values[1], values[2]}));
  }

  bool flag(std::string_view name) const {
    const Field* field = find(name);
    const auto bytes = field ? field->frames.front().values.bytes() : std::span<const std::byte>();
    return !bytes.empty() && bytes[0] != std::byte{};
  }

  /// One tuple for each vertex, of which a single one may stand for all; or none.
  std::vector<Vec3> perVertex(std::string_view name, std::size_t count) const {
    const auto values = floats(name);
    const std::size_t width = values.empty() ? 1 : widthOf(find(name)->type);
    const std::size_t stride = values.size() == width ? 0 : width;
    std::vector<Vec3> tuples(width < 2 || values.size() < count * stride ? 0 : count);
    for (std::size_t i = 0; i < tuples.size(); ++i) {
      const auto tuple = values.subspan(i * stride);
      tuples[i] = widened(narrowed({tuple[0], tuple[1], width > 2 ? tuple[2] : 0}));
    }
    return tuples;
  }

 private:
  const Library& library_;
  const Fields& own_;
  const Fields* inherited_;
};

constexpr auto kSurfaceFields =
    words("position", "index", "vertexCount", "normal", "color", "texcoord");
constexpr auto kMaterialFields =
    words("diffuseColor", "emissiveColor", "specularColor", "shininess", "opacity", "transparency",
          "diffuseTexture", "emissiveTexture", "specularTexture", "normalTexture", "normalMap");

double fraction(double value) { return std::clamp(value, 0.0, 1.0); }

/// XML3D shows its colours as they are, which makes them sRGB.
Vec3 lightOfShown(Vec3 color) {
  const Vec3 light = lightOf(Vec3{fraction(color.x), fraction(color.y), fraction(color.z)});
  return {fraction(light.x), fraction(light.y), fraction(light.z)};
}

SamplerWrap samplerWrapOf(TextureWrap wrap) {
  return wrap == TextureWrap::Repeat ? SamplerWrap::Repeat : SamplerWrap::Clamp;
}

Topology topologyOf(PrimitiveType type) {
  if (type == PrimitiveType::Points) {
    return Topology::Points;
  }
  return type <= PrimitiveType::TriangleStrips ? Topology::Triangles : Topology::Lines;
}

/// Leaves out each triangle, line or point that reaches outside the vertices.
std::vector<std::uint32_t> indicesOf(const Part& part, const Library& library,
                                     std::size_t vertices) {
  const Field* indexField = library.find(part.fields, "index");
  const auto index =
      indexField ? indexField->frames.front().values.ints() : std::span<const std::int32_t>();
  const auto corners = static_cast<std::size_t>(topologyOf(part.type));
  std::vector<std::uint32_t> all;
  std::size_t next = 0;
  for (const std::size_t length : vertexRunsOf(library, part)) {
    std::vector<std::uint32_t> run(length);
    for (std::uint32_t& vertex : run) {
      vertex = index.empty() ? static_cast<std::uint32_t>(next)
                             : static_cast<std::uint32_t>(index[next]);
      ++next;
    }
    if (part.type == PrimitiveType::TriangleStrips || part.type == PrimitiveType::LineStrips) {
      appendStrip(run, topologyOf(part.type), all);
    } else {
      std::copy_n(run.begin(), length - length % corners, std::back_inserter(all));
    }
  }
  std::vector<std::uint32_t> sound;
  for (std::size_t i = 0; i < all.size(); i += corners) {
    if (const auto one = std::span(all).subspan(i, corners); std::ranges::max(one) < vertices) {
      sound.insert(sound.end(), one.begin(), one.end());
    }
  }
  return sound;
}

Surface surfaceOfPart(const Part& part, const Library& library, bool colored) {
  const Parameters fields(library, part.fields);
  Surface surface{topologyOf(part.type)};
  const Field* positions = fields.find("position");
  const std::size_t count =
      positions ? fields.floats("position").size() / positionWidthOf(*positions) : 0;
  for (const Vec3 position : fields.perVertex("position", count)) {
    surface.positions.push_back(narrowed(position));
  }
  for (const Vec3 normal : fields.perVertex("normal", count)) {
    surface.normals.push_back(
        narrowed(length(normal) > 0 ? normal / length(normal) : Vec3{0, 1, 0}));
  }
  for (const Vec3 color : fields.perVertex("color", colored ? count : 0)) {
    surface.colors.push_back(narrowed(lightOfShown(color)));
  }
  for (const Vec3 texcoord : fields.perVertex("texcoord", count)) {
    // XML3D counts from the bottom left.
    surface.texcoords.push_back(
        {static_cast<float>(texcoord.x), 1 - static_cast<float>(texcoord.y)});
  }
  surface.indices = indicesOf(part, library, count);
  return surface;
}

RenderMaterial materialOf(const Parameters& fields, const Material* source) {
  const bool shiny = fields.vector("specularColor", {}) != Vec3();
  return {.name = source ? source->name : "",
          .color = lightOfShown(
              fields.vector("diffuseColor", source ? Vec3{1, 1, 1} : Vec3{0.8, 0.8, 0.8})),
          .opacity = fraction(fields.number("opacity", 1 - fields.number("transparency", 0))),
          .glow = lightOfShown(fields.vector("emissiveColor", {})),
          .roughness = shiny ? blend(0.7, 0.15, fraction(fields.number("shininess", 0.2))) : 1,
          .lit = !source || (source->model != "flat" && source->model != "matte"),
          .specular = shiny ? std::optional(lightOfShown(fields.vector("specularColor", {})))
                            : std::nullopt};
}

/// The shortest turn that takes -Z to this direction.
Quat turnTowards(Vec3 direction) {
  const Vec3 axis = cross({0, 0, -1}, direction);
  if (axis == Vec3() && direction.z > 0) {
    return {0, 1, 0, 0};
  }
  return normalized({axis.x, axis.y, axis.z, length(direction) - direction.z});
}

}  // namespace

std::optional<SurfaceInstance> LibrarySceneBuilder::add(
    const Part& part, Ref<Material> source, std::shared_ptr<const Deformation> deformation) {
  const Material* authored = source ? &library_[source] : nullptr;
  const Parameters fields(library_, part.fields, authored ? &authored->fields : nullptr);
  const bool colored = fields.flag("useVertexColor");
  const auto [surface, newSurface] =
      surfaces_.try_emplace({{Parameters(library_, part.fields).findAll(kSurfaceFields),
                              {static_cast<std::uint32_t>(part.type), colored}},
                             deformation.get()});
  if (newSurface) {
    if (Surface made = surfaceOfPart(part, library_, colored); !made.indices.empty()) {
      made.deformation = std::move(deformation);
      surface->second = scene_.surfaces.size();
      scene_.surfaces.push_back(std::move(made));
    }
  }
  if (!surface->second) {
    const std::vector<std::string>& unresolved = part.fields.unresolved;
    omissions_.note(unresolved.empty()
                        ? "a mesh is omitted: it has nothing to draw"
                        : fmt::format("a mesh is omitted: it needs {}", quote(unresolved.front())));
    return std::nullopt;
  }
  const bool mapped = !scene_.surfaces[*surface->second].texcoords.empty();
  const auto [material, newPaint] = materials_.try_emplace(
      {fields.findAll(kMaterialFields), {source.number, mapped}}, scene_.materials.size());
  if (newPaint) {
    RenderMaterial& made = scene_.materials.emplace_back(materialOf(fields, authored));
    if (mapped) {
      // No built-in material has a normal map, so these are the names that pages' own ones use.
      const Field* normals = fields.find("normalTexture");
      made.colorTexture = textureOf(fields.find("diffuseTexture"));
      made.glowTexture = textureOf(fields.find("emissiveTexture"));
      made.specularTexture = textureOf(fields.find("specularTexture"));
      made.normalTexture = textureOf(normals ? normals : fields.find("normalMap"));
      noteOtherTextures(part.fields);
      noteOtherTextures(authored ? authored->fields : Fields());
    }
  }
  return SurfaceInstance{*surface->second, material->second};
}

void LibrarySceneBuilder::noteOtherTextures(const Fields& fields) {
  for (const Ref<Field> item : fields.items) {
    if (const Field& field = library_[item];
        field.type == FieldType::Texture && std::ranges::count(kMaterialFields, field.name) == 0) {
      omissions_.note(fmt::format(
          "the texture named {} is omitted: only a page's own shader uses it", quote(field.name)));
    }
  }
}

RenderTexture LibrarySceneBuilder::textureOf(const Field* field) {
  if (!field || !field->frames.front().texture) {
    return {};
  }
  const Texture& texture = *field->frames.front().texture;
  try {
    const Array image = contentAt(world_, texture.source.text);
    if (const auto format = formatShownBy(image.chars()); !format || isModel(*format)) {
      throw BadMedia("glTF takes only PNG and JPEG");
    }
    checkPicture(image.chars());
    return {image, samplerWrapOf(texture.wrapS), samplerWrapOf(texture.wrapT)};
  } catch (const BadMedia& fault) {
    omissions_.note(
        fmt::format("the texture {} is omitted: {}", quote(texture.source.text), fault.what()));
    return {};
  }
}

RenderNode nodeOfLight(const SceneLight& light, const Library& library) {
  // glTF's lights fade with the square of distance, and XML3D's as they please. They agree here.
  constexpr double kMetres = 5;
  constexpr double kPi = std::numbers::pi;
  const Parameters fields(library, light.fields);
  const Vec3 intensity = fields.vector("intensity", {1, 1, 1}) * light.intensityScale;
  const double brightest = std::max({intensity.x, intensity.y, intensity.z, 1e-9});
  const double fading =
      dot(fields.vector("attenuation", {0, 0, 1}), {1, kMetres, kMetres * kMetres});
  const double reach =
      light.model == LightModel::Directional ? 1 : kMetres * kMetres / std::max(fading, 1e-3);
  return {.name = "light",
          .matrix = matrixOf(
              {fields.vector("position", {}), turnTowards(fields.vector("direction", {0, 0, -1}))}),
          .content = RenderLight{light.model, lightOfShown(intensity / brightest),
                                 withinFloat(kPi * brightest * reach),
                                 std::clamp(fields.number("cutoffAngle", kPi / 4), 0.01, 1.57)}};
}

RenderCamera cameraOfView(const View& view, const Library& library) {
  const Parameters fields(library, view.fields);
  // glTF knows only the vertical angle, so a horizontal one is taken for a screen of 16 by 9.
  const double horizontal = fields.number("fovHorizontal", 0);
  RenderCamera camera{
      fields.number("fovVertical", horizontal > 0 ? 2 * std::atan(std::tan(horizontal / 2) * 9 / 16)
                                                  : std::numbers::pi / 4),
      fields.number("near", 0.1), fields.number("far", 0)};
  if (const auto m = fields.floats("projectionMatrix");
      view.model == ViewModel::Projective && m.size() >= 16) {
    const auto over = [](double a, double b) { return withinFloat(a / b); };
    const bool parallel = m[11] == 0;
    camera = {2 * std::atan(over(1, std::abs(m[5]))),
              parallel ? over(m[14] + 1.0, m[10]) : over(m[14], m[10] - 1.0),
              parallel ? over(m[14] - 1.0, m[10]) : over(m[14], m[10] + 1.0)};
    if (parallel) {
      camera.halfSize = {std::max(over(1, std::abs(m[0])), 1e-4),
                         std::max(over(1, std::abs(m[5])), 1e-4)};
    }
  }
  camera.verticalRadians = std::clamp(camera.verticalRadians, 0.01, 3.13);
  camera.nearest = std::clamp(camera.nearest, 1e-4, 1e6);
  camera.farthest = camera.farthest > camera.nearest ? camera.farthest : std::nullopt;
  return camera;
}

}  // namespace worldc
