// Matrices, kinematics and skinning.

#include "worldc/compiler/xml3d/operands.h"
#include "worldc/validator/xml3d/matrices.h"

namespace worldc::xml3d {
namespace {

enum class Direction : std::uint8_t { Forward, Inverse };

/// As in xml3d.js, scale, center and scaleOrientation are accepted and have no effect.
template <Direction Way>
std::vector<Result> createTransform(const Call& call) {
  return forEachTuple(FieldType::Float4x4, call.count, [&](std::size_t i) {
    const Vec3 offset = call.arguments[0] ? Operand(call, 0).vector(i) : Vec3();
    const Quat turn = call.arguments[1] ? Operand(call, 1).turn(i) : Quat();
    return Way == Direction::Forward ? matrixOf({offset, turn})
                                     : rotationMatrix({-turn.x, -turn.y, -turn.z, turn.w}) *
                                           translationMatrix(offset * -1);
  });
}

/// The first argument is applied first.
std::vector<Result> multiply(const Call& call) {
  const Operand first(call, 0);
  const Operand second(call, 1);
  return forEachTuple(FieldType::Float4x4, call.count,
                      [&](std::size_t i) { return second.matrix(i) * first.matrix(i); });
}

template <Direction Way>
std::vector<Result> forwardKinematics(const Call& call) {
  const Operand parents(call, 0);
  const Operand locals(call, 1);
  std::vector<std::optional<Matrix>> poses(call.count);
  return forEachTuple(FieldType::Float4x4, poses.size(), [&](std::size_t bone) {
    // A parent may come after its child.
    std::vector<std::size_t> unposed{bone};
    while (!poses[unposed.back()] && parents.integer(unposed.back()) >= 0) {
      unposed.push_back(locals.checked(parents.integer(unposed.back())));
      if (unposed.back() >= poses.size()) {
        throw BadArgument(fmt::format("bone {} has no parent listed", unposed.back()));
      }
      if (unposed.size() > poses.size()) {
        throw BadArgument(fmt::format("the parents of bone {} form a cycle", bone));
      }
    }
    Matrix pose = poses[unposed.back()].value_or(locals.matrix(unposed.back()));
    for (poses[unposed.back()] = pose; unposed.size() > 1; poses[unposed.back()] = pose) {
      unposed.pop_back();
      const Matrix local = locals.matrix(unposed.back());
      pose = Way == Direction::Forward ? pose * local : local * pose;
    }
    return pose;
  });
}

Vec3 transformDirection(const Matrix& matrix, Vec3 direction) {
  Matrix turnOnly = matrix;
  std::fill_n(turnOnly.values.begin() + 12, 3, 0);
  return transformPoint(turnOnly, direction);
}

Vec3 asItIs(Vec3 v) { return v; }

template <auto Transform, auto Finish>
std::vector<Result> skin(const Call& call) {
  const Operand vectors(call, 0);
  const Operand bones(call, 1);
  const Operand weights(call, 2);
  const Operand poses(call, 3);
  return forEachTuple(FieldType::Float3, call.count, [&](std::size_t i) {
    Vec3 sum;
    for (std::size_t influence = 0; influence < 4; ++influence) {
      if (const double weight = weights.number(i, influence); weight != 0) {
        sum = sum + Transform(poses.matrix(poses.checked(bones.integer(i, influence))),
                              vectors.vector(i)) *
                        weight;
      }
    }
    return Finish(sum);
  });
}

/// A cube at each bone, bound to it alone, for looking at a skeleton.
std::vector<Result> createSkinCubes(const Call& call) {
  struct Face {
    Vec3 normal, across, up;
  };
  constexpr Vec3 kX{1, 0, 0};
  constexpr Vec3 kY{0, 1, 0};
  constexpr Vec3 kZ{0, 0, 1};
  constexpr auto kFaces = std::to_array<Face>({{kZ * -1, kX, kY},
                                               {kX * -1, kZ, kY},
                                               {kY * -1, kX, kZ},
                                               {kX, kY, kZ},
                                               {kY, kX, kZ},
                                               {kZ, kX, kY}});
  const Operand poses(call, 0);
  const double side = call.arguments[1] ? Operand(call, 1).number(0) : 1;
  std::vector<std::int32_t> indices;
  std::vector<std::int32_t> bones;
  FloatResult positions(FieldType::Float3);
  FloatResult normals(FieldType::Float3);
  FloatResult weights(FieldType::Float4);
  for (std::size_t bone = 0; bone < poses.tuples(); ++bone) {
    for (const Face& face : kFaces) {
      const auto first = static_cast<std::int32_t>(bones.size() / 4);
      indices.insert(indices.end(), {first, first + 1, first + 2, first + 1, first + 2, first + 3});
      for (const Vec2 corner : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{-1, 1}, Vec2{1, 1}}) {
        const Vec3 point = (face.normal + face.across * corner.x + face.up * corner.y) * (side / 2);
        positions.add(transformPoint(poses.matrix(bone), point));
        normals.add(transformDirection(poses.matrix(bone), face.normal));
        bones.insert(bones.end(), {static_cast<std::int32_t>(bone), 0, 0, 0});
        weights.add(Quat{1, 0, 0, 0});
      }
    }
  }
  return {{FieldType::Int, Array(std::move(indices))},
          positions.take(),
          normals.take(),
          {FieldType::Int4, Array(std::move(bones))},
          weights.take()};
}

}  // namespace

std::vector<Operator> skeletonOperators() {
  using enum FieldType;
  constexpr std::size_t kNumbersPerCube = 36 + 24 * (3 + 3 + 4 + 4);
  const std::vector<Parameter> pose{{"translation", Float3, Use::Optional},
                                    {"rotation", Float4, Use::Optional},
                                    {"scale", Float3, Use::Optional},
                                    {"center", Float3, Use::Optional},
                                    {"scaleOrientation", Float4, Use::Optional}};
  const std::vector<Parameter> chain{{"parent", Int, Use::Paired},
                                     {"xform", Float4x4, Use::Paired}};
  const auto skinned = [](std::string_view name) {
    return std::vector<Parameter>{{name, Float3},
                                  {"boneIdx", Int4},
                                  {"boneWeight", Float4},
                                  {"boneXform", Float4x4, Use::Whole}};
  };
  return {
      {"xflow.createTransform", pose, createTransform<Direction::Forward>},
      {"xflow.createTransformInv", pose, createTransform<Direction::Inverse>},
      {"xflow.mul", {{"value1", Float4x4}, {"value2", Float4x4}}, multiply},
      {"xflow.forwardKinematics", chain, forwardKinematics<Direction::Forward>},
      {"xflow.forwardKinematicsInv", chain, forwardKinematics<Direction::Inverse>},
      {"xflow.skinPosition", skinned("pos"), skin<transformPoint, asItIs>},
      {"xflow.skinDirection", skinned("dir"), skin<transformDirection, unitOrZero>},
      {"xflow.debug.createSkinCubes",
       {{"bindTransforms", Float4x4, Use::Whole}, {"size", Float, Use::Optional}},
       createSkinCubes,
       {"index", "position", "normal", "boneIndices", "boneWeights"},
       kNumbersPerCube},
  };
}

}  // namespace worldc::xml3d
