find_package(nlohmann_json 3.9 REQUIRED)

target_sources(worldc_cli PRIVATE baseline.cpp check.cpp ci_reports.cpp identity.cpp sarif.cpp)
target_link_libraries(worldc_cli PRIVATE nlohmann_json::nlohmann_json)
