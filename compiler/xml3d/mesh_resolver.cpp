#include "worldc/compiler/xml3d/mesh_resolver.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "worldc/compiler/xml3d/parameters.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/xml3d/matrices.h"

namespace worldc::xml3d {

std::optional<Matrix> MeshResolver::matrixIn(const Data& data, std::string_view field) {
  const Channel* channel = data.find(field);
  if (!channel || !channel->isResolved() || channel->first().type != FieldType::Float4x4 ||
      channel->first().tuples() == 0) {
    return std::nullopt;
  }
  Matrix matrix;
  std::ranges::copy(channel->first().frame.values.floats().first(matrix.values.size()),
                    matrix.values.begin());
  return matrix;
}

std::optional<Matrix> MeshResolver::finite(const Matrix& matrix, const Place& place) {
  if (isFinite(matrix)) {
    return matrix;
  }
  session_.report(
      {Code::BadNumber, place, "this transform evaluates to numbers that are not finite"});
  return std::nullopt;
}

Chosen<std::optional<Matrix>> MeshResolver::referredMatrix(const Token& url, const Node& holder) {
  const Node* target = documents_.followTo(url, holder, std::array{Tag::Transform, Tag::Data},
                                           "a <transform> or <data>");
  if (!target) {
    return {};
  }
  if (target->tag == Tag::Transform) {
    session_.reach(*target);
    return {target->appearance->matrix, &url};
  }
  const Data& data = evaluator_.dataOf(*target, &url);
  const Channel* field = data.find("transform");
  std::optional<Matrix> matrix = matrixIn(data, "transform");
  if (!matrix && (field ? field->isResolved() : data.gaps.empty())) {
    session_.report(url.finding(
        Code::WrongTarget, fmt::format("{} has no float4x4 named 'transform'", quote(url.text))));
  }
  return {matrix, &url, field};
}

Chosen<std::optional<Matrix>> MeshResolver::transformOf(const Node* node) {
  if (!node) {
    return {};
  }
  const auto& [fixed, token, material, hidden] = *node->appearance;
  Chosen<std::optional<Matrix>> chosen{fixed, token ? &*token : nullptr};
  if (token && !fixed) {
    chosen = referredMatrix(*token, *node);
  }
  if (!chosen.value) {
    return {};
  }
  if (!isFinite(*chosen.value)) {
    return {finite(*chosen.value, token ? token->place() : node->place()), chosen.by};
  }
  return chosen;
}

Chosen<const DrawnMaterial*> MeshResolver::materialOf(const Node* node) {
  if (!node || !node->appearance->material) {
    return {};
  }
  const Token& url = *node->appearance->material;
  const Node* target =
      documents_.followTo(url, *node, std::array{Tag::Material, Tag::Shader},
                          node->document->rules == Rules::Version4 ? "a <shader>" : "a <material>");
  if (!target) {
    return {};
  }
  const Data& data = evaluator_.dataOf(*target, &url);
  const auto [material, added] = materials_.try_emplace(target, DrawnMaterial{target, &data});
  if (added) {
    material->second.data = &resolveParameters(*target, data, evaluator_.store(), session_);
  }
  return {&material->second, &url};
}

DrawnMesh MeshResolver::meshOf(const Node& node, const Data& data, Reach missingPosition) {
  const DrawnMesh mesh{.type = rules_.typeOf(node, data), .data = &data};
  rules_.check(node, mesh.type, data, missingPosition);
  return mesh;
}

void MeshResolver::applyMeshTransform(const Node& node, DrawnMesh& mesh) {
  const std::optional<Matrix> matrix = matrixIn(*mesh.data, "meshTransform");
  if (!matrix) {
    return;
  }
  const Place& place = mesh.data->find("meshTransform")->first().place;
  if (node.document->rules == Rules::Version4) {
    mesh.transform.field = mesh.transform.value ? nullptr : mesh.data->find("meshTransform");
    mesh.transform.value = finite(mesh.transform.value.value_or(Matrix()) * *matrix, place);
  } else {
    session_.report({Code::IgnoredVersion4, place,
                     "'meshTransform' moves a mesh only in XML3D 4, and is ignored here",
                     "name the field 'transform', and point the mesh's 'transform' at its <data>"});
  }
}

}  // namespace worldc::xml3d
