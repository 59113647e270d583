target_sources(worldc_compiler PRIVATE
  confinement.cpp
  disk.cpp
  file_pattern.cpp
  file_system.cpp
  find_sources.cpp
  git_process.cpp
  git_revision.cpp
  glob.cpp
  local_files.cpp
  media_info.cpp
  resources.cpp
  sources.cpp)
