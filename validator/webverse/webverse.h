#pragma once

// What WebVerse 3.0.1 does with files that worldc finds no fault in. Where it fails on something
// that is a finding anyway, the rule that reports it marks it with `Finding::breaks`.

#include <span>
#include <vector>

#include "worldc/format/model/world.h"
#include "worldc/validator/veml/value_reader.h"
#include "worldc/validator/veml/version.h"

namespace worldc::webverse {

/// A document that has been read.
struct Subject {
  const Source& source;
  veml::Version version;
  const World& world;
  std::span<const syntax::Element* const> entityElements;  ///< One for each entity of the world.
};

/// Each place where the text holds the name of a type from before 3.0, as all or part of a word.
std::vector<Place> findOldTypeNames(const Source& source);

/// Judges the raw text, as WebVerse does before it parses. Returns the version that it reads.
veml::Version checkText(const Subject& subject, Findings& findings);

/// Judges what the elements say, in that version.
void checkContent(const Subject& subject, const veml::ValueReader& values);

inline void check(Subject subject, const veml::ValueReader& values) {
  subject.version = checkText(subject, values.context().findings);
  checkContent(subject, values);
}

}  // namespace worldc::webverse
