target_sources(worldc_validator PRIVATE
  color_rules.cpp
  entity_rules.cpp
  metadata_rules.cpp
  model_rules.cpp
  panel_links.cpp
  placement_rules.cpp
  poses.cpp
  size_rules.cpp
  terrain_rules.cpp
  text_rules.cpp
  url_rules.cpp
  webverse.cpp)
