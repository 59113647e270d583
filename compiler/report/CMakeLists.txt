find_package(nlohmann_json 3.9 REQUIRED)

worldc_add_layer(report
  baseline.cpp
  ci_reports.cpp
  code_pages.cpp
  depfile.cpp
  diff_report.cpp
  finding_identity.cpp
  patch.cpp
  report.cpp
  repository_names.cpp
  sarif.cpp
  text_style.cpp)
target_compile_definitions(worldc_report PRIVATE WORLDC_VERSION="${PROJECT_VERSION}")
target_link_libraries(worldc_report PUBLIC worldc::project worldc::tools PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
