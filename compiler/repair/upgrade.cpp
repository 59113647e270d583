#include "worldc/compiler/repair/upgrade.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "worldc/validator/schema/violations.h"
#include "worldc/validator/syntax/places.h"
#include "worldc/validator/syntax/rewriting.h"
#include "worldc/validator/veml/document.h"
#include "worldc/validator/veml/terrain.h"
#include "worldc/validator/webverse/webverse.h"

namespace worldc::veml {
namespace {

/// What the reader takes for each child or attribute that is required but absent.
const std::map<std::string_view, std::string_view>& writtenDefaults() {
  static const std::map<std::string_view, std::string_view> defaults = [] {
    std::map<std::string_view, std::string_view> texts{
        {"auto-play", "true"}, {"loop", "true"}, {"volume", "1"}, {"specular", "black"}};
    for (const std::string_view blank : words(
             "mesh-resource", "automobile-type", "wheel-submesh", "text", "color", "shallow-color",
             "deep-color", "specular-color", "scattering-color", "diffuse-texture",
             "normal-texture", "mask-texture", "position", "rotation", "connecting-offset")) {
      texts[blank] = "";
    }
    for (const std::string_view number :
         words("mass", "wheel-radius", "font-size", "priority", "pitch", "stereo-pan", "metallic",
               "smoothness", "deep-start", "deep-end", "distortion", "num-waves", "wave-amplitude",
               "wave-steepness", "wave-speed", "wave-length", "wave-scale", "wave-intensity")) {
      texts[number] = "0";
    }
    return texts;
  }();
  return defaults;
}

/// Findings are for the check that follows the upgrade.
std::optional<Document> readQuietly(Source& source, const Limits& limits) {
  Faults unreported;
  return readDocument(source, {limits}, unreported);
}

/// A world keeps the elements that the schema has no place for word for word, so no step may lie
/// in one.
void spareUnexpected(const Document& document, std::vector<Replacement>& steps) {
  std::erase_if(steps, [&](const Replacement& step) {
    const syntax::Element* around = document.source.tree.elementAt(step.place.offset);
    while (around && !document.validation.unexpected.contains(*around)) {
      around = around->parent();
    }
    return around != nullptr;
  });
}

/// Whether the text ends within the value of an `xsi:type`.
bool opensType(std::string_view text) {
  const std::string_view attribute = trim(text.substr(0, text.rfind('=')));
  const std::string_view value = trim(text.substr(text.rfind('=') + 1));
  return attribute.ends_with(":type") && !value.empty() &&
         value.find(value.front(), 1) == std::string_view::npos;
}

/// The start tag or the comment that holds the offset, as far as that.
std::string_view markupBefore(const syntax::Tree& tree, std::size_t offset) {
  if (const syntax::Element* element = tree.elementAt(offset);
      element && offset < element->contentOffset()) {
    return tree.textOf({element->offset, offset - element->offset});
  }
  const std::span earlier(tree.nodes.data(), tree.nodesFrom(offset).data());
  if (earlier.empty() || earlier.back().kind != syntax::NodeKind::Comment ||
      earlier.back().span.end() <= offset) {
    return {};
  }
  return tree.textOf({earlier.back().span.offset, offset - earlier.back().span.offset});
}

/// Types are renamed in comments too: WebVerse refuses a file of 3.0 with an old name anywhere.
void renameTypes(const Source& source, std::vector<Replacement>& steps) {
  for (const Place& name : webverse::findOldTypeNames(source)) {
    if (opensType(markupBefore(source.tree, name.offset))) {
      steps.push_back({name, std::string(shortTypeName(name.text()))});
    }
  }
}

void renameForLatest(const Document& document, std::vector<Replacement>& steps) {
  const Source& source = document.source;
  for (const syntax::Element& element : source.tree.elements) {
    if (const syntax::Attribute* old =
            element.is("lite-fog") ? element.attribute("enabled") : nullptr;
        old && !element.attribute("fog-enabled")) {
      steps.push_back({syntax::placeOf(source, element, *old), "fog-enabled"});
    }
  }
  const std::string former = namespaceOf(document.version);
  for (const syntax::Declaration& declaration : source.tree.declarations) {
    const std::string_view value = declaration.value();
    for (auto at = value.find(former); at != std::string_view::npos;
         at = value.find(former, at + 1)) {
      steps.push_back(
          {placeWithin(source, value.substr(at, former.size())), namespaceOf(kLatestVersion)});
    }
  }
}

/// The text of a child that the owner lacks, if a default can stand for it.
std::optional<std::string> defaultChild(const syntax::Element& owner, std::string_view name) {
  std::optional<std::string_view> text;
  if (const auto known = writtenDefaults().find(name); known != writtenDefaults().end()) {
    text = owner.is("transform") || owner.is("background") ? text : known->second;
  } else if ((name == "layer" || name == "layer-masks") && !owner.child("layer") &&
             !owner.child("layer-masks")) {
    text = name == "layer" ? "" : kPlaceholderMask;
  }
  if (!text) {
    return std::nullopt;
  }
  return fmt::format(fmt::runtime(text->empty() ? "<{0}{1}/>" : "<{0}{1}>{2}</{0}{1}>"),
                     owner.qname->prefix(), name, *text);
}

std::vector<Replacement> writeOutDefaults(const Document& document) {
  const Source& source = document.source;
  std::vector<Replacement> steps;
  std::map<const syntax::Element*, std::vector<std::string>> children;
  for (const schema::Violation& violation : document.validation.violations) {
    const syntax::Element& owner = *violation.owner;
    // Where something misspelt stands for it, a default would hide the slip.
    if (violation.child || violation.attribute || owner.space() != syntax::Namespace::Own) {
      continue;
    }
    if (violation.kind == schema::ViolationKind::MissingElement) {
      if (auto child = defaultChild(owner, violation.expected.front())) {
        children[&owner].push_back(std::move(*child));
      }
    } else if (violation.kind == schema::ViolationKind::MissingAttribute) {
      if (const auto known = writtenDefaults().find(violation.expected.front());
          known != writtenDefaults().end()) {
        steps.push_back({syntax::placeOf(source, owner).end(),
                         fmt::format(R"( {}="{}")", known->first, known->second)});
      }
    }
  }
  for (const auto& [owner, texts] : children) {
    steps.push_back(syntax::appendChildren(source, *owner, texts));
  }
  return steps;
}

}  // namespace

std::vector<Replacement> upgradeSteps(Source& source, const Limits& limits) {
  const std::optional<Document> document = readQuietly(source, limits);
  if (!document) {
    return {};
  }
  std::vector<Replacement> steps;
  if (document->version != kLatestVersion) {
    renameForLatest(*document, steps);
  }
  renameTypes(source, steps);
  spareUnexpected(*document, steps);
  return steps.empty() && document->version == kLatestVersion ? writeOutDefaults(*document) : steps;
}

void reportUpgradeLeftovers(Source& source, const ReadContext& context) {
  if (!readQuietly(source, context.limits)) {
    return;
  }
  const std::vector<syntax::Element>& elements = source.tree.elements;
  if (const auto first =
          std::ranges::find(elements, syntax::Namespace::Sim, &syntax::Element::space);
      first != elements.end()) {
    const auto count =
        std::ranges::count(elements, syntax::Namespace::Sim, &syntax::Element::space);
    context.findings.report(
        Finding{Code::UpgradeLeftover, syntax::placeOf(source, *first),
                "this behaviour is kept, though the official schema does not allow it",
                "players ignore it; use a --scenario file to keep behaviours out of the source"}
            .repeated(static_cast<std::size_t>(count)));
  }
  if (context.findings.targetOf(source) == Player::Webverse) {
    return;  // That target reports the names itself.
  }
  for (const Place& name : webverse::findOldTypeNames(source)) {
    context.findings.report(
        {Code::UpgradeLeftover, name,
         fmt::format("{} is kept, though WebVerse rejects a VEML 3.0 file that contains it",
                     quote(name.text())),
         "reword or remove it"});
  }
}

}  // namespace worldc::veml
