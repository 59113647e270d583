#pragma once

#include <list>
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

/// Whether its extension is that of a model, an image or a page.
bool namesLoadableFile(std::string_view url);

/// A parsed text, with all that bears on the other scripts of a world. It does not depend on the
/// world or on where the text is written, so both may share it.
struct Program : js::ParsedScript {
  Program() = default;
  Program(std::string_view text, const js::ParseOptions& options);

  std::vector<GlobalProperty> globalProperties;
  Names properties;          ///< That it gives to any object, in any way.
  Names methods;             ///< Those that are the methods of a class.
  Names keys;                ///< Those that an object literal has.
  Names assignedProperties;  ///< Those that it assigns to.
  /// Whose presence it tests, as in `if (a.name)`: both `name` and `a.name`.
  Names testedProperties;
  Names testedWithIn;                       ///< As in `"name" in a`.
  Names testedGlobals;                      ///< As in `typeof name` or `if (globalThis.name)`.
  Names constructors;                       ///< The functions that it treats as classes.
  Names strings;                            ///< All but those that only look up a tag.
  Names fragments;                          ///< The strings that it joins to something.
  std::vector<std::string_view> fileNames;  ///< The strings that name a model, an image or a page.
  std::list<syntax::DecodedText> decodedStrings;  ///< Holds those of the above that have escapes.
  /// It hands the global object to code that could give it any of its properties.
  bool sharesGlobalObject = false;
  bool computesGlobalNames = false;  ///< As in `globalThis[name] = value`.
  bool evaluatesGlobally = false;    ///< It uses `eval` where that can define globals.
  bool isBundle = false;             ///< A tool has minified or bundled it.
};

}  // namespace worldc::script
