#include "worldc/validator/veml/upgrade.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "worldc/validator/veml/document.h"
#include "worldc/validator/veml/terrain.h"
#include "worldc/validator/webverse/webverse.h"
#include "worldc/validator/xml/places.h"
#include "worldc/validator/xml/rewriting.h"
#include "worldc/validator/xml/violations.h"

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
std::optional<ParsedDocument> parseQuietly(const Source& source, const Limits& limits) {
  const Policy policy;
  Findings unheard(policy);
  return parseDocument(source, {unheard, limits});
}

/// A world keeps the elements that the schema has no place for word for word, so no step may lie
/// in one.
void spareUnlisted(const Source& source, const ParsedDocument& document,
                   std::vector<Replacement>& steps) {
  xml::findViolations(document.tree, grammarOf(document.version));  // Marks those elements.
  std::map<std::size_t, std::size_t> startsByEnd;
  const std::vector<xml::Element>& elements = document.tree.elements;
  for (std::size_t i = 0; i < elements.size(); ++i) {
    if (elements[i].unlisted) {
      startsByEnd[xml::extentOf(source, elements[i]).end().offset] = elements[i].offset;
      i += elements[i].descendantCount;
    }
  }
  std::erase_if(steps, [&](const Replacement& step) {
    const auto unlisted = startsByEnd.upper_bound(step.place.offset);
    return unlisted != startsByEnd.end() && unlisted->second <= step.place.offset;
  });
}

/// Types are renamed in comments too: WebVerse refuses a file of 3.0 with an old name anywhere.
void renameTypes(const Source& source, std::vector<Replacement>& steps) {
  std::string_view rest = source.text;
  const std::vector<Place> names = webverse::findOldTypeNames(source);
  auto name = names.begin();
  while (const auto markup = xml::findMarkup(rest)) {
    const Place place = placeWithin(source, markup->text);
    name = std::ranges::lower_bound(name, names.end(), place.offset, {}, &Place::offset);
    const bool renames = markup->opensElement() || markup->text.starts_with("<!--");
    for (; renames && name != names.end() && name->offset < place.end().offset; ++name) {
      const std::string_view before = markup->text.substr(0, name->offset - place.offset);
      const std::string_view attribute = trim(before.substr(0, before.rfind('=')));
      const std::string_view value = trim(before.substr(before.rfind('=') + 1));
      if (attribute.ends_with(":type") && !value.empty() &&
          value.find(value.front(), 1) == std::string_view::npos) {
        steps.push_back({*name, std::string(shortTypeName(name->text()))});
      }
    }
    rest = xml::after(rest, markup->text);
  }
}

std::vector<Replacement> renameForLatest(const Source& source, const ParsedDocument& document) {
  const std::string former = namespaceOf(document.version);
  std::vector<Replacement> steps;
  for (const xml::Element& element : document.tree.elements) {
    for (const auto& [name, value] : xml::rawAttributes(xml::startTagOf(source, element).text)) {
      if (name == "enabled" && element.is("lite-fog") && !element.attribute("fog-enabled")) {
        steps.push_back({placeWithin(source, name), "fog-enabled"});
      }
      if (!name.starts_with("xmlns") && !name.ends_with(":schemaLocation")) {
        continue;
      }
      for (auto at = value.find(former); at != std::string_view::npos;
           at = value.find(former, at + 1)) {
        steps.push_back(
            {placeWithin(source, value.substr(at, former.size())), namespaceOf(kLatestVersion)});
      }
    }
  }
  renameTypes(source, steps);
  spareUnlisted(source, document, steps);
  return steps;
}

/// The text of a child that the owner lacks, if a default can stand for it.
std::optional<std::string> defaultChild(const Source& source, const xml::Element& owner,
                                        std::string_view name) {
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
                     xml::prefixOf(source, owner), name, *text);
}

std::vector<Replacement> writeOutDefaults(const Source& source, const xml::Tree& tree) {
  std::vector<Replacement> steps;
  std::map<const xml::Element*, std::vector<std::string>> children;
  for (const xml::Violation& violation : xml::findViolations(tree, grammarOf(kLatestVersion))) {
    const xml::Element& owner = *violation.owner;
    // Where something misspelt stands for it, a default would hide the slip.
    if (violation.child || violation.attribute || owner.space != xml::Namespace::Own) {
      continue;
    }
    if (violation.kind == xml::ViolationKind::MissingElement) {
      if (auto child = defaultChild(source, owner, violation.expected.front())) {
        children[&owner].push_back(std::move(*child));
      }
    } else if (violation.kind == xml::ViolationKind::MissingAttribute) {
      if (const auto known = writtenDefaults().find(violation.expected.front());
          known != writtenDefaults().end()) {
        steps.push_back({xml::placeOf(source, owner).end(),
                         fmt::format(R"( {}="{}")", known->first, known->second)});
      }
    }
  }
  for (const auto& [owner, texts] : children) {
    steps.push_back(xml::appendChildren(source, *owner, texts));
  }
  return steps;
}

}  // namespace

std::vector<Replacement> upgradeSteps(const Source& source, const Limits& limits) {
  const std::optional<ParsedDocument> document = parseQuietly(source, limits);
  if (!document) {
    return {};
  }
  if (document->version != kLatestVersion) {
    return renameForLatest(source, *document);
  }
  std::vector<Replacement> steps;
  renameTypes(source, steps);
  spareUnlisted(source, *document, steps);
  return steps.empty() ? writeOutDefaults(source, document->tree) : steps;
}

void reportUpgradeLeftovers(const Source& source, const ReadContext& context) {
  const std::optional<ParsedDocument> document = parseQuietly(source, context.limits);
  if (!document) {
    return;
  }
  const std::vector<xml::Element>& elements = document->tree.elements;
  if (const auto first = std::ranges::find(elements, xml::Namespace::Sim, &xml::Element::space);
      first != elements.end()) {
    const auto count = std::ranges::count(elements, xml::Namespace::Sim, &xml::Element::space);
    context.findings.report(
        {Code::UpgradeLeftover, xml::placeOf(source, *first),
         "this behaviour is kept, though the official schema has no place for it" +
             andMore(static_cast<std::size_t>(count)),
         "players pass over it; a --scenario file keeps behaviours apart from the world"});
  }
  if (context.findings.targetOf(source) == Player::Webverse) {
    return;  // That target reports the names itself.
  }
  for (const Place& name : webverse::findOldTypeNames(source)) {
    context.findings.report(
        {Code::UpgradeLeftover, name,
         fmt::format("{} is kept, though WebVerse refuses a file of VEML 3.0 that holds it",
                     quote(name.text())),
         "reword or remove it"});
  }
}

}  // namespace worldc::veml
