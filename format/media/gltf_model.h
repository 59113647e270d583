#pragma once

// glTF 2.0, as .gltf or .glb. The JSON is kept as it is rather than read into structs, so that a
// model with extensions, such as Draco or meshopt compression, passes the check and is exported
// whole.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/format/media/render_scene.h"

namespace worldc {

struct GltfDocument;

/// A buffer or an image that lies in a file of its own.
struct GltfFile {
  std::string url;  ///< Relative to the model.
  std::uint64_t leastBytes = 0;
};

struct ModelMeasures {
  std::optional<Bounds> bounds;  ///< Around each mesh's own box, where it stands in the scene.
  std::uint64_t triangles = 0;
};

/// What a model's JSON says that bears on how it is loaded.
struct ModelOutline {
  bool namesScene = false;  ///< It has a top-level `scene`.
  bool hasSparseData = false;
  /// Skins, instances or morph targets move its meshes out of their declared boxes.
  bool needsDecoding = false;
  std::vector<std::string> requiredExtensions;
  /// Around the scene's meshes that have no skin or morph targets, without their nodes' transforms.
  std::optional<Bounds> rigidVertices;
};

struct RepackedModel {
  std::string bytes;
  std::vector<std::string> madeOptional;  ///< Extensions that it required.
};

class GltfModel {
 public:
  /// Gives the content of a file that the model names, or nothing.
  using FileFinder = std::function<Array(std::string_view url)>;

  /// Safe on untrusted bytes: checks the container, every index and every range, and throws
  /// `BadMedia`.
  explicit GltfModel(std::string_view bytes, const FileFinder& find = {});
  ~GltfModel();

  const std::vector<GltfFile>& files() const;
  const ModelOutline& outline() const;
  /// Of the default scene, as the JSON declares them. It needs none of the files.
  const ModelMeasures& measures() const;
  /// The default scene's bounds after skins, instances and morph targets. They are the declared
  /// ones if the data is missing or cannot be decoded.
  std::optional<Bounds> posedBounds() const;
  /// Whether each buffer was found.
  bool isComplete() const;

  /// The default scene's meshes, at rest, with their base colours. A model must be complete.
  /// Throws `BadMedia` if they cannot be decoded, or are far larger than the model's files.
  RenderScene scene() const;

  /// All of a complete model as one GLB that names its scene, has no meshopt compression, and
  /// requires only known extensions. Throws `BadMedia`.
  RepackedModel repacked(std::span<const std::string_view> knownExtensions) const;

  const GltfDocument& document() const { return *document_; }

 private:
  std::unique_ptr<GltfDocument> document_;
};

}  // namespace worldc
