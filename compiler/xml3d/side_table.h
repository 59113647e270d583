#pragma once

#include <cstddef>
#include <deque>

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

}  // namespace worldc::xml3d
