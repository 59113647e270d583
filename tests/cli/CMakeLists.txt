# Debian's name comes first: a `pytest` on the path may belong to another Python.
find_program(PYTEST NAMES pytest-3 pytest REQUIRED)
add_test(NAME binary COMMAND ${PYTEST} -q -n auto -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(binary PROPERTIES ENVIRONMENT "WORLDC=$<TARGET_FILE:worldc>;PYTHONDONTWRITEBYTECODE=1")
