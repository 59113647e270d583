#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "worldc/validator/diagnostics/diagnostic.h"

namespace worldc {

/// A text that remembers, through any number of edits, which of its parts are still the original's.
/// So showing what changed needs no search for likeness.
class EditedText {
 public:
  /// A stretch that both texts have.
  struct Kept {
    std::size_t originalOffset = 0;
    std::size_t currentOffset = 0;
    std::size_t length = 0;
  };

  EditedText() = default;
  explicit EditedText(std::string text)
      : original_(std::move(text)), current_(original_), kept_{{0, 0, original_.size()}} {}

  /// The changes do not overlap, and their offsets are those of the current text.
  void apply(std::vector<TextChange> changes);

  const std::string& original() const { return original_; }
  const std::string& current() const { return current_; }
  /// In order.
  std::span<const Kept> kept() const { return kept_; }

 private:
  std::string original_;
  std::string current_;
  std::vector<Kept> kept_;
};

}  // namespace worldc
