#pragma once

#include <unordered_map>

#include "worldc/compiler/xml3d/drawn.h"
#include "worldc/compiler/xml3d/evaluator.h"
#include "worldc/compiler/xml3d/mesh_rules.h"

namespace worldc::xml3d {

/// Resolves what meshes have in common with all that is drawn: transforms and materials.
class MeshResolver {
 public:
  MeshResolver(Session& session, Documents& documents, Evaluator& evaluator)
      : session_(session), documents_(documents), evaluator_(evaluator), rules_(session) {}

  MeshRules& rules() { return rules_; }

  /// Each is empty if the node is null, gives none, or names one that cannot be had.
  Chosen<std::optional<Matrix>> transformOf(const Node* node);
  Chosen<const DrawnMaterial*> materialOf(const Node* node);

  /// The matrix in a field of that name, if there is one.
  static std::optional<Matrix> matrixIn(const Data& data, std::string_view field);

  /// Checks the data of a `<mesh>` or an `<assetmesh>`. Its material and transform are yet to be
  /// set.
  DrawnMesh meshOf(const Node& node, const Data& data, Reach missingPosition = Reach::Used);

  /// Lets a `meshTransform` move its mesh under 4.x rules, and warns of it otherwise.
  void applyMeshTransform(const Node& node, DrawnMesh& mesh);

  /// Reports a matrix that has overflowed, and gives nothing for it.
  std::optional<Matrix> finite(const Matrix& matrix, const Place& place);

 private:
  Chosen<std::optional<Matrix>> referredMatrix(const Token& url, const Node& holder);

  Session& session_;
  Documents& documents_;
  Evaluator& evaluator_;
  MeshRules rules_;
  std::unordered_map<const Node*, DrawnMaterial> materials_;
};

}  // namespace worldc::xml3d
