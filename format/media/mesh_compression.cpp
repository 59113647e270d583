#include "worldc/format/media/mesh_compression.h"

#include <array>
#include <cstring>

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

#include "worldc/format/media/child_process.h"
#include "worldc/format/media/media_format.h"

namespace worldc {
namespace {

using MeshoptCodec = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
using MeshoptFilter = void (*)(void*, std::size_t, std::size_t);

// meshoptimizer checks the packed bytes, but only asserts on counts and strides.

MeshoptCodec codecFor(const MeshoptFormat& format) {
  constexpr std::size_t kWidestVertex = 256;
  const std::size_t stride = format.stride;
  if (format.mode == "ATTRIBUTES" && stride > 0 && stride % 4 == 0 && stride <= kWidestVertex) {
    return meshopt_decodeVertexBuffer;
  }
  if (format.mode == "TRIANGLES" && (stride == 2 || stride == 4) && format.count % 3 == 0) {
    return meshopt_decodeIndexBuffer;
  }
  if (format.mode == "INDICES" && (stride == 2 || stride == 4)) {
    return meshopt_decodeIndexSequence;
  }
  throw BadMedia("its meshopt data has an invalid mode, stride or count");
}

MeshoptFilter filterFor(const MeshoptFormat& format) {
  if (format.filter == "NONE") {
    return nullptr;
  }
  if (format.filter == "OCTAHEDRAL" && (format.stride == 4 || format.stride == 8)) {
    return meshopt_decodeFilterOct;
  }
  if (format.filter == "QUATERNION" && format.stride == 8) {
    return meshopt_decodeFilterQuat;
  }
  if (format.filter == "EXPONENTIAL" && format.stride % 4 == 0) {
    return meshopt_decodeFilterExp;
  }
  throw BadMedia("its meshopt data has an unknown filter, or the wrong stride for it");
}

/// The last bytes of what the child process sends.
struct DracoCounts {
  std::uint32_t vertices;
  std::uint32_t triangles;
};

template <class Value>
void appendBytesOf(const Value& value, std::string& bytes) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

void appendAttribute(draco::Mesh& mesh, const DracoAttribute& wanted, std::string& bytes) {
  const std::int32_t index = mesh.GetAttributeIdByUniqueId(wanted.id);
  if (index < 0) {
    throw BadMedia("an attribute is missing");
  }
  draco::PointAttribute& attribute = *mesh.attribute(index);
  attribute.set_normalized(false);  // In glTF, that is for the accessor to say.
  const double unit = draco::IsDataTypeIntegral(attribute.data_type()) ? wanted.unit : 1;
  for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
    std::array<float, DracoMesh::kWidth> values{};
    if (!attribute.ConvertValue(attribute.mapped_index(point), DracoMesh::kWidth, values.data())) {
      throw BadMedia("an attribute is not numeric");
    }
    for (const float value : values) {
      appendBytesOf(static_cast<float>(value * unit), bytes);
    }
  }
}

std::string unpackDraco(std::string_view packed, std::span<const DracoAttribute> attributes) {
  draco::DecoderBuffer buffer;
  buffer.Init(packed.data(), packed.size());
  draco::Mesh mesh;
  if (!draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh).ok()) {
    throw BadMedia("it is not a mesh");
  }
  std::string bytes;
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh.face(face)) {
      appendBytesOf(corner.value(), bytes);
    }
  }
  for (const DracoAttribute& attribute : attributes) {
    appendAttribute(mesh, attribute, bytes);
  }
  appendBytesOf(DracoCounts{mesh.num_points(), mesh.num_faces()}, bytes);
  return bytes;
}

}  // namespace

std::string decodeMeshopt(std::string_view packed, const MeshoptFormat& format) {
  const MeshoptCodec codec = codecFor(format);
  const MeshoptFilter filter = filterFor(format);
  std::string bytes(format.count * format.stride, '\0');
  if (codec(bytes.data(), format.count, format.stride,
            reinterpret_cast<const unsigned char*>(packed.data()), packed.size()) != 0) {
    throw BadMedia("its meshopt data cannot be decoded");
  }
  if (filter) {
    filter(bytes.data(), format.count, format.stride);
  }
  return bytes;
}

DracoMesh decodeDraco(std::string_view packed, std::span<const DracoAttribute> attributes,
                      std::uint64_t mostBytes) {
  // Draco allocates whatever the counts in its input ask for, and has no way to limit that.
  std::optional<std::string> bytes =
      runInChildProcess([&] { return unpackDraco(packed, attributes); }, mostBytes);
  if (DracoCounts counts{}; bytes && bytes->size() >= sizeof counts) {
    const std::size_t size = bytes->size() - sizeof counts;
    std::memcpy(&counts, bytes->data() + size, sizeof counts);
    const std::size_t corners = std::size_t{3} * counts.triangles;
    if (size == corners * sizeof(std::uint32_t) +
                    attributes.size() * counts.vertices * DracoMesh::kWidth * sizeof(float)) {
      return {counts.vertices, corners, std::move(*bytes)};
    }
  }
  throw BadMedia("its Draco data is damaged, or too large to decode");
}

}  // namespace worldc
