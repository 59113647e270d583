find_package(CapnProto CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(PNG 1.6 REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
pkg_check_modules(TurboJpeg REQUIRED IMPORTED_TARGET libturbojpeg)

worldc_add_layer(media
  glb_writer.cpp
  gltf_check.cpp
  gltf_model.cpp
  gltf_merge.cpp
  gltf_scene.cpp
  media_format.cpp
  picture.cpp
  unshear.cpp)
target_link_libraries(worldc_media PUBLIC worldc::format
  PRIVATE CapnProto::kj fmt::fmt nlohmann_json::nlohmann_json PkgConfig::TurboJpeg PNG::PNG)
# Each of these files would otherwise compile all of nlohmann::json again.
set_target_properties(worldc_media PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
