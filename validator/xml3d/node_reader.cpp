#include "worldc/validator/xml3d/node_reader.h"

#include <fmt/core.h>

#include "worldc/validator/syntax/places.h"
#include "worldc/validator/xml3d/document.h"
#include "worldc/validator/xml3d/matrices.h"
#include "worldc/validator/xml3d/style.h"
#include "worldc/validator/xml3d/value_elements.h"
#include "worldc/validator/xml3d/version4_rules.h"

namespace worldc::xml3d {
namespace {

/// What few nodes have takes no room in the others.
template <class T>
std::unique_ptr<T> boxed(std::optional<T> maybe) {
  return maybe ? std::make_unique<T>(std::move(*maybe)) : nullptr;
}

class NodeReader {
 public:
  NodeReader(Node& node, const css::Cascade& cascade, syntax::NodeSet& claimed)
      : node_(node),
        cascade_(cascade),
        reader_(*node.document->source, *node.element, claimed, node.faults),
        version4_(node.document->rules == Rules::Version4) {}

  void read() {
    if (node_.tag == Tag::Other || node_.tag == Tag::Custom) {
      node_.id = trim(node_.element->attributeText("id"));
      return;
    }
    reader_.claimed().insert(*node_.element);
    node_.id = reader_.text("id");
    switch (node_.tag) {
      case Tag::Group: readAppearance(); break;
      case Tag::Mesh: readMesh(); break;
      case Tag::Model:
      case Tag::Asset: readAsset(); break;
      case Tag::AssetMesh:
        readMesh();
        readEntry();
        break;
      case Tag::AssetData:
        readRecipe();
        readEntry();
        break;
      case Tag::Light:
      case Tag::View:
        readAppearance();
        readModelled();
        break;
      case Tag::Material:
      case Tag::Shader:
      case Tag::LightShader: readModelled(); break;
      case Tag::Transform: readTransform(); break;
      case Tag::Data: readRecipe(); break;
      case Tag::Dataflow: readDataflow(); break;
      case Tag::Compute: readCompute(reader_.content()); break;
      case Tag::Value:
        node_.values = std::make_unique<Values>(readValueElement(
            reader_, *meaningOf<FieldType>(node_.element->name()),
            version4_ || !node_.document->isMarked ? OldSampling::Read : OldSampling::Ignored));
        break;
      default: break;
    }
    if (!version4_) {
      noteVersion4Markup(node_);
    }
  }

 private:
  Recipe& recipe() {
    return node_.recipe ? *node_.recipe : *(node_.recipe = std::make_unique<Recipe>());
  }

  void readMesh() {
    node_.type = boxed(reader_.token("type"));
    readAppearance();
    readRecipe();
  }

  void readModelled() {
    const bool isShader = node_.tag == Tag::Shader || node_.tag == Tag::LightShader;
    node_.type = boxed(reader_.token(isShader ? "script" : "model"));
    readRecipe();
  }

  void readRecipe() {
    recipe().source = reader_.token("src");
    if (const auto compute = reader_.token("compute")) {
      readCompute(*compute);
    }
    // What a prototype of XML3D 4.4 would add is not worked out.
    recipe().unreadable = recipe().unreadable || findAttribute(*node_.element, "proto");
    if (const auto filter = reader_.token("filter")) {
      recipe().filter = boxed(parseFilter(*filter, node_.faults));
      recipe().unreadable = recipe().unreadable || !recipe().filter;
    }
  }

  void readCompute(const Token& text) {
    auto statements = parseCompute(text, node_.faults);
    recipe().unreadable = !statements;
    recipe().compute = std::move(statements).value_or(std::vector<Statement>());
  }

  void readDataflow() {
    const auto outputs = reader_.token("out");
    recipe().outputs = outputs ? splitToken(*outputs, ',') : std::vector<Token>();
  }

  Declaration& readDeclaration(std::string_view selectorName) {
    node_.declaration = std::make_unique<Declaration>(Declaration{reader_.token("name")});
    if (const auto selector = reader_.token(selectorName)) {
      node_.declaration->selector = Selector{splitToken(*selector, ',')};
    }
    return *node_.declaration;
  }

  void readAsset() {
    readAppearance();
    readDeclaration("pick").source = reader_.token("src");
  }

  void readEntry() {
    Declaration& declaration = readDeclaration("match");
    declaration.classes = splitWords(reader_.text("class"));
    if (const auto includes = reader_.token("includes")) {
      declaration.includes = parseIncludes(*includes, node_.faults);
    }
    if (declaration.name && declaration.selector) {
      declaration.selector.reset();
      node_.faults.push_back(reader_.token("match")->finding(
          Code::IgnoredValue, "'match' is ignored on an entry that has a name",
          "remove one of the two"));
    }
  }

  Vec3 readVector(std::string_view name, double otherwise) const {
    std::array numbers{otherwise, otherwise, otherwise};
    reader_.numbers(name, numbers);
    return {numbers[0], numbers[1], numbers[2]};
  }

  Quat readTurn(std::string_view name) const {
    std::array<double, 4> numbers{0, 0, 1, 0};
    reader_.numbers(name, numbers);
    return turnAbout({numbers[0], numbers[1], numbers[2]}, numbers[3]);
  }

  void readTransform() {
    const Vec3 center = readVector("center", 0);
    const Quat axes = readTurn("scaleOrientation");
    node_.appearance = std::make_unique<Appearance>();
    node_.appearance->matrix =
        translationMatrix(readVector("translation", 0) + center) *
        rotationMatrix(readTurn("rotation") * axes) * scaleMatrix(readVector("scale", 1)) *
        rotationMatrix({-axes.x, -axes.y, -axes.z, axes.w}) * translationMatrix(center * -1);
  }

  void readAppearance() {
    const CssReader usual =
        node_.document->markup == syntax::Markup::Html ? CssReader::Browser : CssReader::Lenient;
    const Style style =
        readStyle(reader_, cascade_, {version4_ ? CssReader::Lenient : usual, usual});
    node_.appearance = std::make_unique<Appearance>();
    Appearance& appearance = *node_.appearance;
    appearance.hidden = style.hidden;
    appearance.transform = reader_.token("transform");
    if (style.transform) {
      appearance.matrix = style.transform->matrix;
      appearance.transform = style.transform->text;
    }
    appearance.material = reader_.token(version4_ ? "shader" : "material");
    if (!appearance.material) {
      appearance.material = version4_ ? style.shader : style.material;
    }
    if (version4_) {
      readVersion4(appearance);
    } else if (style.shader && !appearance.material) {
      node_.faults.push_back(style.shader->finding(
          Code::IgnoredVersion4,
          "the CSS property 'shader' is XML3D 4, and is ignored in this document",
          "write 'material'"));
    }
  }

  void readVersion4(Appearance& appearance) {
    appearance.hidden = appearance.hidden || !reader_.flag("visible", true);
    if (node_.tag == Tag::View && !appearance.transform) {
      appearance.matrix = matrixOf({readVector("position", 0), readTurn("orientation")});
    }
  }

  Node& node_;
  const css::Cascade& cascade_;
  ElementReader reader_;
  bool version4_;
};

}  // namespace

Tag tagNamedBy(const syntax::Element& element) {
  constexpr auto kNames = words("xml3d", "defs", "group", "mesh", "model", "light", "view",
                                "transform", "material", "shader", "lightshader", "asset",
                                "assetdata", "assetmesh", "data", "dataflow", "compute");
  constexpr auto kValues = words("float", "float2", "float3", "float4", "float4x4", "int", "int4",
                                 "bool", "string", "texture");
  constexpr auto kOthers = words("img", "video", "script", "style", "proto");
  if (element.space() != syntax::Namespace::Own) {
    return element.space() == syntax::Namespace::Sim ? Tag::Other : Tag::Custom;
  }
  if (const auto* found = std::ranges::find(kNames, element.name()); found != kNames.end()) {
    return static_cast<Tag>(found - kNames.begin());
  }
  if (std::ranges::count(kValues, element.name()) != 0) {
    return Tag::Value;
  }
  return std::ranges::count(kOthers, element.name()) != 0 ? Tag::Other : Tag::Custom;
}

Place Node::place() const { return syntax::placeOf(*document->source, *element); }

std::string_view Node::shortModelName() const {
  const std::string_view model = type ? type->text : "";
  return model.starts_with("urn:xml3d:") ? model.substr(model.rfind(':') + 1) : model;
}

void readNode(Node& node, const css::Cascade& cascade, syntax::NodeSet& claimed) {
  NodeReader(node, cascade, claimed).read();
}

}  // namespace worldc::xml3d
