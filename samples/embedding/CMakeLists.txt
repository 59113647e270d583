# A project of its own, built against an installed worldc:
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
cmake_minimum_required(VERSION 3.25)
project(wind LANGUAGES CXX)

find_package(worldc 0.1 REQUIRED)

add_executable(wind wind.cpp)
target_link_libraries(wind PRIVATE worldc::runtime)
