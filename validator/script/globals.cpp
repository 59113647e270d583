#include "worldc/validator/script/globals.h"

#include <algorithm>

#include "worldc/format/model/record.h"
#include "worldc/validator/syntax/js/words.h"

namespace worldc::script {
namespace {

/// Those of Jint 4.1, in order. The API replaces `Date`.
constexpr auto kBuiltIn =
    words("AggregateError", "Array", "ArrayBuffer", "Atomics", "BigInt", "BigInt64Array",
          "BigUint64Array", "Boolean", "DataView", "Error", "EvalError", "FinalizationRegistry",
          "Float16Array", "Float32Array", "Float64Array", "Function", "Generator", "Infinity",
          "Int16Array", "Int32Array", "Int8Array", "JSON", "Map", "Math", "NaN", "Number", "Object",
          "Promise", "Proxy", "RangeError", "ReferenceError", "Reflect", "RegExp", "Set",
          "ShadowRealm", "SharedArrayBuffer", "String", "Symbol", "SyntaxError", "TypeError",
          "TypedArray", "URIError", "Uint16Array", "Uint32Array", "Uint8Array", "Uint8ClampedArray",
          "WeakMap", "WeakRef", "WeakSet", "decodeURI", "decodeURIComponent", "encodeURI",
          "encodeURIComponent", "escape", "eval", "globalThis", "isFinite", "isNaN", "parseFloat",
          "parseInt", "toString", "undefined", "unescape");
static_assert(std::ranges::is_sorted(kBuiltIn));

void insertAll(const auto& from, Names& names) { names.insert(from.begin(), from.end()); }

/// As opposed to a computed argument, which defines nothing.
bool hasComputedStatement(const Unit& unit) {
  const auto isComputedStatement = [&](const js::Node& node) {
    return node.isStatement() && unit.textOf(node).starts_with(kComputed);
  };
  return unit.program->error ? isComputed(unit.code.text())
                             : std::ranges::any_of(unit.tree().nodes, isComputedStatement);
}

/// Sloppy code makes a global by assigning to it.
bool createsGlobal(const js::Reference& reference) {
  return reference.access == js::Access::Write && !reference.node->isStrict;
}

}  // namespace

Globals::Globals(std::span<const std::string> configured)
    : configured_(configured.begin(), configured.end()) {}

void Globals::add(std::span<const Unit* const> units) {
  for (const Unit* unit : units) {
    const Program& program = *unit->program;
    hasUnknownCode_ |=
        unit->origin == Origin::String && unit->role == Role::Script && hasComputedStatement(*unit);
    if (program.error && (unit->origin == Origin::Script || isComputed(unit->code.text()))) {
      insertAll(js::wordsIn(unit->code.text()), unparsedWords_);
    } else if (programs_.insert(&program).second) {
      addProgram(program);
    }
  }
  for (const Unit* unit : units) {
    addNames(*unit);
  }
}

void Globals::addProgram(const Program& program) {
  insertAll(program.properties, properties_);
  insertAll(program.assignedProperties, assignedProperties_);
  insertAll(program.constructors, constructors_);
  insertAll(program.strings, strings_);
  insertAll(program.fragments, fragments_);
  insertAll(program.keys, keys_);
  insertAll(program.methods, methods_);
  insertAll(program.testedGlobals, testedGlobals_);
  if (program.sharesGlobalObject || program.computesGlobalNames || program.isBundle) {
    insertAll(program.assignedProperties, possibleNames_);
    insertAll(program.keys, possibleNames_);
  }
  if (program.computesGlobalNames || program.isBundle) {
    insertAll(program.strings, possibleNames_);
  }
  computesGlobalNames_ |= program.computesGlobalNames;
  hasUnknownCode_ |= program.evaluatesGlobally && !program.isBundle;
}

Global& Globals::define(std::string_view name, const Unit& unit) {
  Global& global = globals_[name];
  if (!global.firstDefiner || unit.order < global.firstDefiner->order) {
    global.firstDefiner = &unit;
  }
  return global;
}

void Globals::addNames(const Unit& unit) {
  for (const js::Binding& binding : unit.program->scopes.bindings) {
    const bool isDeclared = binding.kind != js::BindingKind::Undeclared;
    if (!binding.isGlobal() || (!isDeclared && binding.values.empty())) {
      continue;
    }
    if (isDeclared || std::ranges::any_of(binding.references, createsGlobal)) {
      Global& global = define(binding.name, unit);
      if (isDeclared && !global.declaration.node && unit.origin == Origin::Script) {
        global.declaration = {&unit, binding.declaration};
        global.kind = binding.kind;
      }
    }
    for (const js::Node* value : binding.values) {
      globals_[binding.name].values.push_back({&unit, value});
    }
  }
  for (const auto& [name, target, function] : unit.program->globalProperties) {
    if (!constructors_.contains(function)) {
      Global& global = define(name, unit);
      global.isAssignedAsProperty = true;
      global.values.push_back(
          {&unit, target->parent().is(js::Kind::Assignment) ? target->nextSibling() : nullptr});
    }
  }
}

const Global* Globals::find(std::string_view name) const {
  // A name that is only ever changed has values, but no definer.
  const auto found = globals_.find(name);
  return found != globals_.end() && found->second.firstDefiner ? &found->second : nullptr;
}

bool Globals::isPredefined(std::string_view name) const {
  return findGlobalType(name) || std::ranges::binary_search(kBuiltIn, name) ||
         configured_.contains(name);
}

bool Globals::mayBeDefined(std::string_view name) const {
  return hasUnknownCode_ || possibleNames_.contains(name) || unparsedWords_.contains(name) ||
         isComputed(name) || (computesGlobalNames_ && startsOrEndsWithFragment(name));
}

bool Globals::mayDefineProperty(std::string_view name) const {
  return hasUnknownCode_ || properties_.contains(name) || strings_.contains(name) ||
         unparsedWords_.contains(name) || globals_.contains(name) || isComputed(name) ||
         startsOrEndsWithFragment(name);
}

bool Globals::startsOrEndsWithFragment(std::string_view text) const {
  constexpr std::size_t kLongestFragment = 64;
  for (std::size_t size = 1; size < std::min(text.size(), kLongestFragment); ++size) {
    // One letter starts too many words, unless a number follows it.
    const bool startsLikeIt =
        fragments_.contains(text.substr(0, size)) && (size > 1 || isDigit(text[1]));
    if (startsLikeIt || (size > 1 && fragments_.contains(text.substr(text.size() - size)))) {
      return true;
    }
  }
  return false;
}

bool Globals::mayMention(std::string_view text) const {
  const auto isJoinedBy = [&](char separator) {
    const auto isKnown = [&](std::string_view part) {
      return strings_.contains(part) || std::ranges::all_of(part, isDigit);
    };
    return fragments_.contains({&separator, 1}) &&
           std::ranges::all_of(split(text, separator), isKnown);
  };
  const auto isUnparsed = [&](std::string_view word) { return unparsedWords_.contains(word); };
  return hasUnknownCode_ || strings_.contains(text) || startsOrEndsWithFragment(text) ||
         std::ranges::any_of(std::string_view("_-. "), isJoinedBy) ||
         (!unparsedWords_.empty() && std::ranges::all_of(js::wordsIn(text), isUnparsed));
}

std::span<const std::string_view> Globals::names() const {
  if (!names_.empty()) {
    return names_;
  }
  names_.assign(kBuiltIn.begin(), kBuiltIn.end());
  names_.insert(names_.end(), configured_.begin(), configured_.end());
  for (const ApiType& type : apiTypes()) {
    if (type.isGlobal) {
      names_.push_back(type.name);
    }
  }
  for (const auto& [name, global] : globals_) {
    if (global.firstDefiner) {
      names_.push_back(name);
    }
  }
  std::ranges::sort(names_);
  return names_;
}

}  // namespace worldc::script
