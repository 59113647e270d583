#include "worldc/compiler/xml3d/unused.h"

#include <algorithm>
#include <vector>

namespace worldc::xml3d {
namespace {

bool isLibrary(const Document& document) {
  return document.host == Host::Xml && std::ranges::none_of(document.nodes, [](const Node& node) {
           return node.tag == Tag::Mesh || node.tag == Tag::Model;
         });
}

/// The outermost definitions: all that they hold is checked with them.
void findDefinitions(const Node& node, std::vector<const Node*>& definitions) {
  for (const Node& child : node.children()) {
    if (child.declaration || (child.recipe && !passesSceneOn(child.tag))) {
      definitions.push_back(&child);
    } else {
      findDefinitions(child, definitions);
    }
  }
}

void checkDefinition(const Node& node, Resolver& resolver) {
  resolver.session.startWorkOn(node);
  if (node.tag == Tag::Asset || node.tag == Tag::Model) {
    resolver.drawer.checkAlone(resolver.tables.tableOf(node));
  } else if (node.tag == Tag::Data) {
    resolver.meshes.rules().checkFields(resolver.evaluator.dataOf(node));
  } else if (node.tag != Tag::Dataflow) {
    resolver.evaluator.dataOf(node);
  }
}

}  // namespace

void checkUnused(const Document& input, Resolver& resolver) {
  Findings& findings = resolver.session.workspace().context.findings;
  findings.assume(isLibrary(input) ? Reach::Used : Reach::Unused);
  std::vector<const Node*> definitions;
  findDefinitions(input.nodes.front(), definitions);
  // Heirs mostly follow their bases. They go first, so that a base is judged with what they supply.
  std::for_each(definitions.rbegin(), definitions.rend(),
                [&](const Node* node) { checkDefinition(*node, resolver); });
  for (const Node& node : input.nodes) {
    resolver.session.reach(node);
  }
  findings.assume(Reach::Used);
}

}  // namespace worldc::xml3d
