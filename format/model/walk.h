#pragma once

#include <type_traits>
#include <variant>

#include "worldc/format/model/record.h"

namespace worldc {

/// Calls `visit` with every value of type `Wanted` anywhere inside a part of the model.
template <class Wanted, class Part, class Visit>
void forEachWithin(const Part& part, Visit&& visit) {
  const auto descend = [&](const auto& inner) { forEachWithin<Wanted>(inner, visit); };
  if constexpr (std::is_same_v<Part, Wanted>) {
    visit(part);
  } else if constexpr (Record<Part>) {
    forEachField(part, [&](std::string_view, const auto& field) { descend(field); });
  } else if constexpr (requires { part.valueless_by_exception(); }) {
    std::visit(descend, part);
  } else if constexpr (requires { part.has_value(); }) {
    if (part) {
      descend(*part);
    }
  } else if constexpr (requires { requires std::is_class_v<typename Part::value_type>; }) {
    for (const auto& item : part) {
      descend(item);
    }
  }
}

}  // namespace worldc
