#include "worldc/compiler/xml3d/skins.h"

#include <algorithm>
#include <limits>

#include "worldc/compiler/xml3d/operands.h"
#include "worldc/format/media/render_scene.h"

namespace worldc::xml3d {
namespace {

/// Authored quaternions and weights have few digits, and xml3d.js normalises neither.
constexpr double kAuthoredError = 0.01;

/// The matrices of a skin, as `outer * kinematics(parents, locals) * inverseBinds`.
struct Rig {
  const Channel* locals = nullptr;
  const Channel* parents = nullptr;  ///< Null if each joint is a root.
  Matrix outer;
  std::vector<Matrix> inverseBinds;
};

bool holdsPose(const Channel* channel, KeySampler& sampler) {
  for (; !callBehind(channel, "xflow.forwardKinematics");) {
    const Call* product = callBehind(channel, "xflow.mul");
    if (!product || !sampler.keysOf(*channel).empty()) {
      return !sampler.keysOf(*channel).empty();
    }
    channel = product->arguments[product->arguments[1]->first().tuples() == 1 ? 0 : 1];
  }
  return true;
}

/// Finding the hierarchy lets a viewer blend between keys as xml3d.js does: joint by joint.
Rig rigBehind(const Channel& matrices, KeySampler& sampler) {
  Rig rig{.locals = &matrices, .inverseBinds = std::vector<Matrix>(matrices.first().tuples())};
  while (const Call* product = callBehind(rig.locals, "xflow.mul")) {
    const Channel& first = *product->arguments[0];
    const Channel& second = *product->arguments[1];
    const std::size_t count = rig.inverseBinds.size();
    if (sampler.keysOf(first).empty() && second.first().tuples() >= count &&
        holdsPose(&second, sampler)) {
      for (std::size_t i = 0; i < count; ++i) {
        rig.inverseBinds[i] = Operand(first.first()).matrix(i) * rig.inverseBinds[i];
      }
      rig.locals = &second;
    } else if (sampler.keysOf(second).empty() && second.first().tuples() == 1) {
      rig.outer = rig.outer * Operand(second.first()).matrix(0);
      rig.locals = &first;
    } else {
      break;
    }
  }
  if (const Call* chain = callBehind(rig.locals, "xflow.forwardKinematics");
      chain && chain->count == rig.inverseBinds.size()) {
    rig.parents = chain->arguments[0];
    rig.locals = chain->arguments[1];
  }
  return rig;
}

std::optional<std::vector<Joint>> jointsOf(const Rig& rig, KeySampler& sampler) {
  std::vector<Joint> joints(rig.inverseBinds.size());
  bool exact = true;
  const auto poseIn = [&](const Values& locals, std::size_t i) {
    const Matrix local = Operand(locals).matrix(i);
    const std::optional<Pose> pose = exactPoseOf(joints[i].parent ? local : rig.outer * local);
    exact = exact && pose;
    return pose.value_or(Pose());
  };
  for (std::size_t i = 0; i < joints.size(); ++i) {
    if (const std::int32_t parent = rig.parents ? Operand(rig.parents->first()).integer(i) : -1;
        parent >= 0) {
      joints[i].parent = static_cast<std::size_t>(parent);
    }
    joints[i].rest = poseIn(rig.locals->first(), i);
    joints[i].inverseBind = rig.inverseBinds[i];
  }
  const std::vector<float>& keys = sampler.keysOf(*rig.locals);
  for (const float key : keys) {
    const Values locals = sampler.valuesAt(*rig.locals, key);
    for (std::size_t i = 0; i < joints.size(); ++i) {
      joints[i].motion.push_back({secondsAt(key, keys), poseIn(locals, i)});
    }
  }
  return exact ? std::optional(std::move(joints)) : std::nullopt;
}

/// False if the weights are not fractions of one whole.
bool addInfluences(const Operand& bones, const Operand& weights, std::size_t vertex, Skin& skin) {
  std::map<std::int32_t, double> byBone;
  double sum = 0;
  for (std::size_t k = 0; k < 4; ++k) {
    const double weight = weights.number(vertex, k);
    if (weight < 0) {
      return false;
    }
    if (weight > 0) {
      byBone[bones.integer(vertex, k)] += weight;
    }
    sum += weight;
  }
  auto& joints = skin.influences.emplace_back();
  auto& shares = skin.weights.emplace_back();
  std::size_t k = 0;
  for (const auto& [bone, weight] : byBone) {
    joints[k] = static_cast<std::uint16_t>(bone);
    shares[k++] = static_cast<float>(weight / sum);
  }
  return std::abs(sum - 1) <= kAuthoredError;
}

}  // namespace

const Call* callBehind(const Channel* channel, std::string_view operatorName) {
  return channel && channel->derivation && channel->derivation->op->name == operatorName
             ? &channel->derivation->call
             : nullptr;
}

std::optional<Skin> skinBehind(const Channel& position, const Channel* normal,
                               KeySampler& sampler) {
  const Call* call = callBehind(&position, "xflow.skinPosition");
  if (!call || call->arguments[0]->first().tuples() < call->count ||
      call->arguments[3]->first().tuples() > std::numeric_limits<std::uint16_t>::max() ||
      std::ranges::any_of(call->arguments.first(3),
                          [&](const Channel* one) { return !sampler.keysOf(*one).empty(); })) {
    return std::nullopt;
  }
  std::optional<std::vector<Joint>> joints =
      jointsOf(rigBehind(*call->arguments[3], sampler), sampler);
  if (!joints) {
    return std::nullopt;
  }
  const Call* turning = callBehind(normal, "xflow.skinDirection");
  const Channel* boundNormal = turning ? turning->arguments[0] : normal;
  Skin skin{std::move(*joints),
            frameOf(call->arguments[0]->first(), boundNormal ? &boundNormal->first() : nullptr)};
  skin.bound.positions.resize(call->count);
  skin.bound.normals.resize(skin.bound.normals.empty() ? 0 : call->count);
  const Operand bones(*call, 1);
  const Operand weights(*call, 2);
  for (std::size_t vertex = 0; vertex < call->count; ++vertex) {
    if (!addInfluences(bones, weights, vertex, skin)) {
      return std::nullopt;
    }
  }
  return skin;
}

VertexFrame frameOf(const Values& position, const Values* normal) {
  const std::size_t count = position.tuples();
  const bool hasNormals = normal != nullptr && normal->type == FieldType::Float3 &&
                          (normal->tuples() == 1 || normal->tuples() >= count);
  VertexFrame frame;
  for (std::size_t i = 0; i < count; ++i) {
    frame.positions.push_back(narrowed(Operand(position).vector(i)));
    if (hasNormals) {
      const Vec3 direction = widened(narrowed(Operand(*normal).vector(i)));
      frame.normals.push_back(
          narrowed(direction == Vec3() ? Vec3{0, 1, 0} : unitOrZero(direction)));
    }
  }
  return frame;
}

double secondsAt(float key, std::span<const float> keys) {
  return withinFloat(double{key} - std::min(keys.front(), 0.0F));
}

std::optional<Pose> exactPoseOf(const Matrix& matrix) {
  const Pose pose = poseOf(matrix);
  const double error = kAuthoredError * length(pose.scale);
  return std::ranges::equal(matrixOf(pose).values, matrix.values,
                            [&](double a, double b) { return std::abs(a - b) <= error; })
             ? std::optional(pose)
             : std::nullopt;
}

}  // namespace worldc::xml3d
