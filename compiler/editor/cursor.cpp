#include "worldc/compiler/editor/cursor.h"

#include <algorithm>

#include "worldc/compiler/editor/recovering_parser.h"

namespace worldc::editor {
namespace {

Span wordAround(std::string_view text, std::size_t offset) {
  std::size_t start = offset;
  std::size_t end = offset;
  while (start > 0 && isMarkupNameCharacter(text[start - 1])) {
    --start;
  }
  while (end < text.size() && isMarkupNameCharacter(text[end])) {
    ++end;
  }
  return {start, end - start};
}

/// Whether the next word after this part of a comment is a code.
bool expectsCode(std::string_view comment) {
  const std::size_t addressee = comment.rfind("worldc:");
  if (addressee == std::string_view::npos) {
    return false;
  }
  const std::string_view rest = trim(comment.substr(comment.find(':', addressee) + 1));
  return rest.starts_with("allow") && rest.find_first_of("(*>") == std::string_view::npos;
}

/// The comment, instruction or stray end tag whose start lies before the offset, and its end not.
const syntax::Node* nodeAround(const syntax::Tree& tree, std::size_t offset) {
  const std::size_t earlier = tree.nodes.size() - tree.nodesFrom(offset).size();
  const syntax::Node* node = earlier == 0 ? nullptr : &tree.nodes[earlier - 1];
  const bool within = node && touches(node->span, offset) &&
                      (offset < node->span.end() || !tree.textOf(node->span).ends_with('>'));
  return within ? node : nullptr;
}

/// Whether its start tag lacks the `>`.
bool isUnfinished(const syntax::Tree& tree, const Element& element) {
  return element.parent() && tree.text[element.contentOffset() - 1] != '>';
}

/// The innermost that starts before the offset, and that no markup has closed by then.
const Element& openElementAt(const syntax::Tree& tree, std::size_t offset) {
  const Element* element = offset == 0 ? nullptr : tree.elementAt(offset - 1);
  if (element && element->end <= offset && (element->endTagSize > 0 || element->selfClosing)) {
    element = element->parent();
  }
  return element ? *element : tree.root();
}

}  // namespace

Cursor::Cursor(const ParsedFile& file, std::size_t at)
    : offset(at),
      word(wordAround(file.source.text, at)),
      typed(file.source.text.substr(word.offset, at - word.offset)) {
  if (file.isMarkup()) {
    placeInMarkup(file);
  } else if (file.kind == FileKind::Script) {
    spot = expectsCode(file.text.lineBefore(word.offset)) ? Spot::Suppression : Spot::ScriptText;
  }
}

void Cursor::placeInMarkup(const ParsedFile& file) {
  const syntax::Tree& tree = file.tree();
  const std::string_view before = tree.text.substr(0, word.offset);
  if (const syntax::Node* node = nodeAround(tree, offset);
      node && node->kind != syntax::NodeKind::Ignored && node->kind != syntax::NodeKind::Cdata) {
    const bool isCode = expectsCode(before.substr(std::min(node->span.offset, before.size())));
    spot = isCode ? Spot::Suppression : Spot::Nothing;
    return;
  }
  if (before.ends_with("</")) {
    spot = Spot::EndTagName;
    element = &openElementAt(tree, word.offset - 2);
    element = isUnfinished(tree, *element) ? element->parent() : element;
    return;
  }
  element = &openElementAt(tree, offset);
  if (offset < element->contentOffset() || isUnfinished(tree, *element)) {
    placeInStartTag(file);
  } else if (offset <= element->contentEnd()) {
    spot = Spot::Content;
    takeValueFrom(file, element->contentOffset());
  }
}

void Cursor::placeInStartTag(const ParsedFile& file) {
  if (touches(nameSpanOf(*element), offset)) {
    spot = Spot::ElementName;
    return;
  }
  for (const syntax::Attribute& candidate : element->attributes()) {
    const Span name = nameSpanOf(*element, candidate);
    const Span value = file.spanOf(candidate.value());
    if (touches(name, offset)) {
      spot = Spot::AttributeName;
      attribute = &candidate;
      return;
    }
    if (touches(value, offset)) {
      spot = Spot::AttributeValue;
      attribute = &candidate;
      return takeValueFrom(file, value.offset);
    }
  }
  spot = isSpace(file.source.text[offset - 1]) ? Spot::AttributeName : Spot::Nothing;
}

void Cursor::takeValueFrom(const ParsedFile& file, std::size_t start) {
  start = std::max(start, offset - file.text.lineBefore(offset).size());
  typed = file.source.text.substr(start, offset - start);
  typed.remove_prefix(std::min(typed.find_first_not_of(" \t"), typed.size()));
}

}  // namespace worldc::editor
