#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>

#include "worldc/compiler/editor/text.h"
#include "worldc/validator/schema/documentation.h"
#include "worldc/validator/source.h"

namespace worldc::editor {

using syntax::Element;

enum class FileKind : std::uint8_t { Other, Script, StyleSheet, Page, Veml, Xml3d, Scenario };

bool isScriptName(std::string_view name);
bool isScenario(std::string_view text);

/// A file as the editor's features see it. Markup has a tree, however faulty it is.
class ParsedFile {
 public:
  /// `named` is the path that its relative URLs start from.
  ParsedFile(Path realPath, Path named, Text content);
  ParsedFile(const ParsedFile&) = delete;
  ParsedFile& operator=(const ParsedFile&) = delete;

  bool isMarkup() const { return kind >= FileKind::Page; }
  bool hasSchema() const { return schema != nullptr; }
  const syntax::Tree& tree() const { return source.tree; }

  /// The first element, if there is one.
  const Element* documentElement() const;
  /// Null if the element is not one of the language, or is out of place.
  const schema::ElementRule* ruleOf(const Element& element) const;
  /// With `xsi:type` applied. An element of XML3D that the schema lacks takes its parent's.
  const schema::SchemaType* typeOf(const Element& element) const;
  /// Of the attribute, or of the element whose text it is. Empty if the schema lacks it.
  const schema::Documentation& documentationOf(const syntax::Value& value) const;
  /// The first that has it.
  const Element* elementWithId(std::string_view id) const;

  /// Where a part of the text, or of a value of the tree, is written.
  Span spanOf(std::string_view part) const;
  FileRange rangeOf(Span span) const { return {real, text.rangeOf(span)}; }

  const Path real;
  const Path file;
  const Text text;
  Source source;
  FileKind kind = FileKind::Other;
  const schema::Schema* schema = nullptr;

 private:
  struct Typing {
    const schema::ElementRule* rule = nullptr;
    const schema::SchemaType* type = nullptr;
  };

  const schema::Schema* chooseSchema() const;
  Typing typingOf(const Element& element) const;

  std::vector<Typing> typings_;  ///< One for each element.
  std::unordered_map<std::string_view, const Element*> ids_;
  mutable std::unordered_map<const void*, schema::Documentation> documentation_;  ///< By rule.
};

/// The name in its start tag.
inline Span nameSpanOf(const Element& element) {
  return {element.offset + 1, element.qname->written.size()};
}

inline Span nameSpanOf(const Element& element, const syntax::Attribute& attribute) {
  return {element.offset + attribute.offsetInTag, attribute.qname->written.size()};
}

}  // namespace worldc::editor
