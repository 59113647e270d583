# A project of its own, which compare.sh builds with each compiler.
cmake_minimum_required(VERSION 3.25)
project(worldc_determinism LANGUAGES CXX)

set(WORLDC_RUNTIME_ONLY ON CACHE BOOL "")
add_subdirectory(../.. worldc)

add_executable(print_hashes print_hashes.cpp)
target_link_libraries(print_hashes PRIVATE worldc::runtime)
