find_package(CapnProto CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(PNG 1.6 REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
pkg_check_modules(TurboJpeg REQUIRED IMPORTED_TARGET libturbojpeg)
# Debian's CMake package for Draco has absolute paths, which break in a sysroot. The static library
# comes first, since loading the shared one would slow every start and few runs decode a mesh.
find_library(DRACO_LIBRARY NAMES libdraco.a draco REQUIRED)
find_path(DRACO_INCLUDE_DIR draco/compression/decode.h REQUIRED)

worldc_add_layer(media
  child_process.cpp
  glb_animation.cpp
  glb_builder.cpp
  glb_writer.cpp
  gltf_bounds.cpp
  gltf_check.cpp
  gltf_data.cpp
  gltf_model.cpp
  gltf_merge.cpp
  gltf_pose.cpp
  gltf_repack.cpp
  gltf_scene.cpp
  media_format.cpp
  mesh_compression.cpp
  picture.cpp
  raster.cpp
  unshear.cpp)
target_include_directories(worldc_media SYSTEM PRIVATE ${DRACO_INCLUDE_DIR})
target_link_libraries(worldc_media PUBLIC worldc::format
  PRIVATE CapnProto::kj ${DRACO_LIBRARY} fmt::fmt meshoptimizer::meshoptimizer
          nlohmann_json::nlohmann_json PkgConfig::TurboJpeg PNG::PNG)
# Each of these files would otherwise compile all of nlohmann::json again.
set_target_properties(worldc_media PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
