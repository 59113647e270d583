#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include <tree_sitter/api.h>

namespace worldc::js {

const TSLanguage* grammar();

/// What tree-sitter makes of a text, up to and a little past its first error.
class ConcreteTree {
 public:
  /// Gives up on a faulty text once that takes long, as recovering from errors can.
  static ConcreteTree parse(std::string_view text);

  /// Stops at the first token that the grammar has no place for, which is slower. `quick` is what
  /// `parse` gave for the same text.
  static ConcreteTree parseToFirstError(std::string_view text, const ConcreteTree& quick);

  TSNode root() const { return ts_tree_root_node(tree_.get()); }
  bool isValid() const { return !isCutShort_ && !ts_node_has_error(root()); }
  /// After `parseToFirstError`: the end of the last token that fits.
  std::size_t errorOffset() const { return errorOffset_; }

 private:
  std::unique_ptr<TSTree, decltype(&ts_tree_delete)> tree_{nullptr, ts_tree_delete};
  bool isCutShort_ = false;
  std::size_t errorOffset_ = 0;
};

/// Walks a tree in the order of its text.
class Cursor {
 public:
  explicit Cursor(TSNode root) : cursor_(ts_tree_cursor_new(root)) {}
  Cursor(const Cursor&) = delete;
  Cursor& operator=(const Cursor&) = delete;
  ~Cursor() { ts_tree_cursor_delete(&cursor_); }

  TSNode node() const { return ts_tree_cursor_current_node(&cursor_); }
  TSFieldId field() const { return ts_tree_cursor_current_field_id(&cursor_); }
  bool toFirstChild() { return ts_tree_cursor_goto_first_child(&cursor_); }
  bool toNextSibling() { return ts_tree_cursor_goto_next_sibling(&cursor_); }
  bool toParent() { return ts_tree_cursor_goto_parent(&cursor_); }

 private:
  TSTreeCursor cursor_;
};

}  // namespace worldc::js
