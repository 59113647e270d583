#pragma once

#include <span>

#include "worldc/format/model/world.h"
#include "worldc/validator/veml/structure.h"
#include "worldc/validator/veml/value_reader.h"

namespace worldc::veml {

/// The rules that span a document: ids are unique, and each name refers to something that fits.
/// `entityElements` has the element of each of the world's entities.
void checkReferences(const World& world, const syntax::Element& root,
                     std::span<const syntax::Element* const> entityElements,
                     const Mistyped& mistyped, const ValueReader& values);

}  // namespace worldc::veml
