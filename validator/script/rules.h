#pragma once

// The rules for a world's code, once all of it has been parsed.

#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "worldc/validator/script/calls.h"
#include "worldc/validator/url.h"

namespace worldc::script {

/// Finds near words until it has compared so many that the time would show.
class Suggester {
 public:
  std::string didYouMean(std::string_view word, std::span<const std::string_view> candidates) {
    return spend(candidates.size()) ? worldc::didYouMean(word, candidates) : "";
  }

  bool spend(std::size_t comparisons) {
    left_ -= std::min(left_, comparisons);
    return left_ > 0;
  }

 private:
  std::size_t left_ = 100'000;
};

/// Its syntax, its top-level declarations, and whether it does anything.
void checkUnit(const Unit& unit, const Evaluator& evaluator, Report& report);

/// For a `<script>` that names the file of an earlier one.
void checkRepeatedScript(const Unit& first, const Place& repeat, Report& report);

/// The global names that the units use.
void checkNames(std::span<const Unit* const> units, const Globals& globals, Report& report);

/// The uses of the API among some of a unit's nodes. Adds the arguments that have a role.
void checkApiUses(const Unit& unit, std::span<const js::Node> nodes, const Evaluator& evaluator,
                  Report& report, std::vector<Argument>& arguments);

/// Says what is wrong with a file, as findings at the use's place.
using ResourceCheck = std::function<Faults(const ResourceUse&)>;

/// The files that a world's code may load.
struct LoadedFiles {
  std::set<std::string> urls;     ///< Relative to the VEML file, or absolute. Some may not exist.
  std::optional<Place> computed;  ///< The first name of a file that is not evident.
};

/// The strings and functions that are given to the player.
class ArgumentRules {
 public:
  ArgumentRules(const Evaluator& evaluator, const ResourceCheck& checkResource, Report& report)
      : evaluator_(evaluator), checkResource_(checkResource), report_(report) {}

  void check(const Argument& argument);
  void checkFunctionName(const Unit& unit, const CodeText& name);

  /// Call it last, as an entity that is described in computed JSON may have any tag.
  void reportUnknownTags();

  LoadedFiles takeFiles() { return std::move(files_); }

 private:
  void checkText(const Unit& unit, const CodeText& text, Role role);
  void checkNamedFunction(const Unit& unit, const CodeText& name);
  void checkJson(Expression json);
  /// Notes a name that is computed.
  void checkFileNamedBy(Expression value);
  void checkTag(const Unit& unit, const CodeText& tag);
  void checkFile(const Unit& unit, const CodeText& text, std::string_view url);

  const Evaluator& evaluator_;
  const ResourceCheck& checkResource_;
  Report& report_;
  Suggester suggester_;
  SeenValues seen_;
  Report unknownTags_;
  bool hasComputedJson_ = false;
  LoadedFiles files_;
};

/// As WebVerse appends it to the VEML file's folder.
std::string urlOfResource(std::string_view written);

}  // namespace worldc::script
