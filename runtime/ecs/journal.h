#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "worldc/runtime/ecs/entity_id.h"

namespace worldc::sim {

/// The latest changes to which entities are alive and which components they have. A reader keeps
/// its place, and so need not search all entities for what is new.
class Journal {
 public:
  enum class Kind : std::uint8_t {
    Created,
    Changed,  ///< A component was added to a live entity, or removed from it.
    Destroyed,
  };

  struct Entry {
    EntityId entity;
    Kind kind;
  };

  /// The place after the last entry.
  std::uint64_t end() const { return dropped_ + entries_.size(); }

  /// Nothing if the place is so long ago that a search of all entities would be as quick.
  std::optional<std::span<const Entry>> since(std::uint64_t place) const {
    if (place < dropped_) {
      return std::nullopt;
    }
    return std::span(entries_).subspan(place - dropped_);
  }

  void add(Entry entry, std::size_t liveEntities) {
    constexpr std::size_t kFewestKept = 256;
    if (const std::size_t kept = kFewestKept + liveEntities / 4; entries_.size() >= 2 * kept) {
      dropped_ += entries_.size() - kept;
      entries_.erase(entries_.begin(), entries_.end() - static_cast<std::ptrdiff_t>(kept));
    }
    entries_.push_back(entry);
  }

  /// For when handles take on new meanings.
  void forgetAll() {
    dropped_ = end() + 1;
    entries_.clear();
  }

 private:
  std::uint64_t dropped_ = 0;
  std::vector<Entry> entries_;
};

}  // namespace worldc::sim
