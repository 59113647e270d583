#pragma once

#include <deque>
#include <map>
#include <unordered_map>
#include <vector>

#include "worldc/compiler/xml3d/asset_table.h"
#include "worldc/compiler/xml3d/mesh_resolver.h"

namespace worldc::xml3d {

/// Works out the data of a finished table, following `includes`, and draws its meshes.
class AssetDrawer {
 public:
  AssetDrawer(Session& session, Evaluator& evaluator, MeshResolver& meshes)
      : session_(session), evaluator_(evaluator), meshes_(meshes) {}

  const DrawnAsset& draw(const Table& table);

  /// Checks the entries of an asset that nothing has reached so far. As its heirs and the assets
  /// around it are unknown, what they could supply is not demanded of it.
  void checkAlone(const Table& table);

 private:
  /// A table in its place. One whose includes stay within it has a single scope for all places.
  struct Scope {
    const Table* table;
    Scope* parent;
    std::vector<const Data*> results;  ///< For each entry, once it is worked out.
    std::map<std::size_t, Scope*> children;
    const DrawnAsset* drawn = nullptr;
    bool checked = false;
  };

  /// What an entry last came to. Most entries of a model have the same inputs as in its asset.
  struct Memo {
    std::vector<const Data*> included;
    const Data* data = nullptr;
    const DrawnMesh* mesh = nullptr;
  };

  Scope& enter(const Table& table);
  Scope& scopeOf(const Table& table, Scope* parent);
  Scope& childOf(Scope& scope, std::size_t position);
  const DrawnAsset& drawScope(Scope& scope);
  void checkScope(Scope& scope);
  const DrawnMesh& drawEntry(Scope& scope, std::size_t position);
  Chosen<std::optional<Matrix>> transformOf(Scope& scope);
  const Data& evaluate(Scope& scope, std::size_t position, const Token* via);
  Data combine(const std::vector<const Node*>& layers, const std::vector<const Data*>& included);
  const Data& include(Scope& scope, const Token& path);
  const Data& refuseInclude(const Scope& scope, const Token& step, std::string message,
                            std::string help);

  Session& session_;
  Evaluator& evaluator_;
  MeshResolver& meshes_;
  bool alone_ = false;
  std::deque<Scope> scopes_;
  std::deque<DrawnAsset> assets_;
  std::unordered_map<const Table*, Scope*> sharedScopes_;
  std::unordered_map<const Entry*, Memo> memos_;
};

}  // namespace worldc::xml3d
