#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "worldc/validator/script/unit.h"

namespace worldc::script {

/// A name that the scripts themselves define.
struct Global {
  /// The first `var`, `function`, `let`, `const` or `class` in a script, and which it is.
  Expression declaration;
  js::BindingKind kind = js::BindingKind::Undeclared;
  bool isAssignedAsProperty = false;   ///< As in `globalThis.name = value`.
  const Unit* firstDefiner = nullptr;  ///< No unit that runs earlier can define it.
  std::vector<Expression> values;      ///< One with no node is unknown.

  bool isPropertyOfGlobalObject() const { return isAssignedAsProperty || !js::isLexical(kind); }
};

/// The one global scope that all of a world's code shares.
class Globals {
 public:
  explicit Globals(std::span<const std::string> configured);

  /// In the order in which they run, the scripts first.
  void add(std::span<const Unit* const> units);
  /// There is code that cannot be seen, and may define anything.
  void addUnknownCode() { hasUnknownCode_ = true; }
  bool hasUnknownCode() const { return hasUnknownCode_; }

  const Global* find(std::string_view name) const;
  /// Whether the engine, the API or the project's settings define it.
  bool isPredefined(std::string_view name) const;
  /// Whether code that cannot be followed may define it.
  bool mayBeDefined(std::string_view name) const;
  bool isUndefined(std::string_view name) const {
    return !isPredefined(name) && !find(name) && !mayBeDefined(name);
  }

  /// Whether any script asks if the global exists.
  bool isTested(std::string_view name) const { return testedGlobals_.contains(name); }

  // What the scripts do to the properties of any object at all.
  bool definesProperty(std::string_view name) const { return properties_.contains(name); }
  bool assignsProperty(std::string_view name) const {
    return assignedProperties_.contains(name) || unparsedWords_.contains(name);
  }
  bool hasKey(std::string_view name) const { return keys_.contains(name); }
  bool isOnlyMethod(std::string_view name) const {
    return methods_.contains(name) && !assignsProperty(name) && !hasKey(name);
  }
  /// Also by a computed name, or in code that cannot be seen.
  bool mayDefineProperty(std::string_view name) const;

  /// Whether the scripts' strings, alone or joined, could make that text.
  bool mayMention(std::string_view text) const;

  /// All that are defined, in order. Only one thread may ask, once all units have been added.
  std::span<const std::string_view> names() const;

 private:
  void addProgram(const Program& program);
  bool startsOrEndsWithFragment(std::string_view text) const;
  void addNames(const Unit& unit);
  Global& define(std::string_view name, const Unit& unit);

  std::unordered_map<std::string_view, Global> globals_;
  std::unordered_set<const Program*> programs_;
  Names configured_;
  Names properties_;
  Names assignedProperties_;
  Names keys_;
  Names methods_;
  Names testedGlobals_;
  Names constructors_;
  Names strings_;
  Names fragments_;
  Names possibleNames_;  ///< From code that may define them, for all that can be told.
  Names unparsedWords_;
  bool computesGlobalNames_ = false;
  bool hasUnknownCode_ = false;
  mutable std::vector<std::string_view> names_;
};

}  // namespace worldc::script
