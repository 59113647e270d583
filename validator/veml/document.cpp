#include "worldc/validator/veml/document.h"

#include "worldc/validator/veml/entities.h"
#include "worldc/validator/veml/environment.h"
#include "worldc/validator/veml/metadata.h"
#include "worldc/validator/veml/references.h"
#include "worldc/validator/veml/root.h"
#include "worldc/validator/veml/structure.h"
#include "worldc/validator/webverse/webverse.h"
#include "worldc/validator/xml/extras.h"
#include "worldc/validator/xml/parse.h"

namespace worldc::veml {
namespace {

constexpr auto kNumberLists = words("heights", "layer-masks");
constexpr auto kRepeatable = words("entity");
/// `veml` and `environment` above the entities; `transform` and `position` below.
constexpr std::size_t kFixedLevels = 4;

}  // namespace

std::optional<ParsedDocument> parseDocument(const Source& source, const ReadContext& context) {
  std::optional<Root> root = examineRoot(source, context.findings);
  if (!root) {
    return std::nullopt;
  }
  std::optional<xml::Tree> tree = xml::parse(
      source,
      {grammarOf(root->version), std::move(root->edits), kNumberLists, kRepeatable, kFixedLevels},
      context);
  return tree ? std::optional(ParsedDocument{root->version, std::move(*tree)}) : std::nullopt;
}

std::optional<Document> readDocument(const Source& source, const ReadContext& context) {
  const std::optional<ParsedDocument> parsed = parseDocument(source, context);
  if (!parsed) {
    return std::nullopt;
  }
  const auto& [version, tree] = *parsed;
  const Mistyped mistyped = reportStructure(tree, version, context.findings);

  Document document;
  World& world = document.world;
  ValueReader values(source, context);
  std::vector<const xml::Element*> entityElements;
  tree.root().claimed = true;
  if (const xml::Element* metadata = claimChild(tree.root(), "metadata")) {
    world.metadata = readMetadata(*metadata, version, values);
  }
  if (const xml::Element* environment = claimChild(tree.root(), "environment")) {
    world.environment = readEnvironment(*environment, version, values);
    std::optional<AuthoredEntities> authored = readEntities(*environment, mistyped, values);
    if (!authored) {
      return std::nullopt;
    }
    world.entities = std::move(authored->entities);
    document.behaviours = std::move(authored->behaviours);
    checkReferences(world, tree.root(), authored->elements, mistyped, values);
    entityElements = std::move(authored->elements);
  }
  if (context.findings.targetOf(source) == Player::Webverse) {
    webverse::check({tree, version, world, entityElements}, values);
  }
  world.extras = xml::collectExtras(source, tree.root(), isReadEntity);
  document.resources = values.takeResources();
  return document;
}

}  // namespace worldc::veml
