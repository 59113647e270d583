#pragma once

#include <map>
#include <memory>
#include <utility>

#include "worldc/compiler/xml3d/drawn.h"
#include "worldc/compiler/xml3d/key_sampler.h"
#include "worldc/format/media/keyframes.h"

namespace worldc::xml3d {

/// Turns what is blended between keys into skins, frames and motions.
class KeyframeBuilder {
 public:
  /// Nothing if it neither moves nor has a skin.
  std::optional<Keyframes::OfPart> animationOf(const DrawnMesh& mesh);
  void addPart(Ref<Part> part, Keyframes::OfPart animation);
  /// `transform` is null unless a field gives it.
  void addEntity(EntityIndex entity, const Channel* transform);

  /// Each notes what moves but is not kept.
  void noteColours(const Data& data);
  void noteOmitted(const Channel* channel, std::string_view what);

  Keyframes take() { return std::move(keyframes_); }

 private:
  Motion motionOf(const Channel* transform);
  std::shared_ptr<const Deformation> deformationOf(const Channel& position, const Channel* normal);
  std::vector<VertexFrame> framesOf(const Channel& position, const Channel* normal);

  KeySampler sampler_;
  Keyframes keyframes_;
  std::map<std::pair<const Channel*, const Channel*>, std::shared_ptr<const Deformation>> shapes_;
};

}  // namespace worldc::xml3d
