target_sources(worldc_cli PRIVATE diff.cpp reports.cpp wording.cpp)
