target_sources(worldc_cli PRIVATE export.cpp preview.cpp look_flags.cpp)
