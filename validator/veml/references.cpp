#include "worldc/validator/veml/references.h"

#include <algorithm>
#include <bit>
#include <initializer_list>
#include <unordered_map>
#include <utility>

#include <fmt/core.h>

#include "worldc/format/support/digest.h"
#include "worldc/validator/syntax/places.h"

namespace worldc::veml {
namespace {

const syntax::Element* descend(const syntax::Element& root,
                               std::initializer_list<std::string_view> path) {
  const syntax::Element* element = &root;
  for (const std::string_view name : path) {
    element = element ? element->child(name) : nullptr;
  }
  return element;
}

class ReferenceChecker {
 public:
  ReferenceChecker(const World& world, const syntax::Element& root,
                   std::span<const syntax::Element* const> elements, const Mistyped& mistyped,
                   const ValueReader& values)
      : world_(world), root_(root), elements_(elements), mistyped_(mistyped), values_(values) {}

  void checkIds() const {
    const std::vector<Entity>& entities = world_.entities;
    struct Use {
      std::uint32_t hash;  ///< Spares most comparisons a look at the entities.
      std::uint32_t offset;
    };
    std::vector<Use> uses;
    uses.reserve(entities.size());
    for (std::uint32_t offset = 0; offset < entities.size(); ++offset) {
      if (const Entity& entity = entities[offset]; !entity.idDerived) {
        const std::uint64_t hash = checksumOf(std::as_bytes(std::span(entity.id.bytes)));
        uses.push_back({static_cast<std::uint32_t>(hash), offset});
      }
    }
    std::ranges::sort(uses, [&](Use a, Use b) {
      return a.hash != b.hash ? a.hash < b.hash
                              : std::tie(entities[a.offset].id, a.offset) <
                                    std::tie(entities[b.offset].id, b.offset);
    });
    for (std::size_t i = 1, first = 0; i < uses.size(); ++i) {
      const std::size_t owner = uses[first].offset;
      if (uses[i].hash != uses[first].hash || entities[uses[i].offset].id != entities[owner].id) {
        first = i;
        continue;
      }
      values_.report(
          {Code::DuplicateId,
           placeOfAttribute(uses[i].offset, "id"),
           fmt::format("the id '{}' already belongs to {}", toString(world_.entities[owner].id),
                       quote(world_.entities[owner].name)),
           "give it a new UUID, or leave 'id' out",
           {{placeOfAttribute(owner, "id"), "first used here"}}});
    }
  }

  void checkSynchronizers() const {
    constexpr std::size_t kMostSuggestions = 50;  // Each costs a look at every service.
    std::vector<std::string_view> services;
    std::unordered_map<std::string_view, std::optional<SynchronizationProtocol>> protocols;
    for (const SynchronizationService& service : world_.metadata.synchronizationServices) {
      services.push_back(service.id);
      protocols.emplace(service.id, service.type);
    }
    std::size_t unknown = 0;
    for (std::size_t offset = 0; offset < world_.entities.size(); ++offset) {
      const std::string& name = world_.entities[offset].synchronizer;
      if (name.empty()) {
        continue;
      }
      const auto service = protocols.find(name);
      if (service != protocols.end() && service->second == SynchronizationProtocol::Wsync) {
        values_.report(
            Code::WrongTarget, *syntax::childValue(*elements_[offset], "synchronizer"),
            fmt::format("{} is a wsync service, but a synchronizer must be a vss service",
                        quote(name)));
      } else if (service == protocols.end()) {
        const bool suggests = std::min(++unknown, services.size()) <= kMostSuggestions;
        values_.report(Code::UnknownReference,
                       *syntax::childValue(*elements_[offset], "synchronizer"),
                       fmt::format("no <synchronizationservice> has the id {}", quote(name)),
                       services.empty() || !suggests ? "declare one in <metadata>"
                                                     : vocabularyHelp(name, services));
      }
    }
  }

  void checkSun(const syntax::Element& sky) const {
    const auto tag = syntax::attributeValue(sky, "sun-entity-tag");
    if (!tag) {
      return;
    }
    const std::optional<std::size_t> sun = findTagged(*tag, tag->text());
    if (sun && !mistyped_.contains(elements_[*sun]) &&
        !std::holds_alternative<Light>(world_.entities[*sun].kind)) {
      values_.report({Code::WrongTarget,
                      syntax::placeOf(values_.source(), *tag),
                      fmt::format("the sun must be a light, but {} is of type '{}'",
                                  quote(tag->text()), kindName(world_.entities[*sun].kind)),
                      "",
                      {{placeOfAttribute(*sun, "tag"), "the first entity with that tag"}}});
    }
  }

  /// The first entity with the tag. Reports it if there is none.
  std::optional<std::size_t> findTagged(const syntax::Value& reference,
                                        std::string_view tag) const {
    const auto found = std::ranges::find(world_.entities, tag, &Entity::name);
    if (found != world_.entities.end() && !tag.empty()) {
      return static_cast<std::size_t>(found - world_.entities.begin());
    }
    const auto isLostHolder = [&](const syntax::Element& element) {
      return values_.isUnexpected(element) && element.attributeText("tag") == tag;
    };
    if (std::ranges::any_of(root_.subtree(), isLostHolder)) {
      return std::nullopt;  // It lies in something unknown, which has been reported.
    }
    std::vector<std::string_view> tags;
    for (const Entity& entity : world_.entities) {
      tags.push_back(entity.name);
    }
    values_.report(Code::UnknownReference, reference,
                   fmt::format("no entity has the tag {}", quote(tag)), didYouMean(tag, tags));
    return std::nullopt;
  }

 private:
  Place placeOfAttribute(std::size_t entity, std::string_view name) const {
    return syntax::placeOf(values_.source(), *syntax::attributeValue(*elements_[entity], name));
  }

  const World& world_;
  const syntax::Element& root_;
  std::span<const syntax::Element* const> elements_;
  const Mistyped& mistyped_;
  const ValueReader& values_;
};

}  // namespace

void checkReferences(const World& world, const syntax::Element& root,
                     std::span<const syntax::Element* const> entityElements,
                     const Mistyped& mistyped, const ValueReader& values) {
  const ReferenceChecker checker(world, root, entityElements, mistyped, values);
  checker.checkIds();
  checker.checkSynchronizers();
  if (const auto* sky = descend(root, {"environment", "background", "lite-procedural-sky"});
      sky && values.claimed().contains(*sky)) {
    checker.checkSun(*sky);
  }
  if (const std::string& avatar = world.metadata.controlFlags.avatarEntity; !avatar.empty()) {
    checker.findTagged(syntax::Value(*descend(root, {"metadata", "controlflags", "avatar-entity"})),
                       avatar);
  }
}

}  // namespace worldc::veml
