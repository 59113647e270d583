#pragma once

// The groups of rules, and what they share.

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "worldc/validator/syntax/places.h"
#include "worldc/validator/webverse/webverse.h"

namespace worldc::webverse {

/// What a correct file meets in WebVerse. Each is told once, with a count.
struct Quirk {
  Code code;
  std::string_view message;
  std::string_view help;
};

class Reporter {
 public:
  explicit Reporter(const veml::ValueReader& values) : values_(values) {}

  const veml::ValueReader& values() const { return values_; }
  bool wasRead(const syntax::Value& value) const { return values_.claimed().contains(value); }

  template <class... Arguments>
  void report(Arguments&&... arguments) const {
    values_.report(std::forward<Arguments>(arguments)...);
  }

  void note(const Quirk& quirk, const syntax::Value& value);
  void noteIfPresent(const Quirk& quirk, const std::optional<syntax::Value>& value);
  void reportQuirks() const;

 private:
  struct Encounters {
    Place first;
    std::size_t count = 0;
  };

  const veml::ValueReader& values_;
  std::map<const Quirk*, Encounters> quirks_;
};

/// Judges the raw text, as WebVerse does before it parses. Returns the version that it reads.
veml::Version checkText(const Subject& subject, Findings& findings);

void checkMetadata(const Subject& subject, Reporter& reporter);
void checkEntities(const Subject& subject, Reporter& reporter);
void checkTerrain(const Subject& subject, const syntax::Element& element, const Terrain& terrain,
                  Reporter& reporter);
void checkColors(const Subject& subject, Reporter& reporter);
void checkUrls(const Subject& subject, Reporter& reporter);

/// A world whose meshes have been measured, with the files that it names.
class LoadedWorld {
 public:
  LoadedWorld(const Source& ownSource, const World& ownWorld,
              std::span<const syntax::Element* const> entityElements, const NamedFiles& namedFiles)
      : source(ownSource), world(ownWorld), files(namedFiles), elements_(entityElements) {}

  const syntax::Element& elementOf(std::size_t entity) const { return *elements_[entity]; }
  /// Each URL is looked up once.
  const std::optional<ModelFile>& modelAt(const std::string& url);

  const Source& source;
  const World& world;
  const NamedFiles& files;

 private:
  std::span<const syntax::Element* const> elements_;
  std::map<std::string, std::optional<ModelFile>> models_;
};

void checkModels(LoadedWorld& loaded, Findings& findings);
void checkPlacement(LoadedWorld& loaded, Findings& findings);
void checkSizes(LoadedWorld& loaded, Findings& findings);
void checkTerrainIsShown(const LoadedWorld& loaded, Findings& findings);

/// What an entity's `size` comes out multiplied by. It is 1 without a size, or if it is unknown.
Vec3 sizeErrorOf(const Entity& entity, LoadedWorld& loaded);

/// The lower-case suffix of the file that a URL names, with its dot; or nothing.
std::string suffixOfUrl(std::string_view url);

/// Whether the text of a `<script>` names a file.
bool isScriptUrl(const World& world, const syntax::Element& script);

}  // namespace worldc::webverse
