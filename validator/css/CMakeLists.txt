target_sources(worldc_validator PRIVATE
  cascade.cpp
  computed_style.cpp
  declarations.cpp
  matcher.cpp
  quantities.cpp
  selector.cpp
  style_sheets.cpp
  tokens.cpp)
