#include "worldc/format/media/glb_animation.h"

#include <fmt/core.h>

namespace worldc::gltf {
namespace {

std::vector<Float3> shiftsBetween(std::span<const Float3> from, std::span<const Float3> to) {
  std::vector<Float3> shifts(from.size());
  for (std::size_t i = 0; i < std::min(from.size(), to.size()); ++i) {
    shifts[i] = narrowed(widened(to[i]) - widened(from[i]));
  }
  return shifts;
}

}  // namespace

std::size_t AnimationBuilder::addSampler(std::size_t times, std::size_t values,
                                         Interpolation interpolation) {
  Json& samplers = json_["samplers"];
  samplers.push_back({{"input", times},
                      {"output", values},
                      {"interpolation", interpolation == Interpolation::Step ? "STEP" : "LINEAR"}});
  return samplers.size() - 1;
}

void AnimationBuilder::addChannel(std::size_t node, const char* path, std::size_t sampler) {
  json_["channels"].push_back({{"sampler", sampler}, {"target", {{"node", node}, {"path", path}}}});
}

/// Leaves out the keys that lie within a rest, and a channel that never changes.
template <class Value>
void AnimationBuilder::addChanges(std::size_t node, const char* path,
                                  std::span<const PoseAt> motion, Value Pose::*member,
                                  Interpolation interpolation) {
  std::vector<std::array<float, 1>> times;
  std::vector<decltype(listOf<float>(Value()))> values;
  for (std::size_t i = 0; i < motion.size(); ++i) {
    const Value& value = motion[i].pose.*member;
    const bool changes = (i > 0 && motion[i - 1].pose.*member != value) ||
                         (i + 1 < motion.size() && motion[i + 1].pose.*member != value);
    const auto time = static_cast<float>(motion[i].seconds);
    if (changes && (times.empty() || time > times.back()[0])) {
      times.push_back({time});
      values.push_back(listOf<float>(value));
    }
  }
  if (!times.empty()) {
    const std::size_t input = glb_.addFloats(times, ViewTarget::None);
    addChannel(node, path,
               addSampler(input, glb_.addFloats(values, ViewTarget::None), interpolation));
  }
}

void AnimationBuilder::move(std::size_t node, std::span<const PoseAt> motion) {
  addChanges(node, "translation", motion, &Pose::position, Interpolation::Linear);
  addChanges(node, "rotation", motion, &Pose::rotation, Interpolation::Linear);
  addChanges(node, "scale", motion, &Pose::scale, ofScale_);
}

void AnimationBuilder::morph(std::size_t node, std::span<const VertexFrame> frames) {
  const auto [known, added] = morphSamplers_.try_emplace(frames.data());
  if (added) {
    std::vector<std::array<float, 1>> times;
    std::vector<std::array<float, 1>> weights(frames.size() * frames.size());
    for (std::size_t i = 0; i < frames.size(); ++i) {
      times.push_back({static_cast<float>(frames[i].seconds)});
      weights[i * frames.size() + i] = {1};
    }
    const std::size_t input = glb_.addFloats(times, ViewTarget::None);
    known->second =
        addSampler(input, glb_.addFloats(weights, ViewTarget::None), Interpolation::Linear);
  }
  addChannel(node, "weights", known->second);
}

void AnimationBuilder::finish() {
  if (!json_.empty()) {
    json_["name"] = name_;
    glb_.add("animations", std::move(json_));
  }
}

Json morphTargetsOf(const Surface& surface, GlbBuilder& glb) {
  Json targets;
  for (const VertexFrame& frame : surface.deformation->frames) {
    Json target{{"POSITION", glb.addFloats(shiftsBetween(surface.positions, frame.positions),
                                           ViewTarget::Vertices)}};
    if (!surface.normals.empty() && !frame.normals.empty()) {
      target["NORMAL"] =
          glb.addFloats(shiftsBetween(surface.normals, frame.normals), ViewTarget::Vertices);
    }
    targets.push_back(std::move(target));
  }
  return targets;
}

std::size_t addInverseBinds(const Skin& skin, GlbBuilder& glb) {
  std::vector<float> numbers;
  for (const Joint& joint : skin.joints) {
    for (std::size_t column = 0; column < 4; ++column) {
      const auto [x, y, z] = listOf<float>(columnOf(joint.inverseBind, column));
      numbers.insert(numbers.end(), {x, y, z, column == 3 ? 1.0F : 0.0F});
    }
  }
  return glb.addAccessor(std::as_bytes(std::span(numbers)), Component::Float,
                         Matrix().values.size(), ViewTarget::None);
}

void addSkeleton(const Skin& skin, std::size_t inverseBinds, std::size_t node, GlbBuilder& glb,
                 AnimationBuilder& animation) {
  std::vector<std::size_t> nodes;
  for (const Joint& joint : skin.joints) {
    nodes.push_back(glb.addNode(std::nullopt, fmt::format("joint {}", nodes.size()), joint.rest));
    animation.move(nodes.back(), joint.motion);
  }
  Json& all = glb.root["nodes"];
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const std::optional<std::size_t> parent = skin.joints[i].parent;
    all[parent ? nodes[*parent] : node]["children"].push_back(nodes[i]);
  }
  all[node]["skin"] = glb.add("skins", {{"joints", nodes}, {"inverseBindMatrices", inverseBinds}});
}

}  // namespace worldc::gltf
