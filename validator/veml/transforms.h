#pragma once

#include "worldc/format/model/entity.h"
#include "worldc/validator/veml/value_reader.h"

namespace worldc::veml {

/// Reads a `<transform>` whose `xsi:type` is sound.
Transform readTransform(const syntax::Element& element, ValueReader& values);

/// Reports a transform that the kind of entity cannot have.
void checkTransformFits(const syntax::Element& element, const Entity& entity,
                        const ValueReader& values);

/// The `x`, `y` and `z` of the child of that name; an absent one is 0.
Vec3 readPosition(const syntax::Element& parent, std::string_view name, ValueReader& values);

/// The quaternion in the child of that name, normalised.
Quat readRotation(const syntax::Element& parent, std::string_view name, ValueReader& values);

}  // namespace worldc::veml
