#pragma once

#include <cstddef>
#include <map>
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

/// Where the parts of a world that was just compiled are written. A line of 0 is unknown.
struct SourceLines {
  std::string file;
  std::size_t metadata = 0;
  std::size_t environment = 0;
  std::vector<std::size_t> entities;
  /// By name. They may lie in other files.
  std::map<std::string, Origin> assets;
  std::map<std::string, Origin> materials;
};

}  // namespace worldc
