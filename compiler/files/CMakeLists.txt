target_sources(worldc_compiler PRIVATE
  confinement.cpp
  file_pattern.cpp
  file_system.cpp
  find_sources.cpp
  glob.cpp
  local_files.cpp
  media_info.cpp
  resources.cpp
  sources.cpp)
