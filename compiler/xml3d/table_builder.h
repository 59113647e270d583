#pragma once

#include <map>
#include <memory>

#include "worldc/compiler/xml3d/asset_table.h"
#include "worldc/compiler/xml3d/documents.h"

namespace worldc::xml3d {

/// Applies `src`, overrides, `match` and `pick`, once for each `<asset>` and `<model>`.
class TableBuilder {
 public:
  TableBuilder(Session& session, Documents& documents) : session_(session), documents_(documents) {}

  const Table& tableOf(const Node& node, const Token* via = nullptr);

  bool isBuilt(const Node& node) { return built_[node] != nullptr; }

  /// Whether any table that has been built extends it.
  bool isBase(const Table& table) { return extended_[table.serial]; }

  /// Frees a table that nothing refers to. It is built again if it is asked for.
  void release(const Table& table);

 private:
  const Table* baseOf(const Node& node);
  Table& extend(const Table* base, const Node& node);
  void addChildren(const Node& node, Table& table);
  void addEntries(const Node& node, Table& table);
  void addEntry(const Node& layer, Table& table);
  void applyMatches(std::span<const Node* const> matches, const NamedList<Entry>& spared,
                    Table& table);
  void addChild(const Table& child, Table& table);
  const Table& merged(const Table& earlier, const Table& later);
  const Entry& layered(const Entry& below, const Node& layer, Table& owner);
  const Entry& withMatches(const Entry& entry, bool isMesh, std::span<const Node* const> matches,
                           Table& owner);
  const Table& finish(Table& table);

  Session& session_;
  Documents& documents_;
  std::vector<std::unique_ptr<Table>> tables_;  ///< By serial.
  SideTable<bool> extended_;                    ///< By table.
  NodeTable<const Table*> built_;
  std::map<std::pair<const Table*, const Table*>, const Table*> merges_;
};

}  // namespace worldc::xml3d
