#include "worldc/compiler/xml3d/scopes.h"

#include <algorithm>
#include <iterator>
#include <set>

namespace worldc::xml3d {
namespace {

/// What a scope costs, in steps of the session's allowance.
constexpr std::uint64_t kStepsPerScope = 100;

template <class Item>
void addChanges(const NamedList<Item>& list, Positions& positions) {
  for (const auto& [position, item] : list.changes()) {
    positions.push_back(position);
  }
  sortUnique(positions);
}

/// Adds every entry that includes one of them, directly or not.
void addIncluders(const std::vector<Positions>& includers, Positions& entries) {
  std::set<std::size_t> added;
  const auto given = static_cast<std::ptrdiff_t>(entries.size());
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (entries[i] >= includers.size()) {
      continue;  // The heir added it.
    }
    for (const std::size_t includer : includers[entries[i]]) {
      if (!std::binary_search(entries.begin(), entries.begin() + given, includer) &&
          added.insert(includer).second) {
        entries.push_back(includer);
      }
    }
  }
  std::ranges::sort(entries);
}

/// Gives both, and leaves in `undrawn` only what the heir draws in its own way.
Positions takeWith(const Positions& touched, Positions& undrawn) {
  Positions all;
  all.reserve(touched.size() + undrawn.size());
  std::ranges::set_union(touched, undrawn, std::back_inserter(all));
  std::erase_if(undrawn,
                [&](std::size_t one) { return !std::ranges::binary_search(touched, one); });
  return all;
}

}  // namespace

Scope& Scope::ownerOf(std::size_t position) {
  Scope* owner = this;
  while (owner->base && !std::ranges::binary_search(owner->touched.entries, position) &&
         !owner->results.contains(position)) {
    owner = owner->base;
  }
  return *owner;
}

Members Scope::drawnMembers() const {
  Members members{table->drawnEntries()};
  for (std::size_t i = 0; i < table->children.size(); ++i) {
    if (table->children[i].meshCount() > 0) {
      members.children.push_back(i);
    }
  }
  return members;
}

Members Scope::takeUndrawnMembers() {
  if (!base) {
    return drawnMembers();
  }
  if (!base->undrawn) {
    base->undrawn = std::make_unique<Members>(base->drawnMembers());
  }
  Members members{.children = takeWith(touched.children, base->undrawn->children)};
  std::erase_if(members.children,
                [&](std::size_t one) { return table->children[one].meshCount() == 0; });
  if (table->pick == base->table->pick) {
    members.entries = takeWith(touched.entries, base->undrawn->entries);
    std::erase_if(members.entries,
                  [&](std::size_t one) { return !table->draws(table->entries[one]); });
  } else {
    members.entries = table->drawnEntries();
  }
  return members;
}

Scope& Scopes::scopeOf(const Table& table) {
  std::unique_ptr<Scope>& scope = shared_[table.serial];
  return *(scope ? scope : scope = make(table, nullptr));
}

Scope& Scopes::childOf(Scope& scope, std::size_t position) {
  const Table& table = scope.table->children[position];
  if (table.levelsUp == 0) {
    return scopeOf(table);
  }
  std::unique_ptr<Scope>& child = scope.children[position];
  return *(child ? child : child = make(table, &scope));
}

std::unique_ptr<Scope> Scopes::make(const Table& table, Scope* parent) {
  auto scope = std::make_unique<Scope>();
  scope->table = &table;
  scope->parent = parent;
  // A nested table differs from the same table on its own only in what reaches out of it.
  const Table* base = parent ? &table : table.base;
  if (base && base->gap == table.gap && session_.workspace().context.shortcuts == Shortcuts::Take) {
    scope->base = &scopeOf(*base);
    const Dependents& dependents = dependentsIn(*scope->base);
    scope->touched = dependents.openEnded;
    if (!parent) {
      addChanges(table.entries, scope->touched.entries);
      addChanges(table.children, scope->touched.children);
    }
    addIncluders(dependents.includers, scope->touched.entries);
  }
  session_.spend(kStepsPerScope + scope->touched.entries.size() + scope->touched.children.size());
  return scope;
}

const Dependents& Scopes::dependentsIn(Scope& scope) {
  if (scope.dependents) {
    return *scope.dependents;
  }
  const Table& table = *scope.table;
  session_.spend(table.entries.size() + table.children.size());
  Dependents dependents{std::vector<Positions>(table.entries.size())};
  for (std::size_t i = 0; i < table.entries.size(); ++i) {
    for (const Node* layer : table.entries[i].layers()) {
      session_.spend(1 + layer->declaration->includes.size());
      for (const Token& path : layer->declaration->includes) {
        const bool isLocal = path.text.find('.') == std::string_view::npos;
        const auto included = isLocal ? table.entries.find(path.text) : std::nullopt;
        (included ? dependents.includers[*included] : dependents.openEnded.entries).push_back(i);
      }
    }
  }
  sortUnique(dependents.openEnded.entries);
  for (std::size_t i = 0; i < table.children.size(); ++i) {
    if (table.children[i].levelsUp > 0) {
      dependents.openEnded.children.push_back(i);
    }
  }
  return *(scope.dependents = std::make_unique<Dependents>(std::move(dependents)));
}

}  // namespace worldc::xml3d
