find_package(nlohmann_json 3.9 REQUIRED)

worldc_add_layer(tools
  breakdown.cpp
  diff/array_delta.cpp
  diff/change_picture.cpp
  diff/comparer.cpp
  diff/describe.cpp
  diff/diff.cpp
  diff/heatmap.cpp
  diff/indexed_world.cpp
  diff/library_edits.cpp
  diff/listing.cpp
  diff/matching.cpp
  diff/pairing.cpp
  diff/similarity.cpp
  diff/tolerance.cpp
  diff/wording.cpp
  dump/dump.cpp
  dump/flatten.cpp
  dump/tree.cpp
  export/embedded_content.cpp
  export/extraction.cpp
  export/library_scene.cpp
  export/shapes.cpp
  export/terrain_surface.cpp
  export/world_scene.cpp
  json_writer.cpp
  preview/camera.cpp
  preview/drawables.cpp
  preview/preview.cpp
  preview/renderer.cpp
  results/batch_summary.cpp
  results/plot.cpp
  results/run_record.cpp
  results/summary_table.cpp
  summary.cpp)
target_link_libraries(worldc_tools PUBLIC worldc::media PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
add_library(worldc::inspect ALIAS worldc_tools)
