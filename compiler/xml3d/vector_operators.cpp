// Arithmetic on vectors, and choosing among tuples.

#include "worldc/compiler/xml3d/operands.h"

namespace worldc::xml3d {
namespace {

template <auto Combine>
std::vector<Result> combineVectors(const Call& call) {
  const Operand a(call, 0);
  const Operand b(call, 1);
  return forEachTuple(FieldType::Float3, call.count,
                      [&](std::size_t i) { return Combine(a.vector(i), b.vector(i)); });
}

template <auto Change>
std::vector<Result> changeVectors(const Call& call) {
  const Operand value(call, 0);
  return forEachTuple(FieldType::Float3, call.count,
                      [&](std::size_t i) { return Change(value.vector(i)); });
}

Vec3 sumOf(Vec3 a, Vec3 b) { return a + b; }
Vec3 differenceOf(Vec3 a, Vec3 b) { return a - b; }
Vec3 oppositeOf(Vec3 v) { return v * -1; }

std::vector<Result> morph(const Call& call) {
  const Operand value(call, 0);
  const Operand change(call, 1);
  const Operand weight(call, 2);
  return forEachTuple(FieldType::Float3, call.count, [&](std::size_t i) {
    return value.vector(i) + change.vector(i) * weight.number(i);
  });
}

std::vector<Result> divide(const Call& call) {
  const Operand a(call, 0);
  const Operand b(call, 1);
  return forEachTuple(FieldType::Float, call.count,
                      [&](std::size_t i) { return a.number(i) / b.number(i); });
}

template <class Number>
Array pickTuples(const Values& from, const Operand& indices) {
  const std::size_t width = widthOf(from.type);
  const Operand source(from);
  const auto* const numbers = reinterpret_cast<const Number*>(from.frame.values.bytes().data());
  std::vector<Number> picked;
  for (std::size_t i = 0; i < indices.tuples(); ++i) {
    const Number* const tuple = numbers + source.checked(indices.integer(i)) * width;
    picked.insert(picked.end(), tuple, tuple + width);
  }
  return Array(std::move(picked));
}

std::vector<Result> getTuples(const Call& call) {
  const Values& from = call.arguments[0]->first();
  const Operand indices(call, 1);
  switch (scalarOf(from.type)) {
    case Scalar::Float32: return {{from.type, pickTuples<float>(from, indices)}};
    case Scalar::Int32: return {{from.type, pickTuples<std::int32_t>(from, indices)}};
    case Scalar::Byte: break;
  }
  return {{from.type, pickTuples<std::uint8_t>(from, indices)}};
}

bool flagAt(const Call& call, std::size_t argument, std::size_t index) {
  return call.arguments[argument]->first().frame.values.bytes()[index] != std::byte{0};
}

std::vector<Result> selectBool(const Call& call) {
  const std::int32_t index = Operand(call, 0).integer(0);
  const bool chosen =
      Operand(call, 1).holds(index) && flagAt(call, 1, static_cast<std::size_t>(index));
  return {{FieldType::Bool, Array(std::vector{static_cast<std::uint8_t>(chosen)})}};
}

std::vector<Result> selectTransform(const Call& call) {
  const std::int32_t index = Operand(call, 0).integer(0);
  const Operand transforms(call, 1);
  return forEachTuple(FieldType::Float4x4, 1, [&](std::size_t) {
    return transforms.holds(index) ? transforms.matrix(transforms.checked(index)) : Matrix();
  });
}

/// Despite the names of its parameters, xml3d.js gives the second for true.
std::vector<Result> selectBuffer(const Call& call) {
  return {{FieldType::Float3, call.arguments[flagAt(call, 2, 0) ? 1 : 0]->first().frame.values}};
}

}  // namespace

std::vector<Operator> vectorOperators() {
  using enum FieldType;
  return {
      {"xflow.add", {{"value1", Float3}, {"value2", Float3}}, combineVectors<sumOf>},
      {"xflow.sub", {{"value1", Float3}, {"value2", Float3}}, combineVectors<differenceOf>},
      {"xflow.normalize", {{"value", Float3}}, changeVectors<unitOrZero>},
      {"xflow.flipNormal", {{"value", Float3}}, changeVectors<oppositeOf>},
      {"xflow.morph", {{"value", Float3}, {"valueAdd", Float3}, {"weight", Float}}, morph},
      {"xflow.div", {{"value1", Float}, {"value2", Float}}, divide},
      {"xflow.get", {{"value", std::nullopt, Use::Whole}, {"index", Int}}, getTuples},
      {"xflow.selectBool", {{"index", Int, Use::Whole}, {"value", Bool, Use::Whole}}, selectBool},
      {"xflow.selectTransform",
       {{"index", Int, Use::Whole}, {"transform", Float4x4, Use::Whole}},
       selectTransform},
      {"xflow.bufferSelect",
       {{"trueOption", Float3, Use::Whole},
        {"falseOption", Float3, Use::Whole},
        {"value", Bool, Use::Whole}},
       selectBuffer},
  };
}

std::span<const Operator> allOperators() {
  static const std::vector<Operator> all = [] {
    std::vector<Operator> joined;
    for (const std::vector<Operator>& family :
         {vectorOperators(), animationOperators(), skeletonOperators()}) {
      joined.insert(joined.end(), family.begin(), family.end());
    }
    return joined;
  }();
  return all;
}

}  // namespace worldc::xml3d
