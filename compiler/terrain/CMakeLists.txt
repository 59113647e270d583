target_sources(worldc_compiler PRIVATE grid_edits.cpp terrain_images.cpp)
