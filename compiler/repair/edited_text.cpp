#include "worldc/compiler/repair/edited_text.h"

#include <algorithm>
#include <tuple>

namespace worldc {

void EditedText::apply(std::vector<TextChange> changes) {
  std::stable_sort(changes.begin(), changes.end(), [](const TextChange& a, const TextChange& b) {
    return std::tie(a.offset, a.length) < std::tie(b.offset, b.length);
  });
  changes.push_back({current_.size()});

  std::string text;
  std::vector<Kept> kept;
  auto old = kept_.begin();
  std::size_t from = 0;
  for (const TextChange& change : changes) {
    for (; old != kept_.end() && old->currentOffset < change.offset; ++old) {
      const std::size_t oldEnd = old->currentOffset + old->length;
      const std::size_t start = std::max(from, old->currentOffset);
      if (const std::size_t end = std::min(change.offset, oldEnd); start < end) {
        kept.push_back({old->originalOffset + (start - old->currentOffset),
                        text.size() + (start - from), end - start});
      }
      if (oldEnd > change.offset) {
        break;  // The rest of it may outlast the change.
      }
    }
    text.append(current_, from, change.offset - from).append(change.text);
    from = change.offset + change.length;
  }
  current_ = std::move(text);
  kept_ = std::move(kept);
}

}  // namespace worldc
