worldc_add_layer(compiler
  anchor_fits.cpp
  behaviours.cpp
  budget_rules.cpp
  compiler.cpp
  extras.cpp)
target_link_libraries(worldc_compiler PUBLIC worldc::media worldc::validator PRIVATE fmt::fmt worldc::tools)

add_subdirectory(editor)
add_subdirectory(files)
add_subdirectory(repair)
add_subdirectory(scripts)
add_subdirectory(terrain)
add_subdirectory(veml)
add_subdirectory(xml3d)
