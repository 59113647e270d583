#pragma once

#include <string_view>
#include <unordered_set>
#include <vector>

#include "worldc/validator/syntax/js/parser.h"

namespace worldc::script {

using Names = std::unordered_set<std::string_view>;

/// An assignment such as `globalThis.name = value` or `this.name = value`.
struct GlobalProperty {
  std::string_view name;
  const js::Node* target;
  /// The function whose `this` it is, if any. That is the global object unless `new` calls it.
  std::string_view function;
};

/// A parsed text, with all that bears on the other scripts of a world. It does not depend on the
/// world or on where the text is written, so both may share it.
struct Program : js::ParsedScript {
  Program() = default;
  Program(std::string_view text, const js::ParseOptions& options);

  std::vector<GlobalProperty> globalProperties;
  Names properties;          ///< That it gives to any object, as a method or otherwise.
  Names testedProperties;    ///< Whose presence it tests, as in `if (a.name)`.
  Names testedGlobals;       ///< As in `typeof name` or `if (globalThis.name)`.
  Names assignedProperties;  ///< Those of `properties` that it gives by assignment.
  Names constructors;        ///< The functions that it treats as classes.
  Names strings;             ///< As written, but for those that only look up a tag.
  Names fragments;           ///< The strings that it joins to something.
  std::vector<std::string_view> fileNames;  ///< The strings that name a model, an image or a page.
  /// It hands the global object to code that could give it any property.
  bool sharesGlobalObject = false;
  bool isBundle = false;  ///< A tool has minified or bundled it.
};

}  // namespace worldc::script
