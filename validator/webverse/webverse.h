#pragma once

// What WebVerse 3.0.1 does with files that worldc finds no fault in. Where it fails on something
// that is a finding anyway, the rule that reports it marks it with `Finding::breaks`. What follows
// from Unity's documented behaviour, rather than from WebVerse's code, is at most a warning.

#include <optional>
#include <span>
#include <string>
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

/// Applies the rules that need only the document.
void check(Subject subject, const veml::ValueReader& values);

enum class ModelEncoding : std::uint8_t { BinaryGltf, TextGltf, Other };

/// What a model's file holds.
struct ModelFile {
  ModelEncoding encoding = ModelEncoding::Other;
  bool namesScene = false;
  std::vector<std::string> outsideFiles;  ///< The URLs of buffers and images.
  std::vector<std::string> requiredExtensions;
  /// Around the meshes that have no skin or morph targets, without their nodes' transforms.
  std::optional<Bounds> rigidVertices;
};

/// The files that a document names. Each answer is nothing if the file is remote, or has a fault
/// that is reported elsewhere.
class NamedFiles {
 public:
  virtual ~NamedFiles() = default;
  virtual std::optional<ModelFile> modelAt(const std::string& url) const = 0;
  virtual std::optional<std::string> textAt(const std::string& url) const = 0;
};

/// Applies the rules that need those files. The world's meshes must have their extents.
void checkWithFiles(const Source& source, const World& world,
                    std::span<const syntax::Element* const> entityElements, const NamedFiles& files,
                    Findings& findings);

/// The glTF extensions that it reads.
std::span<const std::string_view> readableExtensions();
/// False if the suffix shows that it could not load the model.
bool mayNameBinaryGltf(std::string_view url);
/// With a scheme if it has a host, and with what no URL may hold escaped.
std::string wellFormedUrl(std::string_view url);

/// Where the corner of WebVerse's arch lies. That of other primitives is where VEML says.
inline constexpr Vec3 kArchCorner{-0.644, -0.5, 2.024};
/// The size of Unity's weight map, which WebVerse never changes.
inline constexpr std::uint32_t kTerrainWeightsASide = 512;
/// A row takes a frame, and loading times out after 60 seconds. This is at 60 frames a second.
inline constexpr std::uint32_t kTerrainRowsBeforeTimeout = 3600;

/// WebVerse resamples to the smallest of 33, 65, ... 4097 that spans the longer side in metres.
std::uint32_t resampledSideOf(const Terrain& terrain);

}  // namespace worldc::webverse
