#include "worldc/compiler/editor/completion.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/compiler/editor/cursor.h"
#include "worldc/compiler/editor/value_completion.h"
#include "worldc/validator/schema/documentation.h"
#include "worldc/validator/veml/version.h"

namespace worldc::editor {
namespace {

using syntax::Namespace;

/// XML3D's schema also has each name in lower case, which is how HTML is read.
bool isLowerCaseTwin(const schema::AttributeRule& rule, const schema::SchemaType& type) {
  return std::ranges::any_of(type.attributes, [&](const schema::AttributeRule& other) {
    return other.name != rule.name && lowerCase(other.name) == rule.name;
  });
}

/// Completes the names of markup from the schema.
class NameCompleter {
 public:
  NameCompleter(const ParsedFile& file, const Cursor& cursor) : file_(file), cursor_(cursor) {}

  /// `opener` is the `<`, if that has not been typed.
  std::vector<Completion> elements(const Element& parent, std::string_view opener) && {
    if (const schema::SchemaType* type = file_.typeOf(parent)) {
      for (const schema::ChildSlot& slot : type->slots) {
        if (slot.repeats || !isFilled(slot, parent)) {
          addElements(slot, parent, opener);
        }
      }
    } else if (file_.kind == FileKind::Veml && !parent.parent() &&
               (!file_.documentElement() || file_.documentElement() == cursor_.element)) {
      add(CompletionKind::Element, "veml",
          schema::documentationOf(*file_.schema, file_.schema->roots.front()))
          .text = fmt::format(R"({}veml xmlns="{}" xmlns:xsi="{}")", opener,
                              veml::namespaceOf(veml::kLatestVersion), syntax::kXsiNamespace);
    }
    return std::move(items_);
  }

  std::vector<Completion> attributes() && {
    const Element& element = *cursor_.element;
    const schema::ElementRule* rule = file_.ruleOf(element);
    if (!rule) {
      return {};
    }
    if (!typesFor(file_, element).empty() && isMissing("xsi:type")) {
      const Prefix xsi = prefixFor(element, syntax::kXsiNamespace, "xsi");
      addAttribute(xsi.text + "type", {"The kind of the element.", "type"}).declaration =
          xsi.declaration;
    }
    const schema::SchemaType& type = *file_.typeOf(element);
    for (const bool required : {true, false}) {
      for (const schema::AttributeRule& attribute : type.attributes) {
        if (attribute.required == required && isMissing(attribute.name) &&
            !isLowerCaseTwin(attribute, type)) {
          addAttribute(attribute.name, schema::documentationOf(*file_.schema, attribute)).detail +=
              required ? ", required" : "";
        }
      }
    }
    return std::move(items_);
  }

  std::vector<Completion> endTag() && {
    if (cursor_.element->parent()) {
      const bool closed = file_.source.text.substr(cursor_.word.end()).starts_with('>');
      add(CompletionKind::Element, std::string(cursor_.element->qname->written), {}).text +=
          closed ? "" : ">";
    }
    return std::move(items_);
  }

  std::vector<Completion> codes() && {
    for (const CodeInfo& info : allCodes()) {
      if (info.grade != Grade::Fatal) {
        add(CompletionKind::Word, std::string(info.name), {}).detail = info.meaning;
      }
    }
    return std::move(items_);
  }

 private:
  struct Prefix {
    std::string text;  ///< With its colon.
    std::optional<TextEdit> declaration;
  };

  Completion& add(CompletionKind kind, const std::string& name,
                  const schema::Documentation& about) {
    return items_.emplace_back(Completion{kind, name, std::string(about.typeName),
                                          std::string(about.text),
                                          cursor_.offset - cursor_.word.offset, name});
  }

  Completion& addAttribute(const std::string& name, const schema::Documentation& about) {
    Completion& item = add(CompletionKind::Attribute, name, about);
    item.takesValue = !file_.source.text.substr(cursor_.word.end()).starts_with('=');
    return item;
  }

  void addElements(const schema::ChildSlot& slot, const Element& parent, std::string_view opener) {
    for (const schema::ElementRule& rule : slot.choices) {
      Prefix prefix;
      if (rule.space == parent.space()) {
        prefix.text = parent.qname->prefix();
      } else if (rule.space == Namespace::Sim) {
        prefix = prefixFor(parent, syntax::kSimNamespace, "sim");
      }
      Completion& item = add(CompletionKind::Element, prefix.text + rule.name,
                             schema::documentationOf(*file_.schema, rule));
      item.text.insert(0, opener);
      item.declaration = prefix.declaration;
    }
  }

  /// Only the children before the cursor count, as a missing end tag misplaces those after it.
  bool isFilled(const schema::ChildSlot& slot, const Element& parent) const {
    for (const Element& child : parent.children()) {
      const schema::ElementRule* rule = file_.ruleOf(child);
      if (&child != cursor_.element && child.offset < cursor_.offset && rule &&
          std::ranges::any_of(slot.choices, [&](const auto& choice) { return &choice == rule; })) {
        return true;
      }
    }
    return false;
  }

  bool isMissing(std::string_view name) const {
    return std::ranges::none_of(cursor_.element->attributes(), [&](const syntax::Attribute& one) {
      return &one != cursor_.attribute && equalIgnoringCase(one.name(), name);
    });
  }

  Prefix prefixFor(const Element& scope, std::string_view uri, std::string_view usual) const {
    for (const Element* element = &scope; element; element = element->parent()) {
      for (const syntax::Attribute& attribute : element->attributes()) {
        if (attribute.qname->prefix() == "xmlns:" && attribute.value() == uri) {
          return {fmt::format("{}:", attribute.qname->local())};
        }
      }
    }
    Prefix prefix{fmt::format("{}:", usual)};
    if (file_.tree().markup != syntax::Markup::Html) {
      prefix.declaration = {file_.text.rangeOf(Span{nameSpanOf(*file_.documentElement()).end()}),
                            fmt::format(R"( xmlns:{}="{}")", usual, uri)};
    }
    return prefix;
  }

  const ParsedFile& file_;
  const Cursor& cursor_;
  std::vector<Completion> items_;
};

}  // namespace

std::vector<Completion> completionsAt(Snapshot& snapshot, const ParsedFile& file,
                                      std::size_t offset) {
  const Cursor cursor(file, offset);
  if (!file.hasSchema() && file.kind != FileKind::Script) {
    return {};
  }
  NameCompleter names(file, cursor);
  switch (cursor.spot) {
    case Spot::Nothing: return {};
    case Spot::Suppression: return std::move(names).codes();
    case Spot::ElementName: return std::move(names).elements(*cursor.element->parent(), "");
    case Spot::EndTagName: return std::move(names).endTag();
    case Spot::AttributeName: return std::move(names).attributes();
    case Spot::Content:
      if (const schema::SchemaType* type = file.typeOf(*cursor.element);
          type ? type->content != schema::Content::Text : !cursor.element->parent()) {
        return std::move(names).elements(*cursor.element, "<");
      }
      break;
    case Spot::AttributeValue:
    case Spot::ScriptText: break;
  }
  return completeValue(snapshot, file, cursor);
}

}  // namespace worldc::editor
