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

template <class Visit>
void forEachIncluder(const Dependents& dependents, Dependents::Includers Dependents::*of,
                     std::size_t position, const Visit& visit) {
  for (const Dependents* level = &dependents; level; level = level->inherited) {
    const auto [begin, end] = (level->*of).equal_range(position);
    std::for_each(begin, end, [&](const auto& edge) { visit(edge.second); });
  }
}

/// Adds every entry that includes from one of the members, directly or not.
void addIncluders(const Dependents& dependents, Members& members) {
  Positions& entries = members.entries;
  std::set<std::size_t> added;
  const auto given = static_cast<std::ptrdiff_t>(entries.size());
  const auto add = [&](std::size_t includer) {
    if (!std::binary_search(entries.begin(), entries.begin() + given, includer) &&
        added.insert(includer).second) {
      entries.push_back(includer);
    }
  };
  for (const std::size_t child : members.children) {
    forEachIncluder(dependents, &Dependents::ofChildren, child, add);
  }
  for (std::size_t visited = 0; visited < entries.size();) {
    forEachIncluder(dependents, &Dependents::ofEntries, entries[visited++], add);
  }
  std::ranges::sort(entries);
}

void noteInclude(const Table& table, std::size_t includer, std::string_view path,
                 Dependents& dependents) {
  const std::size_t dot = path.find('.');
  const bool isLocal = dot == std::string_view::npos;
  const auto target = isLocal ? table.entries.find(path) : table.children.find(path.substr(0, dot));
  if (target && path.find("parent.") == std::string_view::npos) {
    (isLocal ? dependents.ofEntries : dependents.ofChildren).emplace(*target, includer);
  } else {
    dependents.openEnded.entries.push_back(includer);
  }
}

Positions unionOf(const Positions& a, const Positions& b) {
  Positions all;
  all.reserve(a.size() + b.size());
  std::ranges::set_union(a, b, std::back_inserter(all));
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

Members Scopes::undrawnMembers(Scope& scope) {
  if (!scope.base) {
    return scope.drawnMembers();
  }
  Scope& base = *scope.base;
  const Table& table = *scope.table;
  if (!base.undrawn) {
    base.undrawn = std::make_unique<Members>(undrawnMembers(base));
  }
  std::erase_if(base.undrawn->children, [&](std::size_t position) {
    const Table& child = base.table->children[position];
    return child.levelsUp > 0 || (shared_[child.serial] && shared_[child.serial]->drawn);
  });
  Members members{.children = unionOf(scope.touched.children, base.undrawn->children)};
  std::erase_if(members.children,
                [&](std::size_t position) { return table.children[position].meshCount() == 0; });
  if (table.pick != base.table->pick) {
    members.entries = table.drawnEntries();
    return members;
  }
  std::erase_if(base.undrawn->entries, [&](std::size_t position) {
    const auto& results = base.ownerOf(position).results;
    const auto found = results.find(position);
    return found != results.end() && found->second.mesh;
  });
  members.entries = unionOf(scope.touched.entries, base.undrawn->entries);
  std::erase_if(members.entries,
                [&](std::size_t position) { return !table.draws(table.entries[position]); });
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
    const Dependents& dependents = dependentsOf(*base);
    scope->touched = dependents.openEnded;
    if (!parent) {
      addChanges(table.entries, scope->touched.entries);
      addChanges(table.children, scope->touched.children);
    }
    addIncluders(dependents, scope->touched);
  }
  session_.spend(kStepsPerScope + scope->touched.entries.size() + scope->touched.children.size());
  return scope;
}

const Dependents& Scopes::dependentsOf(const Table& table) {
  if (const auto known = dependents_.find(&table); known != dependents_.end()) {
    return known->second;
  }
  Dependents dependents;
  if (table.base) {
    dependents.inherited = &dependentsOf(*table.base);
    dependents.openEnded = dependents.inherited->openEnded;
  }
  for (const auto& [position, entry] : table.entries.changes()) {
    for (const Node* layer : entry->layers()) {
      session_.spend(1 + layer->declaration->includes.size());
      for (const Token& path : layer->declaration->includes) {
        noteInclude(table, position, path.text, dependents);
      }
    }
  }
  for (const auto& [position, child] : table.children.changes()) {
    if (child->levelsUp > 0) {
      dependents.openEnded.children.push_back(position);
    }
  }
  sortUnique(dependents.openEnded.entries);
  sortUnique(dependents.openEnded.children);
  return dependents_[&table] = std::move(dependents);
}

}  // namespace worldc::xml3d
