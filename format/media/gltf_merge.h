#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "worldc/format/media/glb_builder.h"

namespace worldc::gltf {

/// A model whose meshes, materials, lights, cameras, animations and data have been copied into a
/// GLB, to be shared by instances.
class MergedModel {
 public:
  MergedModel(const GltfModel& model, GlbBuilder& glb);

  /// Adds a copy of the model's nodes, which glTF cannot share, below `parent`. Each animation
  /// moves all of the copies.
  void addInstance(std::size_t parent);

  /// The last call. Adds the animations, and gives what was left out, such as "its other scenes".
  std::set<std::string> finish();

 private:
  using NodeCopies = std::map<std::size_t, std::size_t>;

  void mergeExtensions();
  void mergeCameras();
  void readAnimations();
  /// Whether the channel is for each instance, rather than for what they share.
  bool sortChannel(Json& channel) const;
  void addChannels(const NodeCopies& copies);
  std::optional<std::size_t> copySkin(Json skin, const NodeCopies& copies);

  struct Animation {
    Json json;        ///< With the channels that are ready for the GLB.
    Json ofEachCopy;  ///< Those that target the model's own nodes.
  };

  const GltfDocument& document_;
  GlbBuilder& glb_;
  Json root_;  ///< Its indices count in the GLB, except those of nodes and skins.
  /// For each list that was copied, by its JSON pointer: where its items start in the GLB's.
  std::map<std::string, std::size_t> offsets_;
  std::vector<Animation> animations_;
  std::set<std::string> omissions_;
};

}  // namespace worldc::gltf
