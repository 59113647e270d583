#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace worldc {

struct Origin {
  std::string file;
  std::size_t line = 0;
};

/// Which declarations gave an entity, an asset or a part its material and its transform.
struct StyleOrigins {
  std::optional<Origin> material;
  std::optional<Origin> transform;
};

/// Which declaration won, for each item of a world that was just compiled. It is never stored, as
/// a world's hash must not depend on layout. Each list runs parallel to the world's.
struct Origins {
  std::vector<StyleOrigins> entities;
  std::vector<StyleOrigins> assets;
  std::vector<StyleOrigins> parts;
  std::vector<Origin> fields;
};

}  // namespace worldc
