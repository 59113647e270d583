#pragma once

// Where a node's mesh stands before any animation: after morph targets, skins and instancing.
// Everything here throws `BadMedia`.

#include <map>
#include <vector>

#include "worldc/format/media/gltf_data.h"

namespace worldc::gltf {

/// Whether a mesh or a node gives a morph target a weight other than zero.
bool hasMorphWeight(const Json& holder);

/// Whether a node that has a mesh moves its vertices, by a skin or by weights of morph targets.
bool deformsMesh(const GltfDocument& document, const Json& node);

/// Takes the node's mesh to the scene. Only its joints place a skinned one.
Matrix meshMatrixOf(const Json& root, const PlacedNode& placed);

/// The accessors of EXT_mesh_gpu_instancing, by name; null if the node has none.
const Json* instanceAttributesOf(const Json& node);
/// How many times the node draws its mesh.
std::uint64_t instanceCountOf(const Json& root, const Json& node);

class Poser {
 public:
  Poser(const GltfDocument& document, DataReader& data);

  /// For each time that the node draws its mesh, the matrix to the scene.
  std::vector<Matrix> instancesOf(const PlacedNode& placed);

  /// Moves the positions and normals that were read from one of the node's primitives.
  void deform(const Json& node, PrimitiveData& primitive, Surface& surface);

 private:
  void morph(const Json& node, const Json& primitive, Surface& surface);
  const std::vector<Matrix>& jointMatricesOf(std::size_t skin);

  const Json& root_;
  DataReader& data_;
  std::vector<const Matrix*> toScene_;  ///< By node; null for one that is not in the scene.
  std::map<std::size_t, std::vector<Matrix>> skins_;
};

}  // namespace worldc::gltf
