#include "worldc/format/model/kinds.h"

#include <utility>

#include "worldc/format/support/overloaded.h"

namespace worldc {

std::string_view kindName(const Kind& kind) {
  return std::visit(Overloaded{[](const Primitive& primitive) { return wordFor(primitive.shape); },
                               [](const InlineMesh&) { return Mesh::kName; },
                               [](const SceneLight&) { return Light::kName; },
                               []<class Other>(const Other&) { return Other::kName; }},
                    kind);
}

bool isInterfaceElement(const Kind& kind) {
  return std::holds_alternative<Text>(kind) || std::holds_alternative<Button>(kind) ||
         std::holds_alternative<Input>(kind) || std::holds_alternative<Image>(kind) ||
         std::holds_alternative<Html>(kind);
}

const MeshFiles* meshFilesOf(const Kind& kind) {
  return std::visit(
      [](const auto& one) -> const MeshFiles* {
        if constexpr (requires { one.mesh; }) {
          return &one.mesh;
        } else {
          return nullptr;
        }
      },
      kind);
}

MeshFiles* meshFilesOf(Kind& kind) {
  return const_cast<MeshFiles*>(meshFilesOf(std::as_const(kind)));
}

}  // namespace worldc
