#include "worldc/compiler/xml3d/asset_table.h"

#include <algorithm>
#include <numeric>

#include "worldc/format/support/text.h"

namespace worldc::xml3d {
namespace {

bool isPattern(std::string_view term) { return term == "*" || term.starts_with('.'); }

/// `a` for `.a.b`, and nothing for `*`.
std::string_view firstClassOf(std::string_view pattern) {
  pattern.remove_prefix(1);
  return trim(pattern.substr(0, pattern.find('.')));
}

}  // namespace

std::vector<const Node*> Entry::layers() const {
  std::size_t count = 0;
  for (const Entry* entry = this; entry && entry->layer; entry = entry->below) {
    ++count;
  }
  std::vector<const Node*> all(count);
  for (const Entry* entry = this; count > 0; entry = entry->below) {
    all[--count] = entry->layer;
  }
  return all;
}

Pick::Pick(const Selector& selector) {
  for (const Token& term : selector.terms) {
    (isPattern(term.text) ? patterns : names).insert(term.text);
  }
}

void Pick::intersect(const Pick& other) {
  patterns.clear();
  std::erase_if(names, [&](std::string_view name) { return !other.names.contains(name); });
}

void Table::setEntry(std::size_t position, const Entry& entry) {
  // A layer only ever adds classes, at the end.
  const bool isNew = position == entries.size() || entry.classes.empty();
  for (const std::string_view added :
       std::span(entry.classes).subspan(isNew ? 0 : entries[position].classes.size())) {
    classed.emplace(added, position);
  }
  entries.set(position, entry);
}

bool Table::draws(const Entry& entry) const {
  return entry.mesh && (!pick || pick->names.contains(entry.name) ||
                        std::ranges::any_of(pick->patterns, [&](std::string_view pattern) {
                          return termSelects(pattern, entry.name, entry.classes);
                        }));
}

Positions Table::drawnEntries() const {
  Positions drawn;
  if (pick) {
    std::ranges::for_each(pick->names, [&](std::string_view term) { select(term, drawn); });
    std::ranges::for_each(pick->patterns, [&](std::string_view term) { select(term, drawn); });
    sortUnique(drawn);
  } else {
    drawn.resize(entries.size());
    std::iota(drawn.begin(), drawn.end(), 0);
  }
  std::erase_if(drawn, [&](std::size_t position) { return !entries[position].mesh; });
  return drawn;
}

void Table::select(std::string_view term, Positions& selected) const {
  const auto consider = [&](std::size_t position) {
    if (const Entry& entry = entries[position]; termSelects(term, entry.name, entry.classes)) {
      selected.push_back(position);
    }
  };
  if (!isPattern(term)) {
    if (const auto position = entries.find(term)) {
      selected.push_back(*position);
    }
  } else if (const std::string_view first = firstClassOf(term); !first.empty()) {
    for (const Table* table = this; table; table = table->base) {
      const auto [begin, end] = table->classed.equal_range(first);
      std::for_each(begin, end, [&](const auto& member) { consider(member.second); });
    }
  } else {
    for (std::size_t i = 0; i < entries.size(); ++i) {
      consider(i);
    }
  }
}

void sortUnique(Positions& positions) {
  std::ranges::sort(positions);
  positions.erase(std::ranges::unique(positions).begin(), positions.end());
}

}  // namespace worldc::xml3d
