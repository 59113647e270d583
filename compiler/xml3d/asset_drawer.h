#pragma once

#include <deque>
#include <map>
#include <vector>

#include "worldc/compiler/xml3d/asset_table.h"
#include "worldc/compiler/xml3d/mesh_resolver.h"

namespace worldc::xml3d {

/// Works out the data of a finished table, following `includes`, and draws its meshes.
class AssetDrawer {
 public:
  AssetDrawer(Session& session, Evaluator& evaluator, MeshResolver& meshes)
      : session_(session), evaluator_(evaluator), meshes_(meshes) {}

  /// `drawer` is the model or asset whose table it is.
  const DrawnAsset& draw(const Table& table, const Node& drawer);

  /// Checks every entry of an asset, drawn or not, without demanding what an asset around it could
  /// supply. If `isBase`, its heirs have been checked, and may supply even more.
  void checkAlone(const Table& table, bool isBase);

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

  Scope& enter(const Table& table, const Node& drawer);
  void expect(Heirs heirs);
  Scope& scopeOf(const Table& table, Scope* parent);
  Scope& childOf(Scope& scope, std::size_t position);
  const DrawnAsset& drawScope(Scope& scope);
  void checkScope(Scope& scope, bool isBase);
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
  Heirs heirs_ = Heirs::None;
  std::deque<Scope> scopes_;
  std::deque<DrawnAsset> assets_;
  SideTable<Scope*> sharedScopes_;  ///< By table.
  SideTable<Memo> memos_;           ///< By entry.
};

}  // namespace worldc::xml3d
