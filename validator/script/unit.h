#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "worldc/validator/diagnostics/findings.h"
#include "worldc/validator/script/api.h"
#include "worldc/validator/script/program.h"

namespace worldc::script {

/// JavaScript text, and where each part of it is written.
class CodeText {
 public:
  /// `written` lies within the source's text, or within a value of its tree.
  CodeText(const Source& source, std::string_view written) : source_(&source), text_(written) {}
  /// The spans of `decoded` are in the text of `outer`, which must stay where it is.
  CodeText(const CodeText& outer, syntax::DecodedText decoded)
      : outer_(&outer), decoded_(std::move(decoded)), text_(decoded_.text()) {}
  CodeText(CodeText&&) = default;

  std::string_view text() const { return text_; }
  Place placeOf(js::Span span) const;
  Place place() const { return placeOf({0, text_.size()}); }
  /// The same, with `replacement` for each `?`.
  CodeText withPlaceholders(std::string_view replacement) const;

 private:
  const Source* source_ = nullptr;
  const CodeText* outer_ = nullptr;
  syntax::DecodedText decoded_;
  std::string_view text_;
};

/// Stands, as a name, for each part of a string that is computed.
inline constexpr std::string_view kComputed = "$computed$";

inline bool isComputed(std::string_view text) {
  return text.find(kComputed) != std::string_view::npos;
}

enum class Origin : std::uint8_t {
  Script,
  Handler,
  IgnoredHandler,  ///< WebVerse never runs it, so nothing in it can fail.
  String,
};

/// One text that the player runs by itself: a script, an event handler, or a string of code.
struct Unit {
  CodeText code;
  Origin origin;
  Role role = Role::Script;      ///< How the player runs it.
  std::string_view placeholder;  ///< What each `?` has been replaced with, if anything.
  std::size_t order = 0;         ///< The scripts before this one run before it.
  const Unit* outer = nullptr;   ///< The script or handler that a string is written in.
  const Program* program = nullptr;

  const js::Tree& tree() const { return program->tree; }
  std::string_view textOf(const js::Node& node) const { return tree().textOf(node); }
  Place placeOf(const js::Node& node) const { return code.placeOf(node.span()); }
  /// `part` lies within the program's text, which may be that of another unit that reads alike.
  Place placeOf(std::string_view part) const {
    return code.placeOf({static_cast<std::size_t>(part.data() - tree().text.data()), part.size()});
  }
  const Unit& outermost() const { return outer ? *outer : *this; }
  /// Whether rules other than those of syntax apply to it.
  bool isJudged() const { return !program->error && !program->isBundle; }
};

/// A node, and the unit that has it.
struct Expression {
  const Unit* unit = nullptr;
  const js::Node* node = nullptr;

  Expression at(const js::Node& other) const { return {unit, &other}; }
  std::string_view text() const { return unit->textOf(*node); }
  Place place() const { return unit->placeOf(*node); }
};

/// Whether the player is sure to fail on a fault, once the code runs.
enum class Certainty : std::uint8_t { Certain, Likely };

/// Gathers the findings of many units, to fold the repeats in each script.
class Report {
 public:
  void add(const Unit& unit, Finding finding, Certainty certainty = Certainty::Certain);
  void add(Report other);

  /// Suppressions apply first, so that a comment hides only the repeats that it covers.
  void foldInto(Findings& findings) &&;

 private:
  struct Entry {
    const Unit* script;
    Finding finding;
  };

  std::vector<Entry> entries_;
};

}  // namespace worldc::script
