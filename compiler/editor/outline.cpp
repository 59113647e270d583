#include "worldc/compiler/editor/outline.h"

#include <algorithm>

#include "worldc/compiler/editor/entities.h"
#include "worldc/compiler/editor/occurrences.h"

namespace worldc::editor {
namespace {

std::string_view labelOf(const Element& element) {
  for (const std::string_view attribute : words("tag", "id", "name", "to", "input")) {
    if (const std::string_view name = trim(element.attributeText(attribute)); !name.empty()) {
      return name;
    }
  }
  return element.is("script") && namesScriptFile(element.text) ? trim(element.text) : "";
}

std::optional<OutlineKind> outlineKindOf(const ParsedFile& file, const Element& element) {
  if (isEntityElement(file, element)) {
    return OutlineKind::Entity;
  }
  if (!file.ruleOf(element) || element.name() == "scenario") {
    return std::nullopt;
  }
  if (std::ranges::count(words("metadata", "environment", "xml3d", "defs", "attach"),
                         element.name()) != 0) {
    return OutlineKind::Section;
  }
  if (element.space() == syntax::Namespace::Sim) {
    return OutlineKind::Behaviour;
  }
  if (element.is("script") || element.is("inputevent")) {
    return OutlineKind::Code;
  }
  if (element.is("asset")) {
    return OutlineKind::Asset;
  }
  return labelOf(element).empty() ? std::nullopt : std::optional(OutlineKind::Data);
}

void addItemsWithin(const ParsedFile& file, const Element& parent,
                    std::vector<OutlineItem>& items) {
  for (const Element& element : parent.children()) {
    const std::optional<OutlineKind> kind = outlineKindOf(file, element);
    if (!kind) {
      addItemsWithin(file, element, items);
      continue;
    }
    const std::string_view type = schema::typeNameOf(element);
    const std::string_view sort = type.empty() ? element.qname->written : type;
    const std::string_view label = labelOf(element);
    items.push_back({std::string(label.empty() ? sort : label),
                     std::string(label.empty() ? "" : sort), *kind,
                     file.text.rangeOf(Span{element.offset, element.end - element.offset}),
                     file.text.rangeOf(label.empty() ? nameSpanOf(element) : file.spanOf(label))});
    addItemsWithin(file, element, items.back().children);
  }
}

}  // namespace

std::vector<OutlineItem> outlineOf(Snapshot& snapshot, const ParsedFile& file) {
  std::vector<OutlineItem> items;
  if (file.hasSchema()) {
    addItemsWithin(file, file.tree().root(), items);
  } else if (file.kind == FileKind::Script) {
    for (const Occurrence& name : namesIn(snapshot, file).occurrences) {
      if (name.use == Use::Definition) {
        const Range range = file.text.rangeOf(name.span);
        items.push_back({name.symbol.name, "", OutlineKind::Code, range, range});
      }
    }
  }
  return items;
}

}  // namespace worldc::editor
