#pragma once

// The files that the browser in an html entity fetches.

#include <cstdint>
#include <string>
#include <vector>

#include "worldc/validator/source.h"

namespace worldc::webverse {

struct PanelLink {
  enum class Need : std::uint8_t {
    Loaded,
    Possible,  ///< A hyperlink, or a string in a script, which may be no file at all.
  };

  std::string url;  ///< Relative to the file that has it.
  Place place;
  Need need = Need::Loaded;
};

/// Of a page that has been parsed, with those of its own styles and scripts.
std::vector<PanelLink> linksOfPage(const Source& page);
std::vector<PanelLink> linksOfStyleSheet(const Source& sheet);
std::vector<PanelLink> linksOfPageScript(const Source& script);

}  // namespace worldc::webverse
