#include "worldc/compiler/editor/parsed_file.h"

#include "worldc/compiler/editor/recovering_parser.h"
#include "worldc/compiler/files/find_sources.h"
#include "worldc/format/support/url.h"
#include "worldc/validator/language.h"
#include "worldc/validator/syntax/xml/prolog.h"
#include "worldc/validator/veml/root.h"
#include "worldc/validator/xml3d/dialect.h"

namespace worldc::editor {
namespace {

std::string_view rootNameOf(std::string_view text) {
  return syntax::withoutPrefix(xml::findRootName(text).value_or(""));
}

FileKind kindOfSource(const Source& source) {
  const std::string name = lowerCase(source.name);
  if (!hasSourceSuffix(name)) {
    if (isScriptName(name)) {
      return FileKind::Script;
    }
    return name.ends_with(".css") ? FileKind::StyleSheet : FileKind::Other;
  }
  if (equalIgnoringCase(rootNameOf(source.text), "veml")) {
    return FileKind::Veml;
  }
  if (isScenario(source.text)) {
    return FileKind::Scenario;
  }
  if (markupOfXml3d(source)) {
    return FileKind::Xml3d;
  }
  return hasCommonSuffix(name) ? FileKind::Page : FileKind::Veml;
}

syntax::Markup markupOfSource(const Source& source, FileKind kind) {
  const std::string name = lowerCase(source.name);
  if (kind == FileKind::Xml3d) {
    return *markupOfXml3d(source);
  }
  return name.ends_with(".html") || name.ends_with(".htm") ? syntax::Markup::Html
                                                           : syntax::Markup::Xml;
}

veml::Version versionOfVeml(const Element* root, const syntax::Tree& tree) {
  for (const syntax::Attribute& attribute : (root ? *root : tree.root()).attributes()) {
    if (attribute.name().starts_with("xmlns") &&
        attribute.value().starts_with(veml::kNamespaceStem)) {
      return meaningOf<veml::Version>(attribute.value().substr(veml::kNamespaceStem.size()))
          .value_or(veml::kLatestVersion);
    }
  }
  return veml::inferVersion(tree);
}

}  // namespace

bool isScriptName(std::string_view name) { return lowerCase(name).ends_with(".js"); }

bool isScenario(std::string_view text) {
  return rootNameOf(text) == "scenario" && text.find(syntax::kSimNamespace) != std::string::npos;
}

ParsedFile::ParsedFile(Path realPath, Path named, Text content)
    : real(std::move(realPath)),
      file(std::move(named)),
      text(std::move(content)),
      source(file.native(), text.content()),
      kind(kindOfSource(source)) {
  source.tree.text = source.text;
  if (!isMarkup()) {
    return;
  }
  // Features recurse over the tree, so a raised limit on nesting does not apply.
  syntax::ParseOptions options = xml3d::parseOptions(markupOfSource(source, kind), Limits());
  ++options.maxDepth;  // For the root that has no tags.
  source.tree = parseRecovering(source.text, options);
  schema = chooseSchema();
  typings_.reserve(tree().elements.size());
  for (const Element& element : tree().elements) {
    typings_.push_back(schema && element.parent() ? typingOf(element) : Typing());
    if (const syntax::Attribute* id = element.attribute("id")) {
      ids_.try_emplace(id->value(), &element);
    }
  }
}

const schema::Schema* ParsedFile::chooseSchema() const {
  switch (kind) {
    case FileKind::Veml: return &veml::grammarOf(versionOfVeml(documentElement(), tree())).schema();
    case FileKind::Xml3d: return &xml3d::grammar().schema();
    case FileKind::Scenario: return &schema::Grammar::named("sim.xsd").schema();
    default: return nullptr;
  }
}

ParsedFile::Typing ParsedFile::typingOf(const Element& element) const {
  const schema::SchemaType* around = typeOf(*element.parent());
  const schema::ElementRule* rule =
      around ? around->findChild(element.space(), element.name()) : nullptr;
  for (const schema::ElementRule& root : schema->roots) {
    if (!rule && root.space == element.space() && equalIgnoringCase(root.name, element.name())) {
      rule = &root;
    }
  }
  if (!rule) {
    return {nullptr, kind == FileKind::Xml3d ? around : nullptr};
  }
  const schema::SchemaType* stated = schema->findType(schema::typeNameOf(element));
  return {rule, stated && stated->isOrExtends(*rule->type) ? stated : rule->type};
}

const Element* ParsedFile::documentElement() const {
  return tree().elements.size() > 1 ? &tree().elements[1] : nullptr;
}

const schema::ElementRule* ParsedFile::ruleOf(const Element& element) const {
  return typings_[tree().indexOf(element)].rule;
}

const schema::SchemaType* ParsedFile::typeOf(const Element& element) const {
  return typings_[tree().indexOf(element)].type;
}

const schema::Documentation& ParsedFile::documentationOf(const syntax::Value& value) const {
  const auto lookUp = [&](const auto* rule) -> const schema::Documentation& {
    const auto [known, added] = documentation_.try_emplace(rule);
    if (added && rule) {
      known->second = schema::documentationOf(*schema, *rule);
    }
    return known->second;
  };
  const schema::ElementRule* rule = ruleOf(value.element());
  return rule && value.attribute() ? lookUp(typeOf(value.element())->findAttribute(value.name()))
                                   : lookUp(rule);
}

const Element* ParsedFile::elementWithId(std::string_view id) const {
  const auto found = ids_.find(id);
  return found == ids_.end() ? nullptr : found->second;
}

Span ParsedFile::spanOf(std::string_view part) const {
  return tree().spanOf(part).value_or(Span());
}

}  // namespace worldc::editor
