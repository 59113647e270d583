#include "worldc/format/behaviours/rules.h"

#include <fmt/core.h>

#include "worldc/format/support/text.h"

namespace worldc::behaviour {
namespace {

struct Parameter {
  std::string_view attribute;
  double value;
};

class ParameterChecker {
 public:
  std::vector<ParameterFault> faults;

  void operator()(const Falling& falling) { notNegative({"speed", falling.speed}); }
  void operator()(const Lifetime& lifetime) { notNegative({"seconds", lifetime.seconds}); }
  void operator()(const DualAnchor& /*unbounded*/) {}
  void operator()(const TripleAnchor& /*unbounded*/) {}
  void operator()(const Template& /*unbounded*/) {}

  void operator()(const Patrol& patrol) {
    if (patrol.route.empty()) {
      faults.push_back({.attribute = "route",
                        .complaint = {"route is empty", "list its points, as in '0,0,0; 4,0,0'"}});
    }
    notNegative({"speed", patrol.speed});
  }

  void operator()(const Follow& follow) {
    const Parameter least{"min-distance", follow.minDistance};
    const Parameter most{"max-distance", follow.maxDistance};
    notNegative(least);
    notNegative(most);
    if (faults.empty()) {
      inOrder(least, most, "");
    }
  }

  void operator()(const Spawn& spawn) {
    const Parameter least{"min-interval", spawn.minInterval};
    const Parameter most{"max-interval", spawn.maxInterval};
    positive(least);
    positive(most);
    if (faults.empty()) {
      inOrder(least, most, "");
    }
    const auto extentInOrder = [&](double Vec3::*axis, std::string_view where) {
      return inOrder({"extent-min", spawn.extentMin.*axis}, {"extent-max", spawn.extentMax.*axis},
                     where);
    };
    if (extentInOrder(&Vec3::x, " in x") && extentInOrder(&Vec3::y, " in y")) {
      extentInOrder(&Vec3::z, " in z");
    }
  }

 private:
  void require(bool holds, Parameter parameter, std::string_view otherwise) {
    if (!holds) {
      faults.push_back({.attribute = parameter.attribute,
                        .complaint = {fmt::format("{} '{}' is {}", parameter.attribute,
                                                  parameter.value, otherwise)}});
    }
  }

  void notNegative(Parameter parameter) { require(parameter.value >= 0, parameter, "negative"); }
  void positive(Parameter parameter) { require(parameter.value > 0, parameter, "not above 0"); }

  bool inOrder(Parameter least, Parameter most, std::string_view where) {
    if (least.value > most.value) {
      faults.push_back(
          {.attribute = least.attribute,
           .rival = most.attribute,
           .complaint = {fmt::format("{} '{}' is above {} '{}'{}", least.attribute, least.value,
                                     most.attribute, most.value, where)}});
    }
    return least.value <= most.value;
  }
};

}  // namespace

std::vector<ParameterFault> parameterFaults(const Behaviour& behaviour) {
  ParameterChecker checker;
  std::visit(checker, behaviour);
  return std::move(checker.faults);
}

std::optional<Complaint> targetFault(const Outline& outline, EntityIndex follower,
                                     EntityIndex target) {
  const auto pathTo = [&](EntityIndex index) { return quote(outline.paths().path(index)); };
  if (target == follower) {
    return Complaint{fmt::format("{} cannot follow itself", pathTo(follower))};
  }
  if (outline.isWithin(target, follower)) {
    return Complaint{
        fmt::format("{} is inside {}, which follows it", pathTo(target), pathTo(follower)),
        "a child moves with its parent, which could never catch up with it"};
  }
  const EntityIndex around = outline.templateAround(target);
  if (around != EntityIndex::None && !outline.isWithin(follower, around)) {
    return Complaint{fmt::format("{} is never live, as {} is a template", pathTo(target),
                                 around == target ? "it" : pathTo(around)),
                     "only the parts of a template can follow one another"};
  }
  return std::nullopt;
}

}  // namespace worldc::behaviour
