#include "worldc/compiler/editor/purposes.h"

#include <array>

#include "worldc/compiler/editor/snapshot.h"

namespace worldc::editor {
namespace {

/// What the schemas' types do not tell. An empty element stands for any, and an empty attribute
/// for the element's text.
struct KnownValue {
  std::string_view element;
  std::string_view attribute;
  Purpose purpose;
};

constexpr auto kVemlValues = std::to_array<KnownValue>({
    {"entity", "tag", Purpose::OwnTag},
    {"entity", "id", Purpose::OwnUuid},
    {"entity", "on-load-event", Purpose::Code},
    {"entity", "on-click-event", Purpose::Code},
    {"entity", "on-message", Purpose::FunctionName},
    {"inputevent", "event", Purpose::Code},
    {"synchronizationservice", "id", Purpose::OwnService},
    {"synchronizer", "", Purpose::Service},
    {"lite-procedural-sky", "sun-entity-tag", Purpose::Tag},
    {"avatar-entity", "", Purpose::Tag},
});

constexpr auto kXml3dValues = std::to_array<KnownValue>({
    {"", "id", Purpose::OwnId},
    {"", "compute", Purpose::Compute},
    {"compute", "", Purpose::Compute},
    {"asset", "name", Purpose::OwnEntry},
    {"assetdata", "name", Purpose::OwnEntry},
    {"assetmesh", "name", Purpose::OwnEntry},
    {"assetdata", "includes", Purpose::Includes},
    {"assetmesh", "includes", Purpose::Includes},
    {"assetdata", "match", Purpose::EntrySelectors},
    {"assetmesh", "match", Purpose::EntrySelectors},
    {"asset", "pick", Purpose::EntrySelectors},
    {"model", "pick", Purpose::EntrySelectors},
    {"xml3d", "view", Purpose::Selector},
    {"xml3d", "activeView", Purpose::Url},
    {"style", "", Purpose::StyleRules},
    {"link", "href", Purpose::Url},
});

Purpose purposeIn(std::span<const KnownValue> known, const syntax::Value& value) {
  const std::string_view name = value.attribute() ? value.name() : "";
  for (const auto& [element, attribute, purpose] : known) {
    if (equalIgnoringCase(attribute, name) && (element.empty() || value.element().is(element))) {
      return purpose;
    }
  }
  return Purpose::None;
}

}  // namespace

Purpose purposeOf(const ParsedFile& file, const syntax::Value& value) {
  const bool isVeml = file.kind == FileKind::Veml;
  if (isVeml && !value.attribute() && value.element().is("script")) {
    return namesScriptFile(value.text()) ? Purpose::Url : Purpose::Code;
  }
  if (isVeml || file.kind == FileKind::Xml3d) {
    const Purpose known = isVeml ? purposeIn(kVemlValues, value) : purposeIn(kXml3dValues, value);
    if (known != Purpose::None) {
      return known;
    }
  }
  const std::string_view type = file.documentationOf(value).typeName;
  const bool namesOwnShader =
      (value.name() == "model" || value.name() == "script") && value.text().starts_with('#');
  if (type == "url" || (!isVeml && namesOwnShader)) {
    return Purpose::Url;
  }
  return type == "reference" ? Purpose::EntityPath : Purpose::None;
}

}  // namespace worldc::editor
