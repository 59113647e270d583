#pragma once

#include <optional>

#include "worldc/compiler/xml3d/key_sampler.h"
#include "worldc/format/media/keyframes.h"

namespace worldc::xml3d {

/// Null unless the field is the result of that operator.
const Call* callBehind(const Channel* channel, std::string_view operatorName);

/// The skin that gives a mesh its position, if one does and glTF can hold it. `normal` may be null.
std::optional<Skin> skinBehind(const Channel& position, const Channel* normal, KeySampler& sampler);

/// `normal` may be null.
VertexFrame frameOf(const Values& position, const Values* normal);

/// Keys count seconds. Time cannot be negative, so an early start shifts them all.
double secondsAt(float key, std::span<const float> keys);

/// Nothing if it has shear or perspective.
std::optional<Pose> exactPoseOf(const Matrix& matrix);

}  // namespace worldc::xml3d
