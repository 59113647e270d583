#include <algorithm>
#include <array>
#include <map>

#include <fmt/core.h>

#include "worldc/format/model/record.h"
#include "worldc/validator/script/dead_code.h"
#include "worldc/validator/script/rules.h"

namespace worldc::script {
namespace {

/// Whether the engine gives it to such a value, though the table does not list it.
bool isImplicitMember(const MemberLookup& lookup) {
  constexpr auto kOfObject = words("constructor", "hasOwnProperty", "isPrototypeOf", "toString",
                                   "propertyIsEnumerable", "toLocaleString", "valueOf");
  constexpr auto kOfType = words("apply", "bind", "call", "length", "name", "prototype");
  const auto isPrefix = [&](std::string_view prefix) { return lookup.name.starts_with(prefix); };
  return std::ranges::count(kOfObject, lookup.name) != 0 ||
         (lookup.receiver.category == Category::Type &&
          std::ranges::count(kOfType, lookup.name) != 0) ||
         std::ranges::any_of(words("get_", "set_", "op_", "__"), isPrefix);
}

/// What Unity and three.js users type, and a part of the API's name for it.
constexpr auto kSynonyms = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"lerp", "linearlyinterpolatepercent"},
    {"slerp", "sphericallyinterpolate"},
    {"destroy", "delete"},
    {"find", "getbytag"},
    {"warn", "logwarning"},
    {"cleartimeout", "stopinterval"},
    {"clearinterval", "stopinterval"},
});

/// For what the API has no counterpart of.
std::string_view adviceOn(const MemberLookup& lookup) {
  const std::string_view type = lookup.receiver.isOfApi() ? apiType(lookup.receiver.type).name : "";
  const std::string name = lowerCase(lookup.name);
  if (type.starts_with("Vector") &&
      std::ranges::count(words("add", "clone", "divide", "multiply", "scale", "subtract"), name)) {
    return "vectors have no arithmetic methods, and '+' does not add them: make a new one from x, "
           "y and z";
  }
  if ((type == "Time" && name.ends_with("time")) || (type == "Date" && name.starts_with("get"))) {
    return "the only clock is Date.now, with fields such as second and millisecond";
  }
  return {};
}

std::string suggestMember(const MemberLookup& lookup) {
  constexpr std::size_t kShortestPart = 3;
  if (const std::string_view advice = adviceOn(lookup); !advice.empty()) {
    return std::string(advice);
  }
  const std::vector<std::string_view> names = memberNamesOf(lookup.receiver);
  std::string part = lowerCase(lookup.name);
  if (const auto* known = std::ranges::find(kSynonyms, part, [](auto& pair) { return pair.first; });
      known != kSynonyms.end()) {
    part = known->second;
  }
  std::string_view shortest;
  for (const std::string_view name : names) {
    if (part.size() >= kShortestPart && (shortest.empty() || name.size() < shortest.size()) &&
        lowerCase(name).find(part) != std::string::npos) {
      shortest = name;
    }
  }
  if (!shortest.empty()) {
    return fmt::format("did you mean '{}'?", shortest);
  }
  return apiType(lookup.receiver.type).kind != TypeKind::Class && lookup.receiver.isOfApi()
             ? vocabularyHelp(lookup.name, names)
             : didYouMean(lookup.name, names);
}

/// `1 argument`, `3 to 5 or 9 arguments`.
std::string describeCounts(const Members& overloads) {
  std::vector<std::pair<int, int>> ranges;
  for (const ApiMember* overload : overloads) {
    ranges.emplace_back(overload->least, overload->most);
  }
  std::ranges::sort(ranges);
  std::vector<std::string> parts;
  for (auto next = ranges.begin(); next != ranges.end();) {
    auto [least, most] = *next;
    for (; next != ranges.end() && next->first <= most + 1; ++next) {
      most = std::max(most, next->second);
    }
    parts.push_back(most == kAnyCount ? fmt::format("at least {}", least)
                    : least == most   ? std::to_string(least)
                                      : fmt::format("{} to {}", least, most));
  }
  const std::string counts = listWords(std::vector<std::string_view>(parts.begin(), parts.end()));
  return counts + (counts == "1" || counts == "at least 1" ? " argument" : " arguments");
}

const ApiMember& nearestOverload(const Members& overloads, std::size_t count) {
  return *std::ranges::min(overloads, {}, [&](const ApiMember* overload) {
    return count < overload->least ? overload->least - count : count - overload->most;
  });
}

class ApiRules {
 public:
  ApiRules(const Unit& unit, const Evaluator& evaluator, Report& report,
           std::vector<Argument>& arguments)
      : unit_(unit), evaluator_(evaluator), report_(report), arguments_(arguments) {}

  void check(const js::Node& node) {
    if (node.is(js::Kind::ForEach) && node.isAsync) {
      report_.add(unit_, {Code::ApiMisuse, unit_.code.placeOf({node.offset, 3}),
                          "WebVerse's engine throws on 'for await'",
                          "use a plain loop, and await each item"});
    }
    if (node.is(js::Kind::Member, js::Kind::Subscript)) {
      if (const std::optional<MemberLookup> lookup = lookUpMember({&unit_, &node}, evaluator_)) {
        checkMember(node, *lookup);
      }
    } else if (node.is(js::Kind::Identifier) && node.field == js::Field::Callee) {
      if (const ValueType type = evaluator_.typeOf({&unit_, &node});
          type.category == Category::Type) {
        checkConstruction(node, type.type);
      }
    }
  }

 private:
  /// All of `Type.name`, but only the name of an instance's member, so that repeats fold.
  Place placeOf(const js::Node& member, const MemberLookup& lookup) const {
    return lookup.receiver.category == Category::Type ? unit_.placeOf(member)
                                                      : unit_.placeOf(lookup.name);
  }

  static std::string shownName(const MemberLookup& lookup) {
    return lookup.receiver.category == Category::Type
               ? fmt::format("{}.{}", apiType(lookup.receiver.type).name, lookup.name)
               : std::string(lookup.name);
  }

  /// A script could still give an object a method whose name it computes.
  static Certainty certaintyOf(const MemberLookup& lookup) {
    return lookup.receiver.isOfApi() ? Certainty::Certain : Certainty::Likely;
  }

  bool isTested(const js::Node& member, const MemberLookup& lookup) const {
    const Program& program = *unit_.program;
    const bool isOfType = lookup.receiver.category == Category::Type && member.descendantCount == 2;
    return program.testedWithIn.contains(lookup.name) ||
           program.testedProperties.contains(isOfType ? unit_.textOf(member) : lookup.name);
  }

  void checkMember(const js::Node& member, const MemberLookup& lookup) {
    const bool isCalled = member.field == js::Field::Callee;
    if (lookup.members.empty()) {
      return checkUnknownMember(member, lookup);
    }
    const ApiMember& first = *lookup.members.front();
    if (isCalled && first.result.category == Category::Type) {
      checkConstruction(member, first.result.type);
    } else if (isCalled && std::ranges::any_of(lookup.members, &ApiMember::isCallable)) {
      checkCall(member.parent(), lookup.members, shownName(lookup), placeOf(member, lookup),
                certaintyOf(lookup));
    } else if (isCalled && !isTested(member, lookup)) {
      report_.add(unit_,
                  {Code::ApiMisuse, placeOf(member, lookup),
                   fmt::format("'{}' is a property, and cannot be called", shownName(lookup)),
                   first.name == "now" ? "it holds a Date: read fields such as Date.now.second"
                                       : "leave out the parentheses"});
    } else if (js::isAssignmentTarget(member)) {
      checkAssignment(member, lookup);
    }
  }

  void checkAssignment(const js::Node& member, const MemberLookup& lookup) {
    const auto writable = std::ranges::find(lookup.members, MemberKind::Property, &ApiMember::kind);
    if (writable == lookup.members.end()) {
      report_.add(unit_,
                  {Code::ApiMisuse, placeOf(member, lookup),
                   fmt::format("'{}' is read-only, so assigning to it fails", shownName(lookup))},
                  member.isStrict ? Certainty::Certain : Certainty::Likely);
    } else if ((*writable)->role != Role::None && member.parent().is(js::Kind::Assignment)) {
      arguments_.push_back({{&unit_, member.nextSibling()}, (*writable)->role});
    }
  }

  void checkUnknownMember(const js::Node& member, const MemberLookup& lookup) {
    const ValueType receiver = lookup.receiver;
    // A script can add members to an instance or a plain object, but not to a type.
    const bool isClosed =
        receiver.category == Category::Type && apiType(receiver.type).kind != TypeKind::Object;
    const Globals& globals = evaluator_.globals();
    const bool isJudged = receiver.category == Category::Type || member.field == js::Field::Callee;
    if (!isJudged || isImplicitMember(lookup) || isTested(member, lookup) ||
        (!isClosed && (globals.assignsProperty(lookup.name) || globals.hasKey(lookup.name)))) {
      return;
    }
    const auto [help, isNew] = helps_.try_emplace({receiver.category, receiver.type, lookup.name});
    if (isNew) {
      help->second = helpFor(member, lookup);
    }
    const bool failsSilently = js::isAssignmentTarget(member) && !member.isStrict;
    report_.add(
        unit_,
        {Code::UnknownMember, placeOf(member, lookup), describeUnknown(lookup), help->second},
        failsSilently ? Certainty::Likely : certaintyOf(lookup));
  }

  static std::string describeUnknown(const MemberLookup& lookup) {
    const std::string name = quote(lookup.name);
    const ApiType& type = apiType(lookup.receiver.type);
    switch (lookup.receiver.category) {
      case Category::Type:
        return fmt::format("{} has no {} {}", type.name,
                           type.kind == TypeKind::Enum ? "value" : "member", name);
      case Category::Subtype:
      case Category::Instance:
        return type.name == "BaseEntity" && lookup.receiver.category == Category::Subtype
                   ? fmt::format("no entity has a method {}", name)
                   : fmt::format("this {} has no method {}", type.name, name);
      case Category::Object: return fmt::format("no script defines a method {}", name);
      default: return fmt::format("neither the World API nor any script has a method {}", name);
    }
  }

  static std::string helpFor(const js::Node& member, const MemberLookup& lookup) {
    const ValueType receiver = lookup.receiver;
    if (receiver.category == Category::Object) {
      return {};
    }
    if (js::isAssignmentTarget(member)) {
      const std::string guess = suggestMember(lookup);
      return guess.empty() ? "a script cannot add members to a type of the API" : guess;
    }
    if (receiver.category == Category::Type &&
        !findMembers({Category::Instance, receiver.type}, lookup.name).empty()) {
      return "it belongs to an instance, not to the type";
    }
    if (receiver.category == Category::Instance &&
        !findMembers({Category::Subtype, receiver.type}, lookup.name).empty()) {
      return "the result has only the members of its declared type; look the entity up again with "
             "Entity.Get or Entity.GetByTag";
    }
    return suggestMember(lookup);
  }

  void checkConstruction(const js::Node& callee, TypeId id) {
    const ApiType& type = apiType(id);
    if (const Members constructors = findConstructors(id); !constructors.empty()) {
      checkCall(callee.parent(), constructors, std::string(type.name), unit_.placeOf(callee),
                Certainty::Certain);
      return;
    }
    const bool hasFactory = !findMembers({Category::Type, id}, "Create").empty();
    report_.add(unit_, {Code::UnknownMember, unit_.placeOf(callee),
                        fmt::format("{} has no constructor", type.name),
                        hasFactory ? fmt::format("use {}.Create", type.name) : ""});
  }

  void checkCall(const js::Node& call, Members overloads, const std::string& name,
                 const Place& place, Certainty certainty) {
    const auto arguments = argumentsOf({&unit_, &call});
    if (!arguments) {
      return;
    }
    std::erase_if(overloads, [](const ApiMember* member) { return !member->isCallable(); });
    const std::size_t count = arguments->size();
    if (std::ranges::any_of(overloads, [&](const ApiMember* one) { return one->takes(count); })) {
      return addArgumentsWithRoles(*arguments, overloads, evaluator_, arguments_);
    }
    report_.add(
        unit_,
        {Code::ArgumentCount, place,
         fmt::format("'{}' takes {}, but is given {}", name, describeCounts(overloads), count),
         name == "Date" ? "for the time now, read Date.now"
                        : "expected " + signatureOf(name, nearestOverload(overloads, count))},
        certainty);
  }

  const Unit& unit_;
  const Evaluator& evaluator_;
  Report& report_;
  std::vector<Argument>& arguments_;
  std::map<std::tuple<Category, TypeId, std::string_view>, std::string> helps_;
};

}  // namespace

void checkApiUses(const Unit& unit, std::span<const js::Node> nodes, const Evaluator& evaluator,
                  Report& report, std::vector<Argument>& arguments) {
  ApiRules rules(unit, evaluator, report, arguments);
  const DeadCode dead(*unit.program, evaluator.globals());
  for (const js::Node& node : nodes) {
    if (!dead.contains(node)) {
      rules.check(node);
    }
  }
}

}  // namespace worldc::script
