#include "worldc/compiler/xml3d/catalogue.h"

#include "worldc/compiler/xml3d/unused.h"

namespace worldc::xml3d {

std::vector<Entity> catalogueOf(const Document& library, Resolver& resolver) {
  // A base asset may leave much to its heirs.
  Findings& findings = resolver.session.workspace().context.findings;
  findings.assume(Reach::Unused);
  std::vector<Entity> entities;
  for (const Node* node : definitionsIn(library)) {
    if (node->id.empty() || node->tag == Tag::Dataflow) {
      continue;
    }
    resolver.session.startWorkOn(*node);
    Entity& entity = entities.emplace_back(Entity{.name = std::string(node->id)});
    resolver.library.traceEntity(*node, nullptr, {});
    if (node->tag == Tag::Asset) {
      entity.kind = Model{resolver.drawAsset(*node)};
    } else if (node->recipe) {
      entity.kind = InlineMesh{{resolver.library.wrap(resolver.evaluator.dataOf(*node))}};
      entity.extras = {{"@model", std::string(node->shortModelName())}};
    }
  }
  findings.assume(Reach::Used);
  return entities;
}

}  // namespace worldc::xml3d
