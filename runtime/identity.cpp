#include "worldc/runtime/identity.h"

#include <algorithm>

namespace worldc::sim {

Identity identityOf(const Registry& registry, EntityId entity) {
  constexpr std::uint64_t kAfterAllOthers = std::uint64_t{1} << 63;
  return registry.find<Identity>(entity).value_or(Identity{
      .key = static_cast<std::uint64_t>(entity), .rank = kAfterAllOthers + slotOf(entity)});
}

std::string pathOf(const Registry& registry, EntityId entity) {
  std::string backwards;
  const auto prepend = [&](const std::string& step) {
    backwards.append(step.rbegin(), step.rend()).push_back('/');
  };
  for (; entity != EntityId::None; entity = registry.parentOf(entity)) {
    if (registry.has<Name>(entity)) {
      prepend(registry.get<Name>(entity).step);
    } else {
      prepend(std::to_string(slotOf(entity)).insert(0, 1, '#'));
    }
  }
  std::ranges::reverse(backwards);
  return backwards;
}

}  // namespace worldc::sim
