target_sources(worldc_cli PRIVATE run.cpp)
