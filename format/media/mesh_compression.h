#pragma once

// The two codecs that glTF compresses meshes with. Both functions are safe on untrusted bytes, and
// throw `BadMedia`.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace worldc {

/// The members of an EXT_meshopt_compression object.
struct MeshoptFormat {
  std::string mode;
  std::string filter;
  std::size_t count;
  std::size_t stride;
};

/// Gives `count * stride` bytes, which the caller must have room for.
std::string decodeMeshopt(std::string_view packed, const MeshoptFormat& format);

struct DracoAttribute {
  std::uint32_t id;
  double unit;  ///< What a stored integer 1 stands for.
};

struct DracoMesh {
  static constexpr std::size_t kWidth = 4;

  std::size_t vertices;
  std::size_t corners;  ///< Three for each triangle.
  /// A 32-bit index for each corner. Then, for each attribute, `kWidth` floats for each vertex.
  std::string bytes;
};

DracoMesh decodeDraco(std::string_view packed, std::span<const DracoAttribute> attributes,
                      std::uint64_t mostBytes);

}  // namespace worldc
