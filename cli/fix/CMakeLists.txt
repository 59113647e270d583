target_sources(worldc_cli PRIVATE fix.cpp patch.cpp)
