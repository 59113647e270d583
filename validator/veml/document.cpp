#include "worldc/validator/veml/document.h"

#include "worldc/validator/veml/entities.h"
#include "worldc/validator/veml/environment.h"
#include "worldc/validator/veml/metadata.h"
#include "worldc/validator/veml/references.h"
#include "worldc/validator/veml/root.h"
#include "worldc/validator/veml/structure.h"
#include "worldc/validator/xml/extras.h"
#include "worldc/validator/xml/parse.h"

namespace worldc::veml {
namespace {

constexpr auto kNumberLists = words("heights", "layer-masks");
constexpr auto kRepeatable = words("entity");
/// `veml` and `environment` above the entities; `transform` and `position` below.
constexpr std::size_t kFixedLevels = 4;

}  // namespace

std::optional<Document> readDocument(const Source& source, const ReadContext& context) {
  std::optional<Root> root = examineRoot(source, context.findings);
  if (!root) {
    return std::nullopt;
  }
  const Version version = root->version;
  const std::optional<xml::Tree> tree = xml::parse(
      source, {grammarOf(version), std::move(root->edits), kNumberLists, kRepeatable, kFixedLevels},
      context);
  if (!tree) {
    return std::nullopt;
  }
  const Mistyped mistyped = reportStructure(*tree, version, context.findings);

  Document document;
  World& world = document.world;
  ValueReader values(source, context);
  tree->root().claimed = true;
  if (const xml::Element* metadata = claimChild(tree->root(), "metadata")) {
    world.metadata = readMetadata(*metadata, values);
  }
  if (const xml::Element* environment = claimChild(tree->root(), "environment")) {
    world.environment = readEnvironment(*environment, version, values);
    std::optional<AuthoredEntities> authored = readEntities(*environment, mistyped, values);
    if (!authored) {
      return std::nullopt;
    }
    world.entities = std::move(authored->entities);
    document.behaviours = std::move(authored->behaviours);
    checkReferences(world, tree->root(), authored->elements, mistyped, values);
  }
  world.extras = xml::collectExtras(source, tree->root(), isReadEntity);
  document.resources = values.takeResources();
  return document;
}

}  // namespace worldc::veml
