#pragma once

#include <cstddef>
#include <deque>
#include <unordered_map>

#include "worldc/validator/xml3d/document.h"

namespace worldc::xml3d {

/// What one step of resolving knows of each of a kind of item, by the items' serial numbers.
/// Items are mostly visited in the order that they were made, which a hash table would scatter.
template <class Note>
class SideTable {
 public:
  /// The reference stays valid as the table grows.
  Note& operator[](std::size_t serial) {
    if (serial >= notes_.size()) {
      notes_.resize(serial + 1);
    }
    return notes_[serial];
  }

 private:
  std::deque<Note> notes_;
};

/// The same for nodes, whose documents other compilations share.
template <class Note>
class NodeTable {
 public:
  Note& operator[](const Node& node) {
    if (node.document != lastDocument_) {
      lastDocument_ = node.document;
      lastTable_ = &tables_[node.document];
    }
    return (*lastTable_)[node.document->indexOf(node)];
  }

 private:
  std::unordered_map<const Document*, SideTable<Note>> tables_;
  const Document* lastDocument_ = nullptr;
  SideTable<Note>* lastTable_ = nullptr;
};

}  // namespace worldc::xml3d
