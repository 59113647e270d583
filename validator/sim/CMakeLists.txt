target_sources(worldc_validator PRIVATE behaviours.cpp scenario.cpp)
