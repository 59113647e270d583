#pragma once

#include <unordered_set>

#include "worldc/compiler/xml3d/mesh_resolver.h"
#include "worldc/compiler/xml3d/scopes.h"

namespace worldc::xml3d {

/// Works out the data of a finished table, following `includes`, and draws its meshes.
class AssetDrawer {
 public:
  AssetDrawer(Session& session, Evaluator& evaluator, MeshResolver& meshes, Keeping keeping)
      : session_(session), evaluator_(evaluator), meshes_(meshes), keeping_(keeping) {}

  /// `drawer` is the model or asset whose table it is. If nothing is kept, the result may leave out
  /// what was drawn before.
  const DrawnAsset& draw(const Table& table, const Node& drawer);

  /// Checks every entry of an asset, drawn or not, without demanding what an asset around it could
  /// supply. If `isBase`, its heirs have been checked, and may supply even more.
  void checkAlone(const Table& table, bool isBase);

  /// Frees what was drawn for a table that nothing extends.
  void release(const Table& table) { scopes_.release(table); }

 private:
  Scope& enter(const Table& table, const Node& drawer);
  void expect(Heirs heirs);
  Scope& ownerOf(Scope& scope, std::size_t position);
  const DrawnAsset& drawScope(Scope& scope);
  void checkScope(Scope& scope, bool isBase);
  const DrawnMesh& drawEntry(Scope& scope, std::size_t position);
  DrawnMesh meshOf(const Entry& entry, const Data& data);
  Chosen<std::optional<Matrix>> transformOf(Scope& scope);
  const Data& evaluate(Scope& scope, std::size_t position, const Token* via);
  Data combine(Scope& scope, const std::vector<const Node*>& layers);
  const Data& include(Scope& scope, const Token& path);
  bool isNewFault(const Scope& scope, const Token& step);

  Session& session_;
  Evaluator& evaluator_;
  MeshResolver& meshes_;
  Keeping keeping_;
  Heirs heirs_ = Heirs::None;
  Scopes scopes_{session_};
  std::unordered_set<const char*> refusedSteps_;  ///< By where their text starts.
};

}  // namespace worldc::xml3d
