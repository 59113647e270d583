find_package(nlohmann_json 3.9 REQUIRED)

worldc_add_layer(inspect
  census.cpp
  dump.cpp
  flatten.cpp
  json_writer.cpp)
target_link_libraries(worldc_inspect PUBLIC worldc::format PRIVATE nlohmann_json::nlohmann_json)
