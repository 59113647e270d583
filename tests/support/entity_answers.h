#pragma once

#include <bit>
#include <tuple>
#include <vector>

#include "worldc/format/model/entity_table.h"

namespace worldc::test {

/// All that a table says of each entity. A pose is given by its bits, as it may not be finite.
inline auto answersOf(const EntityTable& table) {
  using PoseBits = std::array<std::uint64_t, sizeof(Pose) / sizeof(std::uint64_t)>;
  std::vector<std::tuple<EntityIndex, std::string_view, std::optional<Uuid>, PoseBits, bool,
                         std::vector<Behaviour>, Entity>>
      answers;
  for (std::size_t offset = 0; offset < table.size(); ++offset) {
    const EntityIndex index = entityAt(offset);
    const std::span<const Behaviour> behaviours = table.behaviours(index);
    answers.emplace_back(table.parent(index), table.pathName(index), table.authoredId(index),
                         std::bit_cast<PoseBits>(table.localPose(index)), table.isTerrain(index),
                         std::vector(behaviours.begin(), behaviours.end()), table.entity(index));
  }
  return answers;
}

}  // namespace worldc::test
