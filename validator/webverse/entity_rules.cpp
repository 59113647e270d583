#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "worldc/validator/webverse/rules.h"

namespace worldc::webverse {
namespace {

constexpr Quirk kOnLoadEvent{Code::WebverseIgnores, "WebVerse does not run 'on-load-event'",
                             "call it from a script, which runs once the entities are loaded"};
constexpr Quirk kCanvasAlignment{Code::WebverseIgnores,
                                 "WebVerse ignores the alignment of a canvas transform"};
constexpr Quirk kFontSizeCut{Code::WebverseDiffers,
                             "WebVerse truncates a font size to a whole number"};
constexpr Quirk kScaleIgnored{Code::WebverseIgnores,
                              "WebVerse ignores the scale of a light, a sound or a terrain"};

void checkSynchronizer(const syntax::Element& element, const Entity& entity, const World& world,
                       const Reporter& reporter) {
  if (entity.synchronizer.empty()) {
    return;
  }
  const auto& services = world.metadata.synchronizationServices;
  const auto service =
      std::ranges::find(services, entity.synchronizer, &SynchronizationService::id);
  if (service != services.end() && !service->type) {
    reporter.report(
        Code::WebverseSynchronizer, *syntax::childValue(element, "synchronizer"),
        fmt::format("{} is not a vss service, so WebVerse never finishes loading this entity",
                    quote(entity.synchronizer)),
        R"(give the service type="vss")");
  }
}

void requireChildren(const syntax::Element& element, std::span<const std::string_view> names,
                     const Entity& entity, const Reporter& reporter) {
  for (const std::string_view name : names) {
    if (!element.child(name)) {
      reporter.report(Code::WebverseMissingValue, element,
                      fmt::format("WebVerse cannot load {} without <{}>", quote(entity.name), name),
                      "add it: WebVerse has no default for it");
    }
  }
}

void checkSockets(const syntax::Element& element, const Entity& entity, const Reporter& reporter) {
  for (const syntax::Element& child : element.children()) {
    if (child.is("placement-socket") && !reporter.values().isUnexpected(child)) {
      requireChildren(child, words("position", "rotation", "connecting-offset"), entity, reporter);
    }
  }
}

void requireMeshResource(const syntax::Element& element, const Entity& entity,
                         const Reporter& reporter) {
  const syntax::Element* name = element.child("mesh-name");
  if (!name || element.child("mesh-resource")) {
    return;
  }
  const Source& source = reporter.values().source();
  Finding finding{
      Code::WebverseMissingValue, syntax::placeOf(source, element),
      fmt::format("WebVerse cannot load {} without <mesh-resource>", quote(entity.name)),
      "repeat the mesh-name in one"};
  // An unknown child may be the resource under a wrong name.
  bool allKnown = true;
  for (const syntax::Element& child : element.children()) {
    allKnown = allKnown && !reporter.values().isUnexpected(child);
  }
  if (allKnown) {
    const Place content{&source, name->contentOffset(), name->contentEnd() - name->contentOffset()};
    finding.fix = {{syntax::extentOf(source, *name).end(),
                    fmt::format("<{0}mesh-resource>{1}</{0}mesh-resource>", name->qname->prefix(),
                                content.text())}};
  }
  reporter.report(std::move(finding));
}

/// With the white space before it, so that removing it leaves no blank line.
Place extentWithIndent(const Source& source, const syntax::Element& element) {
  const std::size_t start = source.text.find_last_not_of(" \t\r\n", element.offset - 1) + 1;
  return {&source, start, element.end - start};
}

void checkRepeatedResources(const syntax::Element& element, const Reporter& reporter) {
  std::set<std::string_view> seen;
  for (const syntax::Element& child : element.children()) {
    if (child.is("mesh-resource") && !seen.insert(child.text).second) {
      reporter.report(reporter.values()
                          .findingAt(Code::WebverseRepeatedResource, syntax::Value(child),
                                     fmt::format("the mesh-resource {} is repeated, so WebVerse's "
                                                 "native players never finish loading",
                                                 quote(child.text)),
                                     "list each file once in an entity")
                          .fixedBy({{extentWithIndent(reporter.values().source(), child)}}));
    }
  }
}

void checkMeshFiles(const syntax::Element& element, const Entity& entity, veml::Version version,
                    const Reporter& reporter) {
  const auto* automobile = std::get_if<Automobile>(&entity.kind);
  if (automobile && automobile->wheels.empty() && version == veml::Version::V24) {
    reporter.report(Code::WebverseWheels, element,
                    fmt::format("WebVerse fails on {}, a VEML 2.4 automobile without <wheels>",
                                quote(entity.name)),
                    "give it wheels, or run 'worldc fix --upgrade'");
  }
  checkRepeatedResources(element, reporter);
  if (!std::holds_alternative<Character>(entity.kind)) {
    requireMeshResource(element, entity, reporter);
    checkSockets(element, entity, reporter);
  }
}

void checkLabel(const syntax::Element& element, const Text& text, Reporter& reporter) {
  const auto size = syntax::attributeValue(element, "font-size");
  if (!size || !reporter.wasRead(*size)) {
    return;
  }
  if (text.fontSize < 1 && !text.text.empty()) {
    reporter.report(
        Code::WebverseFontSize, *size,
        fmt::format("WebVerse shows no text at a font size of {}", text.fontSize),
        "it truncates the size to a whole number; write 1 or more, and scale the canvas");
  } else if (text.fontSize != std::trunc(text.fontSize)) {
    reporter.note(kFontSizeCut, *size);
  }
}

void noteIgnoredParts(const syntax::Element& transform, const Entity& entity, Reporter& reporter) {
  reporter.noteIfPresent(kCanvasAlignment, syntax::attributeValue(transform, "align-horizontal"));
  reporter.noteIfPresent(kCanvasAlignment, syntax::attributeValue(transform, "align-vertical"));
  const auto* pose = std::get_if<Pose>(&entity.transform);
  if (pose && pose->scale != Pose().scale &&
      (std::holds_alternative<Light>(entity.kind) || std::holds_alternative<Audio>(entity.kind) ||
       std::holds_alternative<Terrain>(entity.kind))) {
    reporter.note(kScaleIgnored, *syntax::childValue(transform, "scale"));
  }
}

}  // namespace

void checkEntities(const Subject& subject, Reporter& reporter) {
  for (std::size_t i = 0; i < subject.entityElements.size(); ++i) {
    const syntax::Element& element = *subject.entityElements[i];
    const Entity& entity = subject.world.entities[i];
    reporter.noteIfPresent(kOnLoadEvent, syntax::attributeValue(element, "on-load-event"));
    if (const syntax::Element* transform = element.child("transform")) {
      noteIgnoredParts(*transform, entity, reporter);
    }
    checkSynchronizer(element, entity, subject.world, reporter);
    if (const auto* terrain = std::get_if<Terrain>(&entity.kind)) {
      checkTerrain(subject, element, *terrain, reporter);
    } else if (const auto* text = std::get_if<Text>(&entity.kind)) {
      checkLabel(element, *text, reporter);
    } else if (std::holds_alternative<Primitive>(entity.kind)) {
      checkSockets(element, entity, reporter);
    } else if (std::holds_alternative<Water>(entity.kind)) {
      requireChildren(element,
                      words("shallow-color", "deep-color", "specular-color", "scattering-color"),
                      entity, reporter);
    } else if (meshFilesOf(entity.kind)) {
      checkMeshFiles(element, entity, subject.version, reporter);
    }
  }
}

}  // namespace worldc::webverse
