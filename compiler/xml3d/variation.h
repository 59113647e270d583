#pragma once

// Where a model's own values lie in the stored asset that it draws.

#include <cstddef>
#include <vector>

namespace worldc::xml3d {

struct VaryingFrame {
  std::size_t position = 0;   ///< Within its field.
  std::size_t nodeIndex = 0;  ///< Of the new values, within the model's subtree.
};

struct VaryingField {
  std::size_t position = 0;  ///< Among the stored fields of its part.
  std::size_t frameSet = 0;  ///< An index of `Variation::frameSets`.
};

struct VaryingPart {
  std::size_t position = 0;  ///< Within the asset.
  std::vector<VaryingField> fields;
};

struct Variation {
  /// One for each distinct field, however many parts share it.
  std::vector<std::vector<VaryingFrame>> frameSets;
  std::vector<VaryingPart> parts;
};

}  // namespace worldc::xml3d
