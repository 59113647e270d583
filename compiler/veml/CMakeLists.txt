target_sources(worldc_compiler PRIVATE
  entities.cpp
  environment.cpp
  kinds.cpp
  lower.cpp
  metadata.cpp
  world.cpp)
