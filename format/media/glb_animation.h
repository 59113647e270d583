#pragma once

#include <span>
#include <string>

#include "worldc/format/media/glb_builder.h"

namespace worldc::gltf {

enum class Interpolation : std::uint8_t { Linear, Step };

/// One animation of a GLB under construction.
class AnimationBuilder {
 public:
  AnimationBuilder(std::string name, Interpolation ofScale, GlbBuilder& glb)
      : name_(std::move(name)), ofScale_(ofScale), glb_(glb) {}

  void move(std::size_t node, std::span<const PoseAt> motion);
  /// The node's mesh has a morph target for each frame.
  void morph(std::size_t node, std::span<const VertexFrame> frames);

  /// Adds it to the GLB, unless nothing moves.
  void finish();

 private:
  template <class Value>
  void addChanges(std::size_t node, const char* path, std::span<const PoseAt> motion,
                  Value Pose::*member, Interpolation interpolation);
  void addChannel(std::size_t node, const char* path, std::size_t sampler);
  std::size_t addSampler(std::size_t times, std::size_t values, Interpolation interpolation);

  std::string name_;
  Interpolation ofScale_;
  GlbBuilder& glb_;
  Json json_ = Json::object();
  std::map<const VertexFrame*, std::size_t> morphSamplers_;
};

/// Gives a primitive's `targets`: how each frame differs from the surface.
Json morphTargetsOf(const Surface& surface, GlbBuilder& glb);

/// The accessor of the joints' inverse bind matrices.
std::size_t addInverseBinds(const Skin& skin, GlbBuilder& glb);

/// Puts a copy of the joints below the node, and skins its mesh with them.
void addSkeleton(const Skin& skin, std::size_t inverseBinds, std::size_t node, GlbBuilder& glb,
                 AnimationBuilder& animation);

}  // namespace worldc::gltf
