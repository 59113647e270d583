target_sources(worldc_cli PRIVATE length_flags.cpp progress_bar.cpp results.cpp run.cpp run_flags.cpp)
target_link_libraries(worldc_cli PUBLIC worldc::runtime)
