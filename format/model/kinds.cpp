#include "worldc/format/model/kinds.h"

namespace worldc {

std::string_view kindName(const Kind& kind) {
  const auto* primitive = std::get_if<Primitive>(&kind);
  return primitive ? wordFor(primitive->shape) : alternativeName(kind);
}

bool isInterfaceElement(const Kind& kind) {
  return std::holds_alternative<Text>(kind) || std::holds_alternative<Button>(kind) ||
         std::holds_alternative<Input>(kind) || std::holds_alternative<Image>(kind) ||
         std::holds_alternative<Html>(kind);
}

}  // namespace worldc
