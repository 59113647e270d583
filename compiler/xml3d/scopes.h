#pragma once

// Where the results of resolving a table are kept. A scope works out only the entries that its
// table's changes touch, and takes the rest from the scope of the table that it extends.

#include <map>
#include <memory>
#include <optional>
#include <unordered_map>

#include "worldc/compiler/xml3d/asset_table.h"
#include "worldc/compiler/xml3d/drawn.h"
#include "worldc/compiler/xml3d/session.h"

namespace worldc::xml3d {

/// Some of a table's entries and sub-assets.
struct Members {
  Positions entries;
  Positions children;
};

/// What else in a table has to be worked out again when one of its members changes.
struct Dependents {
  using Includers = std::multimap<std::size_t, std::size_t>;

  /// The entries that include from each entry and each sub-asset. Only those that the table has
  /// changed are here, and the rest are with the table that it extends.
  Includers ofEntries;
  Includers ofChildren;
  const Dependents* inherited = nullptr;
  /// Those that may reach out of the table, or that include a name that it lacks.
  Members openEnded;
};

/// A table in its place. One whose includes stay within it has a single scope for all places.
struct Scope {
  struct Result {
    std::optional<Data> data;
    std::optional<DrawnMesh> mesh;
  };

  const Table* table = nullptr;
  Scope* parent = nullptr;
  Scope* base = nullptr;  ///< If null, it works out everything itself.
  Members touched;        ///< What may differ from the base.

  std::map<std::size_t, Result> results;  ///< By entry.
  std::optional<DrawnAsset> drawn;
  bool checked = false;

  std::map<std::size_t, std::unique_ptr<Scope>> children;  ///< Those that are not shared.
  std::unique_ptr<Members> undrawn;  ///< Only a base has it. It may hold some that are drawn.

  /// The scope, this one or a base, that an entry's result belongs in.
  Scope& ownerOf(std::size_t position);

  /// All that its table draws.
  Members drawnMembers() const;
};

/// Makes scopes, and owns those that are shared.
class Scopes {
 public:
  explicit Scopes(Session& session) : session_(session) {}

  /// The scope of a table that is not nested in another.
  Scope& scopeOf(const Table& table);
  Scope& childOf(Scope& scope, std::size_t position);

  /// What the scope draws, less most of what it shares with scopes that have been drawn.
  Members undrawnMembers(Scope& scope);

  /// Frees the scope of a table that nothing extends.
  void release(const Table& table) { shared_[table.serial].reset(); }

 private:
  std::unique_ptr<Scope> make(const Table& table, Scope* parent);
  const Dependents& dependentsOf(const Table& table);

  Session& session_;
  SideTable<std::unique_ptr<Scope>> shared_;                 ///< By table.
  std::unordered_map<const Table*, Dependents> dependents_;  ///< Of bases.
};

}  // namespace worldc::xml3d
