#include "worldc/runtime/ecs/registry.h"

#include <set>
#include <string>
#include <vector>

#include "worldc/runtime/runtime.h"
#include "worldc/tests/support/catch.h"

namespace worldc::sim {
namespace {

struct Mass {
  double kilograms = 0;
  std::uint8_t grade = 0;
  WORLDC_RECORD(Mass, kilograms, grade)
};

struct Label {
  std::string text;
};

struct Marked {};

/// Fails if `link` and `unlink` do not alternate, or see an incomplete tuple.
template <class A, class B>
class Witness final : public System<A, B> {
 public:
  void link(A& /*a*/, B& /*b*/, EntityId entity) override {
    REQUIRE((complete(entity) && linked.insert(entity).second));
    ++calls;
  }
  void unlink(A& /*a*/, B& /*b*/, EntityId entity) override {
    REQUIRE((complete(entity) && linked.erase(entity) == 1));
  }

  bool agreesWithTraversal() const {
    std::set<EntityId> matching;
    this->registry().each([&](const A&, const B&, EntityId entity) { matching.insert(entity); });
    return matching == linked;
  }

  std::set<EntityId> linked;
  int calls = 0;

 private:
  bool complete(EntityId entity) const {
    const Registry& all = this->registry();
    return all.alive(entity) && all.has<A>(entity) && all.has<B>(entity);
  }
};

class Scripted final : public System<> {
 public:
  explicit Scripted(std::function<void()> script) : script_(std::move(script)) {}
  void update(double /*dt*/) override { script_(); }

 private:
  std::function<void()> script_;
};

void changeAtRandom(Registry& registry, std::vector<EntityId>& known, Random& random) {
  const auto pick = [&] { return known[random.next() % known.size()]; };
  const EntityId entity = pick();
  switch (random.next() % 10) {
    case 0: known.push_back(registry.create(Mass{}, Label{})); break;
    case 1: known.push_back(registry.create(Marked{}, Mass{}, Parent{entity})); break;
    case 2: registry.add(entity, Mass{1}); break;
    case 3: registry.add(entity, Label{"a text too long to be kept in place"}); break;
    case 4: registry.add(entity, Marked{}); break;
    case 5: registry.remove<Mass>(entity); break;
    case 6: registry.remove<Label>(entity); break;
    case 7: registry.remove<Marked>(entity); break;
    case 8: registry.remove<Parent>(entity); break;
    default: registry.destroy(entity); break;
  }
}

TEST_CASE("a stale handle never names the next occupant of its slot") {
  Registry registry;
  const EntityId first = registry.create(Mass{1});
  registry.destroy(first);
  const EntityId second = registry.create(Mass{2});

  CHECK(slotOf(second) == slotOf(first));
  CHECK_FALSE(registry.alive(first));
  CHECK_FALSE(registry.alive(EntityId::None));
  CHECK_THROWS_AS(registry.get<Mass>(first), std::out_of_range);
  registry.add(first, Mass{3});
  registry.destroy(first);
  CHECK(registry.get<Mass>(second).kilograms == 2);
}

TEST_CASE("traversals visit exactly the matching entities, in the order of their handles") {
  Registry registry;
  Random random(7);
  std::vector<EntityId> expected;
  for (int i = 0; i < 5000; ++i) {
    // Runs of every length, across words and pages.
    const bool wanted = (i > 900 && i < 3100) || random.fraction() < 0.6;
    const EntityId entity = registry.create(Mass{static_cast<double>(i), 7});
    wanted ? expected.push_back(entity) : registry.add(entity, Marked{});
  }
  registry.eachInBulk([](Mass& mass, Without<Marked>) { mass.kilograms += 0.5; });

  std::vector<EntityId> visited;
  registry.each([&](const Mass& mass, EntityId entity) {
    if (mass == Mass{slotOf(entity) + 0.5, 7}) {
      visited.push_back(entity);
    }
  });
  CHECK(visited == expected);

  std::vector<EntityId> rare;
  registry.eachInBulk([](const Mass& mass, Without<Marked>) { return mass.kilograms < 2000; },
                      [&](EntityId entity) { rare.push_back(entity); });
  std::erase_if(expected, [](EntityId entity) { return slotOf(entity) < 2000; });
  CHECK(rare == expected);
}

TEST_CASE("a visitor's copy does not undo what a nested visit wrote") {
  Registry registry;
  const EntityId entity = registry.create(Mass{1, 1});
  registry.each([&](Mass& outer) {
    outer.grade = 2;
    registry.visit(entity, [](Mass& inner) { inner.kilograms = 5; });
  });
  CHECK(registry.get<Mass>(entity) == Mass{5, 2});
}

TEST_CASE("creation and destruction take effect when the system ends") {
  Registry registry;
  const EntityId doomed = registry.create(Mass{});
  EntityId born = EntityId::None;
  registry.addSystem<Scripted>([&] {
    born = registry.create(Mass{4});
    registry.destroy(doomed);
    CHECK(registry.alive(doomed));
    CHECK_FALSE(registry.alive(born));
    registry.each([&](const Mass&, EntityId entity) { CHECK(entity == doomed); });
  });
  bool seenByNext = false;
  registry.addSystem<Scripted>(
      [&] { seenByNext = registry.alive(born) && !registry.alive(doomed); });
  registry.update(1);
  CHECK(seenByNext);
}

TEST_CASE("a system is linked to what was there before it, and once to what a builder makes") {
  Registry registry;
  const EntityId early = registry.create(Mass{}, Label{});
  registry.create(Mass{});
  const auto& witness = registry.addSystem<Witness<Mass, Label>>();
  const EntityId built = EntityBuilder().add(Label{}).add(Mass{1}).add(Mass{2}).build(registry);
  registry.add(built, Marked{});

  CHECK(witness.linked == std::set{early, built});
  CHECK(witness.calls == 2);
}

TEST_CASE("children end with their parent, and none can become its own ancestor") {
  Registry registry;
  const EntityId top = registry.create();
  const EntityId middle = registry.create(Parent{top});
  const EntityId leaf = registry.create(Parent{middle});
  const EntityId adopted = registry.create(Parent{middle});
  CHECK_THROWS_AS(registry.add(top, Parent{leaf}), Failure);

  registry.add(adopted, Parent{top});
  registry.destroy(middle);
  CHECK(registry.familyOf(top) == std::vector{top, adopted});
  CHECK_FALSE(registry.alive(registry.create(Parent{middle})));
  CHECK(registry.size() == 2);
}

TEST_CASE("a child that unlink gives to a dying parent dies with it") {
  struct Mourner final : System<Mass> {
    void unlink(Mass& /*mass*/, EntityId entity) override { registry().create(Parent{entity}); }
  };
  Registry registry;
  registry.addSystem<Mourner>();
  registry.destroy(registry.create(Mass{}));
  CHECK(registry.size() == 0);
}

TEST_CASE("link and unlink pair up under random adding, removing and destroying") {
  const auto seed = GENERATE(range(0U, 20U));
  CAPTURE(seed);
  Random random(seed);
  Registry registry;
  std::vector<EntityId> known{registry.create()};
  const auto changeSome = [&] {
    for (int i = 0; i < 10; ++i) {
      changeAtRandom(registry, known, random);
    }
  };
  const auto& labelled = registry.addSystem<Witness<Mass, Label>>();
  const auto& marked = registry.addSystem<Witness<Marked, Mass>>();
  registry.addSystem<Scripted>(changeSome);

  for (int round = 0; round < 40; ++round) {
    changeSome();
    registry.update(1);
    REQUIRE(labelled.agreesWithTraversal());
    REQUIRE(marked.agreesWithTraversal());
  }
  registry.clear();
  CHECK(labelled.calls > 0);
  CHECK(labelled.linked.empty());
  CHECK(marked.linked.empty());
  CHECK(registry.size() == 0);
}

}  // namespace
}  // namespace worldc::sim
