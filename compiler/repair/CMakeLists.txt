target_sources(worldc_compiler PRIVATE edited_text.cpp letter_case.cpp repair.cpp save.cpp upgrade.cpp)
