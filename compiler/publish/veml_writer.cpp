#include "worldc/compiler/publish/veml_writer.h"

#include <cmath>

#include <fmt/core.h>

#include "worldc/format/support/numbers.h"
#include "worldc/format/support/overloaded.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/veml/version.h"

namespace worldc::publish {
namespace {

std::string textOf(const std::string& text) { return text; }
std::string textOf(const Url& url) { return url.text; }
std::string textOf(bool flag) { return flag ? "true" : "false"; }
std::string textOf(std::int32_t number) { return std::to_string(number); }
std::string textOf(float number) { return fmt::format("{}", number); }
std::string textOf(double number) { return numberText(number); }
std::string textOf(Vec3 v) {
  return fmt::format("{},{},{}", textOf(v.x), textOf(v.y), textOf(v.z));
}

std::string textOf(Color color) {
  const std::string digits = toString(color);
  return digits.ends_with("ff") ? digits.substr(0, digits.size() - 2) : digits;
}

template <Vocabulary Word>
std::string textOf(Word word) {
  return std::string(wordFor(word));
}

/// Empty if it is absent.
template <class T>
std::string textOf(const std::optional<T>& maybe) {
  return maybe ? textOf(*maybe) : "";
}

/// WebVerse reads a grid in the visitor's locale, where `0.25` may be 25. `25e-2` is safe.
void appendCell(float value, std::string& text) {
  const std::string plain = fmt::format("{}", value);
  const std::size_t point = plain.find('.');
  if (point == std::string::npos) {
    text += plain;
    return;
  }
  const std::size_t end = std::min(plain.find('e'), plain.size());
  const std::int32_t exponent =
      end < plain.size() ? parseNumber<std::int32_t>(plain.substr(end + 1)).value() : 0;
  const std::string digits = plain.substr(0, point) + plain.substr(point + 1, end - point - 1);
  text += fmt::format("{}e{}", digits.substr(digits.find_first_not_of('0')),
                      exponent - static_cast<std::int32_t>(end - point - 1));
}

std::string textOf(const Grid& grid) {
  std::string text;
  const std::span<const float> values = grid.values.floats();
  for (std::size_t i = 0; i < values.size(); ++i) {
    text += i == 0 ? "" : i % grid.columns == 0 ? ";" : ",";
    appendCell(values[i], text);
  }
  return text;
}

std::string escaped(std::string_view text, std::string_view special) {
  return hidingOldTypeNames(escapeXml(text, special), "&#101;");
}

std::string attribute(std::string_view name, std::string_view value) {
  return fmt::format(" {}=\"{}\"", name, escaped(value, "&<>\"\t\r\n"));
}

template <class T>
std::string attributeIfSet(std::string_view name, const T& value) {
  const std::string text = textOf(value);
  return text.empty() ? "" : attribute(name, text);
}

/// One for each field that is set: `fontSize` as `font-size`.
template <Record T>
std::string attributesOf(const T& record) {
  std::string text;
  forEachField(record, [&](std::string_view name, const auto& field) {
    text += attributeIfSet(kebabCase(name), field);
  });
  return text;
}

std::string attributesOfText(const Text& label) {
  std::string text = attribute("text", label.text);
  forEachField(label, [&]<class Field>(std::string_view name, const Field& field) {
    text += name == "text" || (field == Field() && name != "fontSize")
                ? ""
                : attributeIfSet(kebabCase(name), field);
  });
  return text;
}

std::string attributesOfKind(const Kind& kind) {
  return std::visit(Overloaded{
                        [](const Text& text) { return attributesOfText(text); },
                        [](const Button& button) { return attributesOf(button); },
                        [](const Html& panel) { return attributesOf(panel); },
                        [](const Terrain& terrain) {
                          return attributeIfSet("type", terrain.type) +
                                 attributeIfSet("length", terrain.length) +
                                 attributeIfSet("width", terrain.width) +
                                 attributeIfSet("height", terrain.height) +
                                 attributeIfSet("heights", terrain.heights);
                        },
                        [](const auto& /*other*/) { return std::string(); },
                    },
                    kind);
}

class VemlWriter {
 public:
  std::string write(const World& world) && {
    open("veml", attribute("xmlns", "http://www.fivesqd.com/schemas/veml/3.0") +
                     attribute("xmlns:xsi", "http://www.w3.org/2001/XMLSchema-instance"));
    writeMetadata(world.metadata);
    open("environment");
    writeEnvironment(world.environment);
    writeEntities(world.entities);
    close();
    close();
    return std::move(text_);
  }

 private:
  void line(std::string_view markup) {
    text_.append(2 * open_.size(), ' ').append(markup).append("\n");
  }

  void open(std::string_view name, std::string_view attributes = "") {
    line(fmt::format("<{}{}>", name, attributes));
    open_.push_back(name);
  }

  void close() {
    const std::string_view name = open_.back();
    open_.pop_back();
    line(fmt::format("</{}>", name));
  }

  void empty(std::string_view name, std::string_view attributes) {
    line(fmt::format("<{}{}/>", name, attributes));
  }

  template <class T>
  void leaf(std::string_view name, const T& value) {
    line(fmt::format("<{0}>{1}</{0}>", name, escaped(textOf(value), "&<>\r")));
  }

  /// One for each field that is set.
  template <Record T>
  void leavesOf(const T& record) {
    forEachField(record, [&](std::string_view name, const auto& field) {
      if (!textOf(field).empty()) {
        this->leaf(kebabCase(name), field);
      }
    });
  }

  void writeMetadata(const Metadata& metadata) {
    open("metadata", attributeIfSet("mode", metadata.mode));
    leaf("title", metadata.title);
    for (const std::string& capability : metadata.capabilities) {
      leaf("capability", capability);
    }
    for (const auto& [url, code] : metadata.scripts) {
      // WebVerse takes what ends so for a URL.
      leaf("script", code.ends_with(".js") ? code + "\n" : url.text + code);
    }
    for (const InputEvent& event : metadata.inputEvents) {
      empty("inputevent", attributesOf(event));
    }
    if (metadata.controlFlags != ControlFlags()) {
      open("controlflags");
      leavesOf(metadata.controlFlags);
      close();
    }
    for (const SynchronizationService& service : metadata.synchronizationServices) {
      empty("synchronizationservice", attributesOf(service));
    }
    close();
  }

  void writeEnvironment(const Environment& environment) {
    open("background");
    std::visit(
        Overloaded{
            [&](const PlainBackground& plain) { leaf("color", plain.color); },
            [&](const Panorama& panorama) { leaf("panorama", panorama.image); },
            [&](const ProceduralSky& sky) { empty("lite-procedural-sky", attributesOf(sky)); },
        },
        environment.background.value());
    close();
    if (const std::optional<Fog>& fog = environment.fog) {
      open("effects");
      empty("lite-fog", attributeIfSet("fog-enabled", fog->enabled) +
                            attributeIfSet("color", fog->color) +
                            attributeIfSet("density", fog->density));
      close();
    }
  }

  /// The schema wants an entity's children between its transform and all else.
  void writeEntities(std::span<const Entity> entities) {
    EntityIndex innermost = EntityIndex::None;
    const auto closeUpTo = [&](EntityIndex parent) {
      for (; innermost != parent; innermost = entities[offsetOf(innermost)].parent) {
        endEntity(entities[offsetOf(innermost)]);
      }
    };
    for (std::size_t offset = 0; offset < entities.size(); ++offset) {
      const Entity& entity = entities[offset];
      closeUpTo(entity.parent);
      open("entity",
           attribute("xsi:type", kindName(entity.kind)) + attribute("tag", entity.name) +
               (entity.idDerived ? "" : attribute("id", toString(entity.id))) +
               attributeIfSet("on-load-event", entity.onLoadEvent) +
               (entity.anchor == Anchor::None ? "" : attributeIfSet("anchor", entity.anchor)) +
               attributesOfKind(entity.kind));
      std::visit([&](const auto& transform) { this->writeTransform(transform); }, entity.transform);
      innermost = entityAt(offset);
    }
    closeUpTo(EntityIndex::None);
  }

  void writePose(std::string_view extentName, Vec3 position, Quat rotation, Vec3 extent) {
    open("transform", attribute("xsi:type", fmt::format("{}transform", extentName)));
    empty("position", attributesOf(position));
    empty("rotation", attributesOf(rotation));
    empty(extentName, attributesOf(extent));
    close();
  }

  void writeTransform(const Pose& pose) {
    writePose("scale", pose.position, pose.rotation, pose.scale);
  }
  void writeTransform(const SizedPose& pose) {
    writePose("size", pose.position, pose.rotation, pose.size);
  }
  void writeTransform(const Matrix& matrix) { writeTransform(poseOf(matrix)); }

  void writeTransform(const CanvasRectangle& rectangle) {
    open("transform",
         attribute("xsi:type", "canvastransform") +
             attributeIfSet("align-horizontal", rectangle.alignHorizontal) +
             attributeIfSet("align-vertical", rectangle.alignVertical) +
             (rectangle.stretchToParent ? attribute("stretch-to-parent", "true") : ""));
    empty("position-percent", attributesOf(rectangle.position));
    empty("size-percent", attributesOf(rectangle.size));
    close();
  }

  void endEntity(const Entity& entity) {
    if (!entity.synchronizer.empty()) {
      leaf("synchronizer", entity.synchronizer);
    }
    for (const PlacementSocket& socket : entity.placementSockets) {
      open("placement-socket");
      forEachField(socket, [&](std::string_view name, const auto& field) {
        this->empty(kebabCase(name), attributesOf(field));
      });
      close();
    }
    if (const MeshFiles* mesh = meshFilesOf(entity.kind); mesh && !mesh->main.text.empty()) {
      leaf("mesh-name", mesh->main);
      std::ranges::for_each(mesh->resources, [&](const Url& url) { leaf("mesh-resource", url); });
    }
    std::visit([&](const auto& kind) { this->writeKind(kind); }, entity.kind);
    close();
  }

  template <class OtherKind>
  void writeKind(const OtherKind& /*kind*/) {}
  void writeKind(const Primitive& kind) { leaf("color", kind.color.value_or(Color::White)); }
  void writeKind(const Audio& kind) { leavesOf(kind); }
  void writeKind(const Image& kind) { leavesOf(kind); }
  void writeKind(const Airplane& kind) { leaf("mass", kind.mass); }

  /// WebVerse has no default for a colour.
  void writeKind(Water kind) {
    for (auto* color :
         {&kind.shallowColor, &kind.deepColor, &kind.specularColor, &kind.scatteringColor}) {
      *color = color->value_or(Color::Gray);
    }
    leavesOf(kind);
  }

  void writeKind(const Character& kind) {
    empty("mesh-offset", attributesOf(kind.meshOffset));
    empty("mesh-rotation", attributesOf(kind.meshRotation));
    empty("label-offset", attributesOf(kind.labelOffset));
  }

  void writeKind(const Automobile& kind) {
    for (const Wheel& wheel : kind.wheels) {
      open("wheels");
      leaf("wheel-submesh", wheel.submesh);
      leaf("wheel-radius", wheel.radius);
      close();
    }
    leaf("mass", kind.mass);
    leaf("automobile-type", kind.type);
  }

  void writeKind(const Terrain& kind) {
    std::string masks;
    for (const TerrainLayer& layer : kind.layers) {
      open("layer");
      forEachField(layer, [&]<class Field>(std::string_view name, const Field& field) {
        if constexpr (std::is_same_v<Field, Grid>) {
          masks += (masks.empty() ? "" : "|") + textOf(field);
        } else {
          this->leaf(kebabCase(name), field);
        }
      });
      close();
    }
    leaf("layer-masks", masks);
  }

  std::string text_{kPublishedStart};
  std::vector<std::string_view> open_;
};

}  // namespace

std::string writeVeml(const World& world) { return VemlWriter().write(world); }

std::string numberText(double number) {
  constexpr double kNoise = 1e-12;
  return fmt::format("{:.12g}", std::abs(number) < kNoise ? 0 : number);
}

std::string hidingOldTypeNames(std::string text, std::string_view letterE) {
  for (std::size_t at = 1; (at = text.find(veml::kOldTypeSuffix, at)) != std::string::npos; ++at) {
    if (isLetter(text[at - 1])) {
      text.replace(at, 1, letterE);
    }
  }
  return text;
}

}  // namespace worldc::publish
