find_package(nlohmann_json 3.9 REQUIRED)

worldc_add_layer(inspect
  census.cpp
  diff/comparer.cpp
  diff/describe.cpp
  diff/diff.cpp
  diff/heatmap.cpp
  diff/library_edits.cpp
  diff/likeness.cpp
  diff/listing.cpp
  diff/matching.cpp
  diff/nearness.cpp
  diff/pairing.cpp
  diff/side.cpp
  diff/spread.cpp
  dump.cpp
  extraction.cpp
  flatten.cpp
  json_writer.cpp
  look/library_stage.cpp
  look/preview.cpp
  look/props.cpp
  look/resources.cpp
  look/shapes.cpp
  look/terrain_surface.cpp
  look/world_stage.cpp
  tree.cpp
  weights.cpp)
target_link_libraries(worldc_inspect PUBLIC worldc::media PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
