#pragma once

#include <cstdint>

namespace worldc::xml3d {

enum class Host : std::uint8_t {
  Xml,    ///< Its root is `<xml3d>`.
  Xhtml,  ///< A page that must be well-formed.
  Html,
};

}  // namespace worldc::xml3d
