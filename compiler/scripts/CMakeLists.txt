target_sources(worldc_compiler PRIVATE
  panels.cpp
  scripts.cpp)
