find_package(meshoptimizer CONFIG REQUIRED)
find_package(nlohmann_json REQUIRED)

worldc_add_tests(media
  child_process_test.cpp
  gltf_compression_test.cpp
  gltf_scene_test.cpp
  picture_test.cpp)
# Draco's encoder comes with worldc::media.
target_link_libraries(media_tests PRIVATE meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json)
target_include_directories(media_tests SYSTEM PRIVATE ${DRACO_INCLUDE_DIR})
