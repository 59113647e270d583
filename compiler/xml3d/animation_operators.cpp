// Blending between keyed frames.

#include "worldc/compiler/xml3d/operands.h"
#include "worldc/validator/xml3d/matrices.h"

namespace worldc::xml3d {
namespace {

struct BetweenKeys {
  std::size_t before;
  std::size_t after;
  double weight;
};

/// Outside the keys, the nearest one holds.
template <class KeyAt>
BetweenKeys betweenKeys(std::size_t count, KeyAt keyAt, double key) {
  std::size_t after = 0;
  while (after < count && keyAt(after) <= key) {
    ++after;
  }
  if (after == 0 || after == count) {
    const std::size_t nearest = after == 0 ? 0 : count - 1;
    return {nearest, nearest, 0};
  }
  return {after - 1, after, (key - keyAt(after - 1)) / (keyAt(after) - keyAt(after - 1))};
}

Vec3 blendVectors(const Operand& a, std::size_t i, const Operand& b, std::size_t j, double weight) {
  return a.vector(i) * (1 - weight) + b.vector(j) * weight;
}

Quat blendTurns(const Operand& first, std::size_t i, const Operand& second, std::size_t j,
                double weight) {
  constexpr double kNearlyParallel = 0.01;
  const Quat a = first.turn(i);
  const Quat b = second.turn(j);
  const double product = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
  double ofA = 1 - weight;
  double ofB = weight;
  if (1 - std::abs(product) >= kNearlyParallel) {
    const double angle = arcCosine(std::abs(product));
    ofA = sine(ofA * angle) / sine(angle);
    ofB = sine(ofB * angle) / sine(angle);
  }
  ofA = product < 0 ? -ofA : ofA;
  return {ofA * a.x + ofB * b.x, ofA * a.y + ofB * b.y, ofA * a.z + ofB * b.z,
          ofA * a.w + ofB * b.w};
}

/// The frames are those of one field.
template <auto Blend>
std::vector<Result> blendSequence(const Call& call) {
  const std::vector<const Values*>& frames = call.arguments[0]->frames;
  const BetweenKeys at = betweenKeys(
      frames.size(), [&](std::size_t i) { return double{frames[i]->frame.key}; },
      Operand(call, 1).number(0));
  const Operand before(*frames[at.before]);
  const Operand after(*frames[at.after]);
  const auto [fewer, more] = std::minmax({before.tuples(), after.tuples()});
  return forEachTuple(before.type(), fewer == 1 ? more : fewer,
                      [&](std::size_t i) { return Blend(before, i, after, i, at.weight); });
}

/// The frames are the tuples of one array, and their keys those of another.
template <auto Blend>
std::vector<Result> blendTuples(const Call& call) {
  const Operand keys(call, 0);
  const Operand values(call, 1);
  const BetweenKeys at = betweenKeys(
      std::min(keys.tuples(), values.tuples()), [&](std::size_t i) { return keys.number(i); },
      Operand(call, 2).number(0));
  return forEachTuple(values.type(), 1, [&](std::size_t) {
    return Blend(values, at.before, values, at.after, at.weight);
  });
}

std::vector<float> keysOfFrames(const Call& call) {
  std::vector<float> keys;
  for (const Values* values : call.arguments[0]->frames) {
    keys.push_back(values->frame.key);
  }
  return keys;
}

std::vector<float> keysOfTuples(const Call& call) {
  const std::span<const float> keys = call.arguments[0]->first().frame.values.floats();
  return {keys.begin(), keys.end()};
}

template <auto Blend>
Operator sequenceOperator(std::string_view name, FieldType type) {
  return {.name = name,
          .parameters = {{"sequence", type, Use::Whole}, {"key", FieldType::Float, Use::Whole}},
          .run = blendSequence<Blend>,
          .keys = keysOfFrames};
}

template <auto Blend>
Operator tupleOperator(std::string_view name, FieldType type) {
  return {.name = name,
          .parameters = {{"keys", FieldType::Float, Use::Whole},
                         {"values", type, Use::Whole},
                         {"key", FieldType::Float, Use::Whole}},
          .run = blendTuples<Blend>,
          .keys = keysOfTuples};
}

}  // namespace

std::vector<Operator> animationOperators() {
  using enum FieldType;
  return {
      sequenceOperator<blendVectors>("xflow.lerpSeq", Float3),
      sequenceOperator<blendVectors>("xflow.lerpSeqAsync", Float3),
      sequenceOperator<blendTurns>("xflow.slerpSeq", Float4),
      tupleOperator<blendVectors>("xflow.lerpKeys", Float3),
      tupleOperator<blendTurns>("xflow.slerpKeys", Float4),
  };
}

}  // namespace worldc::xml3d
