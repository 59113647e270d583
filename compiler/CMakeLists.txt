worldc_add_layer(compiler
  behaviours.cpp
  compiler.cpp
  derived_ids.cpp
  file_probe.cpp
  find_sources.cpp
  lower_veml.cpp
  lower_xml3d.cpp
  resources.cpp
  sources.cpp)
target_link_libraries(worldc_compiler PUBLIC worldc::validator PRIVATE fmt::fmt)

add_subdirectory(xml3d)
