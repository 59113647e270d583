# No distribution has the grammar. To build offline, unpack this archive and name its folder in
# FETCHCONTENT_SOURCE_DIR_JS_GRAMMAR. Later versions need a newer tree-sitter than Debian 12's.
include(FetchContent)
FetchContent_Declare(js_grammar
  URL https://registry.npmjs.org/tree-sitter-javascript/-/tree-sitter-javascript-0.23.1.tgz
  URL_HASH SHA256=90e80b25a67517a4daf6ad751557bee21efbda7b7a5a554897933245d1734398
  SOURCE_SUBDIR src) # It has no CMakeLists.txt, so the archive's own build is left out.
FetchContent_MakeAvailable(js_grammar)

find_path(TREE_SITTER_INCLUDE_DIR tree_sitter/api.h REQUIRED)
# The archive comes first, so that a world without scripts loads no further library.
find_library(TREE_SITTER_LIBRARY NAMES libtree-sitter.a tree-sitter REQUIRED)

add_library(worldc_js_grammar STATIC ${js_grammar_SOURCE_DIR}/src/parser.c scanner.cpp)
target_include_directories(worldc_js_grammar SYSTEM
  PRIVATE ${js_grammar_SOURCE_DIR}/src INTERFACE ${TREE_SITTER_INCLUDE_DIR})
target_link_libraries(worldc_js_grammar INTERFACE ${TREE_SITTER_LIBRARY})
worldc_strict_warnings(worldc_js_grammar)
set_source_files_properties(${js_grammar_SOURCE_DIR}/src/parser.c PROPERTIES COMPILE_OPTIONS -w)

target_link_libraries(worldc_validator PRIVATE worldc_js_grammar)
target_sources(worldc_validator PRIVATE
  concrete_tree.cpp
  early_errors.cpp
  literals.cpp
  parallel_parser.cpp
  parser.cpp
  regex.cpp
  scopes.cpp
  statement_runs.cpp
  tree_builder.cpp
  unexpected_token.cpp
  words.cpp)
