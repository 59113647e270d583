target_sources(worldc_format PRIVATE
  attributes.cpp
  dependencies.cpp
  outline.cpp
  references.cpp
  rules.cpp)
