#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "worldc/validator/script/rules.h"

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

/// The code that runs only if a browser's name exists, as in `if (typeof window !== "undefined")`.
class BrowserGuards {
 public:
  explicit BrowserGuards(const js::Scopes& scopes) {
    for (const js::Binding& binding : scopes.bindings) {
      if (binding.kind != js::BindingKind::Undeclared || !findBrowserName(binding.name)) {
        continue;
      }
      for (const js::Reference& reference : binding.references) {
        if (reference.node->parent().op == js::Operator::Typeof) {
          guarded_.push_back(extentOfGuard(*reference.node));
        }
      }
    }
    std::ranges::sort(guarded_, {}, &js::Span::offset);
    // Each then reaches as far as any that starts before it.
    for (std::size_t i = 1; i < guarded_.size(); ++i) {
      guarded_[i].length = std::max(guarded_[i].end(), guarded_[i - 1].end()) - guarded_[i].offset;
    }
  }

  bool cover(const js::Node& node) const {
    const auto later = std::ranges::upper_bound(guarded_, node.offset, {}, &js::Span::offset);
    return later != guarded_.begin() && node.offset < std::prev(later)->end();
  }

 private:
  static js::Span extentOfGuard(const js::Node& name) {
    constexpr int kMostOperators = 16;
    const js::Node* test = &name;
    for (int i = 0; i < kMostOperators && test->parent().is(js::Kind::Unary, js::Kind::Binary);
         ++i) {
      test = &test->parent();
    }
    return (test->field == js::Field::Condition ? test->parent() : *test).span();
  }

  std::vector<js::Span> guarded_;
};

class NameRules {
 public:
  NameRules(const Globals& globals, Report& report) : globals_(globals), report_(report) {}

  void check(const Unit& unit) {
    const BrowserGuards guards(unit.program->scopes);
    for (const js::Binding& binding : unit.program->scopes.bindings) {
      if (binding.references.empty()) {
        continue;
      }
      if (binding.kind != js::BindingKind::Undeclared || !globals_.isUndefined(binding.name)) {
        checkOrder(unit, binding);
      } else if (isOptional(unit, binding)) {
        continue;
      } else if (const BrowserName* browserName = findBrowserName(binding.name)) {
        reportBrowserName(unit, binding, *browserName, guards);
      } else {
        reportUndefined(unit, binding);
      }
    }
  }

 private:
  /// Whether the script asks if the name exists, and so does not count on it.
  static bool isOptional(const Unit& unit, const js::Binding& binding) {
    return unit.program->testedGlobals.contains(binding.name) ||
           unit.outermost().program->testedGlobals.contains(binding.name);
  }

  void reportBrowserName(const Unit& unit, const js::Binding& binding, const BrowserName& known,
                         const BrowserGuards& guards) {
    for (const auto& [node, access] : binding.references) {
      if (access != js::Access::Probe && !guards.cover(*node)) {
        report_.add(unit, {Code::BrowserName, unit.placeOf(*node),
                           fmt::format("'{}' does not exist in WebVerse", known.name),
                           std::string(known.help)});
      }
    }
  }

  void reportUndefined(const Unit& unit, const js::Binding& binding) {
    const std::string help = helpFor(unit, binding);
    for (const auto& [node, access] : binding.references) {
      const Place place = unit.placeOf(*node);
      if (place.text() == "?") {
        report_.add(unit, {Code::UnreplacedPlaceholder, place,
                           "this '?' becomes the name 'evt', which WebVerse never defines",
                           "remove it: the listener gets no value"});
      } else if (access != js::Access::Probe) {
        report_.add(unit, {Code::UndefinedName, place,
                           fmt::format("{} is not defined", quote(binding.name)), help});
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
