find_package(zstd CONFIG REQUIRED)
find_path(FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)
find_path(UTF8CPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

worldc_add_layer(format
  model/array.cpp
  model/entity.cpp
  model/geometry.cpp
  model/kinds.cpp
  model/paths.cpp
  model/terrain.cpp
  model/values.cpp
  support/digest.cpp
  support/files.cpp
  support/numbers.cpp
  support/parallel.cpp
  support/text.cpp)
target_include_directories(worldc_format SYSTEM PRIVATE
  ${FAST_FLOAT_INCLUDE_DIR} ${UTF8CPP_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_link_libraries(worldc_format PRIVATE fmt::fmt Threads::Threads zstd::libzstd_shared)
