target_sources(worldc_format PRIVATE
  attributes.cpp
  dependencies.cpp
  family_bounds.cpp
  outline.cpp
  references.cpp
  rules.cpp)
