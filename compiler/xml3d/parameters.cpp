#include "worldc/compiler/xml3d/parameters.h"

#include <algorithm>
#include <array>
#include <limits>

#include <fmt/core.h>

#include "worldc/format/support/numbers.h"
#include "worldc/validator/xml3d/element_reader.h"

namespace worldc::xml3d {
namespace {

struct BuiltInParameter {
  std::string_view name;
  FieldType type;
  std::string_view oldName;  ///< In XML3D 4, if it differs.

  std::string_view nameUnder(Rules rules) const {
    return rules == Rules::Version4 && !oldName.empty() ? oldName : name;
  }
};

constexpr auto kMaterialModels = words("matte", "flat", "diffuse", "phong", "point");

constexpr auto kMaterialParameters = std::to_array<BuiltInParameter>({
    {"diffuseColor", FieldType::Float3},
    {"emissiveColor", FieldType::Float3},
    {"specularColor", FieldType::Float3},
    {"shininess", FieldType::Float},
    {"ambientIntensity", FieldType::Float},
    {"opacity", FieldType::Float, "transparency"},
    {"useVertexColor", FieldType::Bool},
    {"diffuseTexture", FieldType::Texture},
    {"emissiveTexture", FieldType::Texture},
    {"specularTexture", FieldType::Texture},
    {"pointSize", FieldType::Float},
    {"texCoordOffset", FieldType::Float2},
    {"texCoordSize", FieldType::Float2},
});

constexpr auto kLightParameters = std::to_array<BuiltInParameter>({
    {"intensity", FieldType::Float3},
    {"direction", FieldType::Float3},
    {"position", FieldType::Float3},
    {"attenuation", FieldType::Float3},
    {"cutoffAngle", FieldType::Float, "falloffAngle"},
    {"softness", FieldType::Float},
    {"castShadow", FieldType::Bool},
});

constexpr auto kViewParameters = std::to_array<BuiltInParameter>({
    {"fovVertical", FieldType::Float},
    {"fovHorizontal", FieldType::Float},
    {"near", FieldType::Float},
    {"far", FieldType::Float},
    {"projectionMatrix", FieldType::Float4x4},
});

/// A page may register materials of its own, so only a name that is nearly a built-in one is
/// doubted.
bool isBuiltInMaterial(const Node& material, Session& session) {
  const std::string_view name = material.shortModelName();
  const std::optional<std::string_view> nearest = nearestWord(name, kMaterialModels);
  if (nearest && *nearest != name) {
    session.report(material.type->with(name).finding(
        Code::UnknownWord, fmt::format("{} is not a built-in material", quote(name)),
        vocabularyHelp(name, kMaterialModels)));
  }
  return nearest == name;
}

std::span<const BuiltInParameter> parametersOf(const Node& node, Session& session) {
  if (node.tag == Tag::Material || node.tag == Tag::Shader) {
    return isBuiltInMaterial(node, session) ? kMaterialParameters
                                            : std::span<const BuiltInParameter>();
  }
  if (node.type && !node.type->text.starts_with("urn:xml3d:")) {
    return {};
  }
  return node.tag == Tag::View ? std::span<const BuiltInParameter>(kViewParameters)
                               : kLightParameters;
}

/// The decimal that was written for it. Working in these, as an author would, makes 1 - 0.3 exactly
/// what 0.7 is read as.
double decimalOf(float number) {
  return parseNumber<double>(fmt::format("{}", number)).value_or(0);
}

float complementOf(float fraction) { return static_cast<float>(1 - decimalOf(fraction)); }

class ParameterRules {
 public:
  ParameterRules(const Node& node, const Data& data, Session& session)
      : node_(node), data_(data), session_(session), parameters_(parametersOf(node, session)) {}

  std::span<const BuiltInParameter> parameters() const { return parameters_; }

  void check() const {
    for (const auto& [name, channel] : data_.fields) {
      if (channel->isResolved() && !parameters_.empty()) {
        checkField(name, channel->first());
      }
    }
  }

 private:
  void checkField(std::string_view name, const Values& values) const {
    const Rules rules = node_.document->rules;
    std::vector<std::string_view> absent;
    for (const BuiltInParameter& parameter : parameters_) {
      const std::string_view wanted = parameter.nameUnder(rules);
      if (name == wanted) {
        return checkType(name, values, parameter.type);
      }
      if (name == parameter.name || name == parameter.oldName) {
        return data_.find(wanted) ? void() : reportOtherVersion(name, values, wanted);
      }
      if (!data_.find(wanted)) {
        absent.push_back(wanted);
      }
    }
    if (const std::optional<std::string_view> meant = nearestWord(name, absent)) {
      session_.report(Finding{
          Code::IgnoredParameter, values.place,
          fmt::format("{} is not a parameter of this <{}>", quote(name), node_.element->name()),
          fmt::format("did you mean {}?", quote(*meant))}
                          .fixedBy(equalIgnoringCase(name, *meant) ? renamed(values, *meant)
                                                                   : std::vector<Replacement>()));
    }
  }

  void checkType(std::string_view name, const Values& values, FieldType type) const {
    const bool converts = type == FieldType::Bool && values.type == FieldType::Int;
    if (values.type != type && !converts) {
      session_.report({Code::IgnoredParameter, values.place,
                       fmt::format("{} should be a <{}>, not a <{}>", quote(name), wordFor(type),
                                   wordFor(values.type))});
    }
  }

  void reportOtherVersion(std::string_view name, const Values& values,
                          std::string_view wanted) const {
    if (node_.document->rules == Rules::Version4) {
      return session_.report(
          {Code::IgnoredParameter, values.place,
           fmt::format("{} is XML3D 5, and this document is XML3D 4", quote(name)),
           fmt::format("XML3D 4 reads {}", quote(wanted))});
    }
    Finding finding{
        Code::IgnoredVersion4, values.place,
        fmt::format("{} is XML3D 4, and is ignored in favour of {}", quote(name), quote(wanted)),
        fmt::format("write {}", quote(wanted))};
    finding.fix = renamed(values, wanted);
    if (wanted == "opacity") {
      finding.help += ", which is 1 minus the transparency";
      const std::span<const float> numbers = values.frame.values.floats();
      if (!finding.fix.empty() && numbers.size() == 1 && parseNumber<float>(values.text->text)) {
        finding.fix.push_back({values.text->with(trim(values.text->text)).place(),
                               fmt::format("{}", complementOf(numbers.front()))});
      } else {
        finding.fix.clear();
      }
    }
    session_.report(std::move(finding));
  }

  /// Nothing unless the values are the node's own, and so have no other use, and are the whole
  /// field.
  std::vector<Replacement> renamed(const Values& values, std::string_view name) const {
    if (const Channel* field = data_.find(values.name); !field || field->frames.size() > 1) {
      return {};
    }
    const auto children = node_.children();
    for (auto child = children.begin(); child != children.end() && node_.recipe->derivesNothing();
         ++child) {
      const syntax::Attribute* attribute = findAttribute(*(*child).element, "name");
      if ((*child).values && (*child).place().offset == values.place.offset &&
          values.place.source == node_.document->source && attribute) {
        return {{placeWithin(*values.place.source, trim(attribute->value())), std::string(name)}};
      }
    }
    return {};
  }

  const Node& node_;
  const Data& data_;
  Session& session_;
  std::span<const BuiltInParameter> parameters_;
};

template <class Change>
const Channel& withEach(Values values, DataStore& store, const Change& change) {
  const std::span<const float> old = values.frame.values.floats();
  std::vector<float> numbers(old.size());
  std::ranges::transform(old, numbers.begin(), change);
  values.frame.values = Array(std::move(numbers));
  return store.channelOf(store.keep(std::move(values)));
}

bool isPlain(const Channel& channel, FieldType type) {
  return channel.frames.size() == 1 && channel.first().type == type;
}

}  // namespace

const Data& resolveParameters(const Node& node, const Data& data, DataStore& store,
                              Session& session) {
  const ParameterRules rules(node, data, session);
  rules.check();
  for (const auto& [name, type, oldName] : rules.parameters()) {
    // Each kind of node has at most one.
    if (const Channel* old = data.find(oldName); old && node.document->rules == Rules::Version4) {
      Data upgraded = data;
      upgraded.remove(oldName);
      upgraded.set(name, name == "opacity" && isPlain(*old, type)
                             ? withEach(old->first(), store, complementOf)
                             : *old);
      return store.keep(std::move(upgraded));
    }
  }
  return data;
}

bool scaleIntensity(Data& light, float factor, const Node& node, DataStore& store) {
  const Channel* given = light.find("intensity");
  if (given ? !isPlain(*given, FieldType::Float3) : !light.gaps.empty()) {
    return false;
  }
  const Values white{.type = FieldType::Float3,
                     .frame = {.values = Array(std::vector<float>{1, 1, 1})},
                     .place = node.place()};
  light.set(
      "intensity", withEach(given ? given->first() : white, store, [&](float one) {
        constexpr double kMost = std::numeric_limits<float>::max();
        return static_cast<float>(std::clamp(decimalOf(one) * decimalOf(factor), -kMost, kMost));
      }));
  return true;
}

}  // namespace worldc::xml3d
