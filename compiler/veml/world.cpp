#include "worldc/compiler/veml/world.h"

#include "worldc/compiler/veml/entities.h"
#include "worldc/compiler/veml/environment.h"
#include "worldc/compiler/veml/metadata.h"
#include "worldc/validator/veml/references.h"
#include "worldc/validator/veml/structure.h"
#include "worldc/validator/webverse/webverse.h"

namespace worldc::veml {
namespace {

std::optional<AuthoredWorld> readRoot(const Document& document, ValueReader& values) {
  const Source& source = document.source;
  const ReadContext& context = values.context();
  const Mistyped mistyped = reportStructure(document, context);
  AuthoredWorld authored;
  World& world = authored.lowered.world;
  const syntax::Element& root = source.tree.root();
  values.claim(root);
  if (const syntax::Element* metadata = values.claimChild(root, "metadata")) {
    world.metadata = readMetadata(*metadata, document.version, values);
  }
  if (const syntax::Element* environment = values.claimChild(root, "environment")) {
    world.environment = readEnvironment(*environment, document.version, values);
    std::optional<AuthoredEntities> entities = readEntities(*environment, mistyped, values);
    if (!entities) {
      return std::nullopt;
    }
    world.entities = std::move(entities->entities);
    authored.lowered.behaviours = std::move(entities->behaviours);
    authored.entityElements = std::move(entities->elements);
    checkReferences(world, root, authored.entityElements, mistyped, values);
  }
  if (context.findings.targetOf(source) == Player::Webverse) {
    webverse::check({source, document.version, world, authored.entityElements}, values);
  }
  world.extras = extrasOf(root, values);
  authored.resources = values.takeResources();
  return authored;
}

}  // namespace

std::optional<AuthoredWorld> readWorld(Source& source, const ReadContext& context) {
  Faults faults;
  const std::optional<Document> document = readDocument(source, context, faults);
  context.findings.reportAll(std::exchange(faults, {}));
  if (!document) {
    return std::nullopt;
  }
  syntax::NodeSet claimed(source.tree);
  ValueReader values(*document, context, claimed, faults);
  std::optional<AuthoredWorld> authored = readRoot(*document, values);
  context.findings.reportAll(std::move(faults));
  return authored;
}

}  // namespace worldc::veml
