#include "worldc/compiler/xml3d/keyframe_builder.h"

#include <fmt/core.h>

#include "worldc/compiler/xml3d/operands.h"
#include "worldc/compiler/xml3d/skins.h"

namespace worldc::xml3d {
namespace {

/// An animation has a weight for each frame at each frame's time.
constexpr std::size_t kMostVertexFrames = 1024;

const Channel* vectorsIn(const Data& data, std::string_view name) {
  const Channel* channel = data.find(name);
  return channel && channel->isResolved() && channel->first().type == FieldType::Float3 ? channel
                                                                                        : nullptr;
}

/// A sequence that no operator blends is still an animation, which a script may play.
std::vector<float> keysOfSequence(const Channel& channel) {
  std::vector<float> keys;
  for (const Values* frame : channel.frames) {
    keys.push_back(frame->frame.key);
  }
  return keys;
}

}  // namespace

std::optional<Keyframes::OfPart> KeyframeBuilder::animationOf(const DrawnMesh& mesh) {
  Keyframes::OfPart animation{.motion = motionOf(mesh.transform.field)};
  if (const Channel* position = vectorsIn(*mesh.data, "position")) {
    const Channel* normal = vectorsIn(*mesh.data, "normal");
    const auto [known, added] = shapes_.try_emplace({position, normal});
    if (added) {
      known->second = deformationOf(*position, normal);
    }
    animation.deformation = known->second;
  }
  if (const Channel* own = mesh.data->find("meshTransform"); own != mesh.transform.field) {
    noteOmitted(own, "'meshTransform'");
  }
  return animation.deformation || !animation.motion.empty() ? std::optional(std::move(animation))
                                                            : std::nullopt;
}

void KeyframeBuilder::addPart(Ref<Part> part, Keyframes::OfPart animation) {
  keyframes_.parts.emplace(part, std::move(animation));
}

void KeyframeBuilder::addEntity(EntityIndex entity, const Channel* transform) {
  if (Motion motion = motionOf(transform); !motion.empty()) {
    keyframes_.entities.emplace(entity, std::move(motion));
  }
}

void KeyframeBuilder::noteColours(const Data& data) {
  for (const std::string_view name :
       words("color", "diffuseColor", "emissiveColor", "specularColor", "intensity", "direction",
             "attenuation")) {
    noteOmitted(data.find(name), quote(name));
  }
}

void KeyframeBuilder::noteOmitted(const Channel* channel, std::string_view what) try {
  if (channel && (channel->frames.size() > 1 || !sampler_.keysOf(*channel).empty())) {
    throw BadArgument("only vertices, joints, meshes and groups are animated");
  }
} catch (const BadArgument& why) {
  keyframes_.omissions.insert(fmt::format("the keyframes of {} are omitted: {}", what, why.what()));
}

Motion KeyframeBuilder::motionOf(const Channel* transform) try {
  Motion motion;
  const std::span<const float> keys =
      transform ? sampler_.keysOf(*transform) : std::span<const float>();
  for (const float key : keys) {
    const auto pose = exactPoseOf(Operand(sampler_.valuesAt(*transform, key)).matrix(0));
    if (!pose) {
      throw BadArgument("glTF cannot animate shear");
    }
    motion.push_back({secondsAt(key, keys), *pose});
  }
  return motion;
} catch (const BadArgument& why) {
  keyframes_.omissions.insert(
      fmt::format("the keyframes of a transform are omitted: {}", why.what()));
  return {};
}

std::shared_ptr<const Deformation> KeyframeBuilder::deformationOf(const Channel& position,
                                                                  const Channel* normal) try {
  Deformation deformation{skinBehind(position, normal, sampler_)};
  if (!deformation.skin) {
    deformation.frames = framesOf(position, normal);
    if (callBehind(&position, "xflow.skinPosition")) {
      keyframes_.omissions.insert(
          "a skin is applied to its vertices instead of being kept: glTF needs weights that add "
          "up to 1, joints without shear, and a shape that is otherwise fixed");
    }
  }
  return deformation.skin || deformation.frames.size() > 1
             ? std::make_shared<const Deformation>(std::move(deformation))
             : nullptr;
} catch (const BadArgument& why) {
  keyframes_.omissions.insert(fmt::format("the keyframes of a mesh are omitted: {}", why.what()));
  return nullptr;
}

std::vector<VertexFrame> KeyframeBuilder::framesOf(const Channel& position, const Channel* normal) {
  const bool isSequence = position.frames.size() > 1;
  const std::vector<float> keys = isSequence ? keysOfSequence(position) : sampler_.keysOf(position);
  if (keys.size() > kMostVertexFrames) {
    throw BadArgument(fmt::format("it has more than {}", kMostVertexFrames));
  }
  const auto valuesAt = [&](const Channel& channel, std::size_t index) {
    return isSequence && channel.frames.size() == keys.size()
               ? *channel.frames[index]
               : sampler_.valuesAt(channel, keys[index]);
  };
  std::vector<VertexFrame> frames;
  for (std::size_t index = 0; index < keys.size(); ++index) {
    const std::optional<Values> normals =
        normal ? std::optional(valuesAt(*normal, index)) : std::nullopt;
    VertexFrame frame = frameOf(valuesAt(position, index), normals ? &*normals : nullptr);
    frame.seconds = secondsAt(keys[index], keys);
    if (frame.positions.size() != position.first().tuples()) {
      throw BadArgument("they differ in length");
    }
    if (frames.empty() ||
        static_cast<float>(frame.seconds) > static_cast<float>(frames.back().seconds)) {
      frames.push_back(std::move(frame));
    }
  }
  return frames;
}

}  // namespace worldc::xml3d
