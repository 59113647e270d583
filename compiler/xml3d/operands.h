#pragma once

// Reads the arguments of operators and gathers their results. Arithmetic is in doubles, and
// results are rounded to floats, as in JavaScript.

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include <fmt/core.h>

#include "worldc/compiler/xml3d/operators.h"
#include "worldc/format/support/text.h"

namespace worldc::xml3d {

class Operand {
 public:
  explicit Operand(const Values& values) : values_(values), tuples_(values.tuples()) {}
  Operand(const Call& call, std::size_t argument) : Operand(call.arguments[argument]->first()) {}

  std::size_t tuples() const { return tuples_; }
  FieldType type() const { return values_.type; }

  /// Each of these repeats a single tuple.
  double number(std::size_t tuple, std::size_t component = 0) const {
    return floats_[start(tuple) + component];
  }
  std::int32_t integer(std::size_t tuple, std::size_t component = 0) const {
    return ints_[start(tuple) + component];
  }
  Vec3 vector(std::size_t tuple) const {
    return {number(tuple), number(tuple, 1), number(tuple, 2)};
  }
  Quat turn(std::size_t tuple) const {
    return {number(tuple), number(tuple, 1), number(tuple, 2), number(tuple, 3)};
  }
  Matrix matrix(std::size_t tuple) const {
    Matrix matrix;
    std::copy_n(&floats_[start(tuple)], matrix.values.size(), matrix.values.begin());
    return matrix;
  }

  bool holds(std::int32_t index) const {
    return index >= 0 && static_cast<std::size_t>(index) < tuples_;
  }

  /// An index from another argument, as a tuple of this one.
  std::size_t checked(std::int32_t index) const {
    if (!holds(index)) {
      throw BadArgument(fmt::format("the index {} is outside {}, which has {}", index,
                                    quote(values_.name), countOf(tuples_, "tuple")));
    }
    return static_cast<std::size_t>(index);
  }

 private:
  std::size_t start(std::size_t tuple) const {
    return tuples_ == 1 ? 0 : tuple * widthOf(values_.type);
  }

  const Values& values_;
  std::size_t tuples_;
  std::span<const float> floats_ = values_.frame.values.floats();
  std::span<const std::int32_t> ints_ = values_.frame.values.ints();
};

class FloatResult {
 public:
  explicit FloatResult(FieldType type) : type_(type) {}

  /// Processors differ in the bits of a NaN and so in a world's hash, unless it is given one form.
  void add(double number) {
    values_.push_back(std::isnan(number) ? std::numeric_limits<float>::quiet_NaN()
                                         : static_cast<float>(number) + 0.0F);
  }
  void add(const Matrix& matrix) {
    for (const double number : matrix.values) {
      add(number);
    }
  }
  template <Record Components>
  void add(const Components& components) {
    forEachField(components, [&](std::string_view, double number) { add(number); });
  }

  Result take() { return {type_, Array(std::move(values_))}; }

 private:
  FieldType type_;
  std::vector<float> values_;
};

/// The one result of an operator that works tuple by tuple.
template <class Compute>
std::vector<Result> forEachTuple(FieldType type, std::size_t count, Compute compute) {
  FloatResult result(type);
  for (std::size_t tuple = 0; tuple < count; ++tuple) {
    result.add(compute(tuple));
  }
  return {result.take()};
}

/// Zero stays zero.
inline Vec3 unitOrZero(Vec3 v) { return dot(v, v) > 0 ? v / length(v) : v; }

// Each file of operators gives its own.
std::vector<Operator> vectorOperators();
std::vector<Operator> animationOperators();
std::vector<Operator> skeletonOperators();

}  // namespace worldc::xml3d
