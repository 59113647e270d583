#pragma once

#include <deque>
#include <map>
#include <unordered_map>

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

 private:
  const Table* baseOf(const Node& node);
  static Table inherit(const Node& node, const Table* base);
  void addChildren(const Node& node, Table& table);
  void addEntries(const Node& node, Table& table);
  void addEntry(const Node& layer, Table& table);
  void addMatch(const Node& layer, Table& table);
  void addChild(const Table& child, Table& table);
  const Table& merged(const Table& earlier, const Table& later);
  const Entry& layered(const Entry& below, const Node& layer);
  const Entry& withMatches(const Entry& entry, bool isMesh, std::span<const Node* const> layers);
  const Table& finish(Table table);

  Session& session_;
  Documents& documents_;
  std::deque<Table> tables_;
  std::deque<Entry> entries_;
  SideTable<bool> extended_;  ///< By table.
  NodeTable<const Table*> built_;
  std::map<std::pair<const Table*, const Table*>, const Table*> merges_;
};

}  // namespace worldc::xml3d
