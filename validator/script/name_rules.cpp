#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "worldc/validator/script/dead_code.h"
#include "worldc/validator/script/rules.h"
#include "worldc/validator/syntax/js/literals.h"

namespace worldc::script {
namespace {

struct BrowserName {
  std::string_view name;
  std::string_view help = "WebVerse has nothing like it";
};

constexpr std::string_view kInsteadOfInterval = R"(use Time.SetInterval("tick();", seconds))";
constexpr std::string_view kInsteadOfStopping = "use Time.StopInterval";
constexpr std::string_view kInsteadOfTask = R"(use Time.CallAsynchronously("next();"))";
constexpr std::string_view kInsteadOfFetch = "use HTTPNetworking.Fetch or HTTPNetworking.Post";
constexpr std::string_view kInsteadOfWindow = "use globalThis";
constexpr std::string_view kInsteadOfModules =
    "give each file its own <script>; they all share one global scope";

constexpr auto kBrowserNames = std::to_array<BrowserName>({
    {"console", "use Logging.Log, Logging.LogDebug, Logging.LogWarning or Logging.LogError"},
    {"alert", "use Logging.Log"},
    {"setTimeout", R"(use Time.SetTimeout("later();", milliseconds))"},
    {"clearTimeout", "Time.SetTimeout cannot be cancelled, so let its code test a flag"},
    {"setInterval", kInsteadOfInterval},
    {"requestAnimationFrame", kInsteadOfInterval},
    {"clearInterval", kInsteadOfStopping},
    {"cancelAnimationFrame", kInsteadOfStopping},
    {"queueMicrotask", kInsteadOfTask},
    {"setImmediate", kInsteadOfTask},
    {"fetch", kInsteadOfFetch},
    {"XMLHttpRequest", kInsteadOfFetch},
    {"localStorage", "use LocalStorage"},
    {"sessionStorage", "use WorldStorage"},
    {"window", kInsteadOfWindow},
    {"self", kInsteadOfWindow},
    {"global", kInsteadOfWindow},
    {"document", "use Entity.GetByTag, or an html entity for a page"},
    {"location", "use World.GetWorldURL or World.LoadWorld"},
    {"URLSearchParams", "use World.GetQueryParam"},
    {"performance", "use the fields of Date.now, such as Date.now.millisecond"},
    {"crypto", "for an id, use UUID.NewUUID"},
    {"require", kInsteadOfModules},
    {"module", kInsteadOfModules},
    {"exports", kInsteadOfModules},
    {"navigator"},
    {"process"},
    {"Intl"},
    {"URL"},
    {"atob"},
    {"btoa"},
    {"TextEncoder"},
    {"TextDecoder"},
    {"structuredClone"},
});

const BrowserName* findBrowserName(std::string_view name) {
  const auto* found = std::ranges::find(kBrowserNames, name, &BrowserName::name);
  return found == kBrowserNames.end() ? nullptr : found;
}

class NameRules {
 public:
  NameRules(const Globals& globals, Report& report) : globals_(globals), report_(report) {}

  void check(const Unit& unit) {
    const DeadCode dead(*unit.program, globals_);
    for (const js::Binding& binding : unit.program->scopes.bindings) {
      if (binding.references.empty()) {
        continue;
      }
      if (binding.kind != js::BindingKind::Undeclared || !globals_.isUndefined(binding.name)) {
        checkOrder(unit, binding);
      } else if (isOptional(unit, binding)) {
        continue;
      } else if (const BrowserName* browserName = findBrowserName(binding.name)) {
        reportBrowserName(unit, binding, *browserName, dead);
      } else {
        reportUndefined(unit, binding, dead);
      }
    }
    if (unit.origin != Origin::Script) {
      checkUsesOfThis(unit);
    }
  }

 private:
  /// Whether the script asks if the name exists, and so does not count on it.
  bool isOptional(const Unit& unit, const js::Binding& binding) const {
    return (globals_.isTested(binding.name) && !findBrowserName(binding.name)) ||
           unit.program->testedGlobals.contains(binding.name) ||
           unit.outermost().program->testedGlobals.contains(binding.name);
  }

  void reportBrowserName(const Unit& unit, const js::Binding& binding, const BrowserName& known,
                         const DeadCode& dead) {
    for (const auto& [node, access] : binding.references) {
      if (access != js::Access::Probe && !dead.contains(*node)) {
        report_.add(unit, {Code::BrowserName, unit.placeOf(*node),
                           fmt::format("'{}' does not exist in WebVerse", known.name),
                           std::string(known.help)});
      }
    }
  }

  void checkUsesOfThis(const Unit& unit) {
    for (const js::Node& node : unit.tree().nodes) {
      if (node.is(js::Kind::Member) && node.firstChild()->is(js::Kind::This) && !node.isDeferred &&
          (node.field == js::Field::Callee || node.field == js::Field::Object) &&
          globals_.isUndefined(js::propertyNameOf(unit.tree(), node))) {
        report_.add(unit,
                    {Code::UndefinedName, unit.placeOf(node),
                     fmt::format("{} is not defined", quote(unit.textOf(node))),
                     "here 'this' is the global object; keep your object in a global variable"});
      }
    }
  }

  void reportUndefined(const Unit& unit, const js::Binding& binding, const DeadCode& dead) {
    // The object that a script gives such a property may be the global one.
    const bool mayBeGlobal = globals_.assignsProperty(binding.name);
    const std::string help = helpFor(unit, binding);
    for (const auto& [node, access] : binding.references) {
      const Place place = unit.placeOf(*node);
      if (place.text() == "?") {
        report_.add(unit, {Code::UnreplacedPlaceholder, place,
                           "this '?' becomes the name 'evt', which WebVerse never defines",
                           "remove it: the listener gets no value"});
      } else if (access != js::Access::Probe && !dead.contains(*node)) {
        report_.add(unit,
                    {Code::UndefinedName, place,
                     fmt::format("{} is not defined", quote(binding.name)), help},
                    mayBeGlobal ? Certainty::Likely : Certainty::Certain);
      }
    }
  }

  std::string helpFor(const Unit& unit, const js::Binding& binding) {
    const js::Node& first = *binding.references.front().node;
    if (std::ranges::count(binding.references, js::Access::Write, &js::Reference::access) != 0) {
      return "declare it: in strict code, such as a class, assigning to a name does not create it";
    }
    const std::vector<js::Binding>& locals = unit.outermost().program->scopes.bindings;
    const std::span<const std::string_view> globalNames = globals_.names();
    if (!suggester_.spend(locals.size() + globalNames.size())) {
      return {};
    }
    std::vector<std::string_view> visible;
    const js::Binding* elsewhere = nullptr;
    for (const js::Binding& local : locals) {
      if (local.isGlobal()) {
        continue;
      }
      elsewhere = local.name == binding.name ? &local : elsewhere;
      if (!unit.outer && local.scope->offset <= first.offset && first.offset < local.scope->end) {
        visible.push_back(local.name);
      }
    }
    if (elsewhere && unit.outer) {
      return "a string of code runs at global scope, and cannot see the variables around it";
    }
    if (globals_.definesProperty(binding.name)) {
      return fmt::format(
          "an object has a property of this name; did you mean 'this.{}' or the like?",
          binding.name);
    }
    if (elsewhere) {
      return "it is declared only in another function or block";
    }
    visible.insert(visible.end(), globalNames.begin(), globalNames.end());
    const std::string guess = didYouMean(binding.name, visible);
    return guess.empty() ? "declare it, or add the <script> that does" : guess;
  }

  /// Hoisting ends with the script, and gives a `let`, `const` or `class` no value.
  void checkOrder(const Unit& unit, const js::Binding& binding) {
    const Global* global = globals_.find(binding.name);
    if (unit.origin != Origin::Script || !global) {
      return;
    }
    const bool isInLaterScript = global->firstDefiner->order > unit.order &&
                                 !globals_.isPredefined(binding.name) &&
                                 !globals_.mayBeDefined(binding.name) && !isOptional(unit, binding);
    for (const auto& [node, access] : binding.references) {
      const bool isEarlyHere = js::isLexical(binding.kind) && node < binding.declaration;
      if (node->isDeferred || access == js::Access::Probe || (!isInLaterScript && !isEarlyHere)) {
        continue;
      }
      Finding finding{Code::UsedBeforeDefined, unit.placeOf(*node),
                      fmt::format("{} is used before {}", quote(binding.name),
                                  isEarlyHere ? "its declaration" : "the script that defines it"),
                      isEarlyHere ? "move the declaration up"
                                  : "scripts run in order, so list that <script> first"};
      if (global->declaration.node) {
        finding.related.push_back({global->declaration.place(), "it is declared here"});
      }
      report_.add(unit, std::move(finding));
    }
  }

  const Globals& globals_;
  Report& report_;
  Suggester suggester_;
};

}  // namespace

void checkNames(std::span<const Unit* const> units, const Globals& globals, Report& report) {
  NameRules rules(globals, report);
  for (const Unit* unit : units) {
    rules.check(*unit);
  }
}

}  // namespace worldc::script
