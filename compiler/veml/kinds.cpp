#include "worldc/compiler/veml/kinds.h"

#include "worldc/validator/schema/violations.h"
#include "worldc/validator/veml/terrain.h"
#include "worldc/validator/veml/transforms.h"
#include "worldc/validator/veml/version.h"

namespace worldc::veml {
namespace {

/// One overload for each kind that has fields.
class KindReader {
 public:
  KindReader(const syntax::Element& element, ValueReader& values)
      : element_(element), values_(values) {}

  void operator()(Mesh& kind) const { kind.mesh = readRequiredMesh(); }
  void operator()(Primitive& kind) const {
    if (const auto color = syntax::childValue(element_, "color")) {
      values_.read(*color, kind.color, Player::None);
    }
  }
  void operator()(Terrain& kind) const { kind = readTerrain(element_, values_); }
  void operator()(Water& kind) const { values_.readChildren(element_, kind); }
  void operator()(Button& kind) const { values_.readAttributes(element_, kind); }
  void operator()(Html& kind) const { values_.readAttributes(element_, kind); }

  void operator()(Character& kind) const {
    kind.mesh = readMesh();
    kind.meshOffset = readPosition(element_, "mesh-offset", values_);
    kind.meshRotation = readRotation(element_, "mesh-rotation", values_);
    kind.labelOffset = readPosition(element_, "label-offset", values_);
  }

  void operator()(Automobile& kind) const {
    kind.mesh = readRequiredMesh();
    values_.forEachChild(element_, "wheels", [&](const syntax::Element& child) {
      Wheel& wheel = kind.wheels.emplace_back();
      values_.readChild(child, "wheel-submesh", wheel.submesh);
      values_.readChild(child, "wheel-radius", wheel.radius);
    });
    values_.readChild(element_, "mass", kind.mass);
    values_.readChild(element_, "automobile-type", kind.type);
  }

  void operator()(Airplane& kind) const {
    kind.mesh = readRequiredMesh();
    values_.readChild(element_, "mass", kind.mass);
  }

  void operator()(Audio& kind) const {
    values_.readChildren(element_, kind);
    values_.requireText(syntax::childValue(element_, "audio-file"));
  }

  void operator()(Image& kind) const {
    values_.readChildren(element_, kind);
    values_.requireText(syntax::childValue(element_, "image-file"));
  }

  void operator()(Text& kind) const {
    values_.readAttributes(element_, kind);
    if (!element_.attribute("font-size")) {
      values_.readAttribute(element_, "font_size", kind.fontSize);
    }
  }

 private:
  MeshFiles readMesh() const {
    MeshFiles files;
    values_.readChild(element_, "mesh-name", files.main);
    values_.forEachChild(element_, "mesh-resource", [&](const syntax::Element& child) {
      if (Url url; values_.read(syntax::Value(child), url) && !url.text.empty()) {
        files.resources.push_back(std::move(url));
      }
    });
    return files;
  }

  MeshFiles readRequiredMesh() const {
    values_.requireText(syntax::childValue(element_, "mesh-name"));
    return readMesh();
  }

  const syntax::Element& element_;
  ValueReader& values_;
};

/// The kinds that VEML has, by their names.
template <class... Kinds>
Kind kindNamed(std::string_view name) {
  Kind kind;
  if (const auto shape = meaningOf<Shape>(name)) {
    kind = Primitive{*shape};
  }
  ((equalNames(name, Kinds::kName) ? void(kind.emplace<Kinds>()) : void()), ...);
  return kind;
}

}  // namespace

Kind readKind(const syntax::Element& element, ValueReader& values) {
  Kind kind = kindNamed<Light, Voxel, Mesh, Character, Automobile, Airplane, Audio, Water,
                        WaterBlocker, Terrain, Canvas, Text, Button, Input, Image, Html>(
      shortTypeName(schema::typeNameOf(element)));
  const KindReader reader(element, values);
  std::visit(
      [&](auto& alternative) {
        if constexpr (std::is_invocable_v<KindReader, decltype(alternative)>) {
          reader(alternative);
        }
      },
      kind);
  return kind;
}

}  // namespace worldc::veml
