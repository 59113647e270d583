#pragma once

#include <cstdint>
#include <optional>

#include "worldc/compiler/editor/parsed_file.h"

namespace worldc::editor {

enum class Spot : std::uint8_t {
  Nothing,
  Suppression,  ///< A comment to worldc, in markup or in a script.
  ElementName,
  EndTagName,
  AttributeName,  ///< Or a place for one, where `attribute` is null.
  AttributeValue,
  Content,
  ScriptText,
};

/// What part of a file an offset is in.
struct Cursor {
  Cursor(const ParsedFile& file, std::size_t at);

  /// For `AttributeName`, `AttributeValue` and `Content`.
  syntax::Value value() const {
    return attribute ? syntax::Value(*element, *attribute) : syntax::Value(*element);
  }

  std::size_t offset;
  Spot spot = Spot::Nothing;
  const Element* element = nullptr;  ///< For an end tag, the one that it closes or should close.
  const syntax::Attribute* attribute = nullptr;
  Span word;               ///< The name around the offset, which may be empty.
  std::string_view typed;  ///< The name or the value, up to the offset and within its line.

 private:
  void placeInMarkup(const ParsedFile& file);
  void placeInStartTag(const ParsedFile& file);
  void takeValueFrom(const ParsedFile& file, std::size_t start);
};

}  // namespace worldc::editor
