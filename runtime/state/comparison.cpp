#include "worldc/runtime/state/comparison.h"

#include <type_traits>
#include <unordered_map>

#include <fmt/core.h>

#include "worldc/format/support/text.h"
#include "worldc/runtime/runtime.h"

namespace worldc::sim {
namespace {

/// Compares the components of a pair of entities, field by field.
class FieldComparer {
 public:
  using Found = std::optional<StateDifference>;

  FieldComparer(const Registry& first, const Registry& second) : first_(first), second_(second) {}

  template <class T>
  Found component(std::string_view name, EntityId a, EntityId b) const {
    return within(name, compare(first_.find<T>(a), second_.find<T>(b)));
  }

 private:
  static Found within(std::string_view name, Found found) {
    if (found && !name.empty()) {
      found->field = fmt::format("{}{}{}", name, found->field.empty() ? "" : ".", found->field);
    }
    return found;
  }

  template <class T>
  static Found leaves(const T& a, const T& b) {
    return a == b ? Found()
                  : StateDifference{.first = fmt::format("{}", a), .second = fmt::format("{}", b)};
  }

  template <class T>
    requires std::is_arithmetic_v<T>
  Found compare(T a, T b) const {
    return leaves(a, b);
  }

  /// Two worlds number their entities differently.
  static Found compare(EntityIndex /*a*/, EntityIndex /*b*/) { return std::nullopt; }

  Found compare(EntityId a, EntityId b) const {
    const auto nameIn = [](const Registry& registry, EntityId entity) {
      return registry.alive(entity) ? pathOf(registry, entity) : "none";
    };
    return leaves(nameIn(first_, a), nameIn(second_, b));
  }

  Found compare(const Route& a, const Route& b) const {
    Found found = within("length", leaves(a.points().size(), b.points().size()));
    for (std::size_t i = 0;
         !found && a.points().data() != b.points().data() && i < a.points().size(); ++i) {
      if (a.points()[i] != b.points()[i]) {
        found = within(std::to_string(i + 1), compare(a.points()[i], b.points()[i]));
      }
    }
    return found;
  }

  template <class T>
  Found compare(const std::optional<T>& a, const std::optional<T>& b) const {
    const auto presence = [](bool has) { return std::string_view(has ? "present" : "absent"); };
    return a && b ? compare(*a, *b) : leaves(presence(a.has_value()), presence(b.has_value()));
  }

  template <Record T>
  Found compare(const T& a, const T& b) const {
    Found found;
    a.visitFields([&](const auto&... ours) {
      b.visitFields([&](const auto&... theirs) {
        [[maybe_unused]] const auto* name = kFieldNames<T>.begin();
        [[maybe_unused]] const auto consider = [&](std::string_view field, const auto& our,
                                                   const auto& their) {
          if (Found inner = found ? Found() : compare(our, their)) {
            found = within(kebabCase(field), std::move(inner));
          }
        };
        (consider(*name++, ours, theirs), ...);
      });
    });
    return found;
  }

  const Registry& first_;
  const Registry& second_;
};

FieldComparer::Found compareBehaviours(const FieldComparer& fields, EntityId a, EntityId b) {
  FieldComparer::Found found;
  const auto consider = [&]<class T>(std::string_view name, const T& /*tag*/) {
    if (!found) {
      found = fields.component<T>(name, a, b);
    }
  };
  consider("lifetime", Lifetime());
  consider("falling", Falling());
  consider("lands-on-terrain", LandsOnTerrain());
  consider("patrol", Patrol());
  consider("route", Route());
  consider("patrols-on-terrain", PatrolsOnTerrain());
  consider("follow", Follow());
  consider("follows-on-terrain", FollowsOnTerrain());
  consider("dual-anchor", DualAnchor());
  consider("triple-anchor", TripleAnchor());
  consider("fits-bounds", FitsBounds());
  consider("spawner", Spawner());
  consider("spawned-by", SpawnedBy());
  return found;
}

}  // namespace

EntityId StateComparer::Side::partnerOf(EntityId entity) const {
  return slotOf(entity) < partners.size() ? partners[slotOf(entity)] : EntityId::None;
}

void StateComparer::Side::pair(EntityId own, EntityId partner) {
  partners.resize(std::max<std::size_t>(partners.size(), slotOf(own) + 1), EntityId::None);
  partners[slotOf(own)] = partner;
}

/// Afterwards, an entity has a live partner or none.
void StateComparer::pairNewcomers() {
  const auto isPaired = [](const Side& own, const Side& other, EntityId entity) {
    const EntityId partner = own.partnerOf(entity);
    return other.registry.alive(partner) && other.partnerOf(partner) == entity;
  };
  std::unordered_map<std::string, EntityId> unpaired;
  for (const EntityId entity : second_.everything.in(second_.registry)) {
    if (!isPaired(second_, first_, entity)) {
      second_.pair(entity, EntityId::None);
      unpaired.emplace(pathOf(second_.registry, entity), entity);
    }
  }
  for (const EntityId entity : first_.everything.in(first_.registry)) {
    if (!isPaired(first_, second_, entity)) {
      const auto match = unpaired.extract(pathOf(first_.registry, entity));
      first_.pair(entity, match ? match.mapped() : EntityId::None);
      if (match) {
        second_.pair(match.mapped(), entity);
      }
    }
  }
}

std::optional<StateDifference> StateComparer::firstDifference() {
  pairNewcomers();
  const FieldComparer fields(first_.registry, second_.registry);
  for (const EntityId entity : first_.everything.in(first_.registry)) {
    const EntityId partner = first_.partnerOf(entity);
    FieldComparer::Found found = partner == EntityId::None
                                     ? StateDifference{"", "exists", "true", "false"}
                                     : fields.component<Pose>("", entity, partner);
    if (!found && scope_ == Scope::Components) {
      found = compareBehaviours(fields, entity, partner);
    }
    if (found) {
      found->entity = pathOf(first_.registry, entity);
      return found;
    }
  }
  for (const EntityId entity : second_.everything.in(second_.registry)) {
    if (second_.partnerOf(entity) == EntityId::None) {
      return StateDifference{pathOf(second_.registry, entity), "exists", "false", "true"};
    }
  }
  return std::nullopt;
}

}  // namespace worldc::sim
