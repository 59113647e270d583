worldc_add_layer(publish
  entities.cpp
  models.cpp
  player_terrain.cpp
  publish.cpp
  site_check.cpp
  site_files.cpp
  site_folder.cpp
  veml_writer.cpp)
worldc_favour_build_time(worldc_publish)
target_link_libraries(worldc_publish PUBLIC worldc::compiler worldc::tools PRIVATE fmt::fmt)
