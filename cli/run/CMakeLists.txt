target_sources(worldc_cli PRIVATE progress_bar.cpp results.cpp run.cpp run_flags.cpp)
target_link_libraries(worldc_cli PUBLIC worldc::runtime)
