#include "worldc/compiler/editor/hover.h"

#include <set>

#include <fmt/core.h>

#include "worldc/compiler/editor/cursor.h"
#include "worldc/compiler/editor/purposes.h"
#include "worldc/compiler/editor/resolved_fields.h"
#include "worldc/compiler/report/code_pages.h"

namespace worldc::editor {
namespace {

using Sections = std::vector<std::string>;

/// `name` is one of the schema's, and so is safe in Markdown.
void addDocumentation(std::string_view name, const schema::Documentation& about,
                      Sections& sections) {
  constexpr std::size_t kMostWordsListed = 12;
  std::string text = fmt::format("**`{}`**", name);
  if (!about.typeName.empty()) {
    text += fmt::format(": {}", about.typeName);
  }
  if (!about.defaultValue.empty()) {
    text += fmt::format(", by default `{}`", about.defaultValue);
  }
  text += fmt::format("\n\n{}", about.text);
  if (!about.words.empty() && about.words.size() <= kMostWordsListed) {
    text += fmt::format("\n\nWords: {}.", listWords(about.words));
  }
  if (!about.example.empty()) {
    text += about.typeName.empty() ? fmt::format("\n\n```xml\n{}\n```", trim(about.example))
                                   : fmt::format("\n\nExample: `{}`", about.example);
  }
  sections.push_back(std::move(text));
}

void addResolved(Snapshot& snapshot, Declaration target, Sections& sections) {
  if (const Element* mesh = target.element->child("mesh-name")) {
    target = followReference(snapshot, *target.file, mesh->text).value_or(target);
  }
  // A sub-asset has its fields only within the asset around it.
  while (target.element->is("asset") && isAsset(*target.element->parent())) {
    target.element = target.element->parent();
  }
  if (target.file->kind == FileKind::Xml3d &&
      (isAsset(*target.element) || target.element->is("mesh"))) {
    sections.push_back(fmt::format("```text\n{}```", describeResolved(snapshot, target)));
  }
}

void describeStatedType(const ParsedFile& file, const Element& element, Sections& sections) {
  if (const schema::SchemaType* type = file.typeOf(element); type != file.ruleOf(element)->type) {
    addDocumentation(type->name, schema::documentationOf(*file.schema, *type), sections);
  }
}

void describeMarkup(Snapshot& snapshot, const ParsedFile& file, const Cursor& cursor,
                    Sections& sections) {
  const Element& element = *cursor.element;
  const syntax::Value value = cursor.value();
  const bool isValue = cursor.spot == Spot::AttributeValue || cursor.spot == Spot::Content;
  if (isValue && purposeOf(file, value) == Purpose::Url) {
    if (const std::optional<Declaration> target = followReference(snapshot, file, value.text())) {
      addResolved(snapshot, *target, sections);
    }
  } else if (cursor.spot == Spot::ElementName || cursor.spot == Spot::EndTagName) {
    addResolved(snapshot, {&file, &element}, sections);
    describeStatedType(file, element, sections);
    addDocumentation(fmt::format("<{}>", element.name()), file.documentationOf(value), sections);
  } else if (cursor.attribute && value.name() == "xsi:type") {
    describeStatedType(file, element, sections);
  } else if (cursor.attribute && file.typeOf(element)->findAttribute(value.name())) {
    if (isValue && purposeOf(file, value) == Purpose::OwnId) {
      addResolved(snapshot, {&file, &element}, sections);
    }
    addDocumentation(value.name(), file.documentationOf(value), sections);
  }
}

}  // namespace

std::optional<Hover> hoverAt(Snapshot& snapshot, const ParsedFile& file, Position position,
                             std::span<const Problem> problems) {
  const Cursor cursor(file, file.text.offsetOf(position));
  Sections sections;
  std::set<Code> codes;
  if (cursor.spot == Spot::Suppression) {
    std::string_view name = file.tree().textOf(cursor.word);
    name = name.substr(0, name.find("--"));
    if (const std::optional<Code> code = codeNamed(name)) {
      codes.insert(*code);
    }
  } else if (cursor.word.length > 0 && cursor.element && file.ruleOf(*cursor.element)) {
    describeMarkup(snapshot, file, cursor, sections);
  }
  for (const Problem& problem : problems) {
    if (problem.code && problem.range.touches({position, position})) {
      codes.insert(*problem.code);
    }
  }
  for (const Code code : codes) {
    sections.push_back(codePageInMarkdown(code));
  }
  std::string markdown;
  for (const std::string& section : sections) {
    markdown.append(markdown.empty() ? "" : "\n\n---\n\n").append(trim(section));
  }
  return markdown.empty() ? std::nullopt
                          : std::optional(Hover{markdown, file.text.rangeOf(cursor.word)});
}

}  // namespace worldc::editor
