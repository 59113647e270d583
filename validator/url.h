#pragma once

#include <cstddef>
#include <string>

#include "worldc/format/support/url.h"
#include "worldc/validator/source.h"

namespace worldc {

/// A file that a document names, at the first place where it does.
struct ResourceUse {
  std::string url;
  Place place;
  std::size_t count = 1;
};

}  // namespace worldc
