find_package(nlohmann_json 3.9 REQUIRED)

worldc_add_layer(lsp
  channel.cpp
  message.cpp
  requests.cpp
  results.cpp
  server.cpp
  uris.cpp)
worldc_favour_build_time(worldc_lsp)
target_compile_definitions(worldc_lsp PRIVATE WORLDC_VERSION="${PROJECT_VERSION}")
target_include_directories(worldc_lsp SYSTEM PRIVATE ${UTF8CPP_INCLUDE_DIR})
target_link_libraries(worldc_lsp PUBLIC worldc::editor PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
