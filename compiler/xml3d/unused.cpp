#include "worldc/compiler/xml3d/unused.h"

#include <algorithm>
#include <vector>

#include "worldc/compiler/xml3d/parameters.h"

namespace worldc::xml3d {
namespace {

void findDefinitions(const Node& node, std::vector<const Node*>& definitions) {
  for (const Node& child : node.children()) {
    if (child.declaration || (child.recipe && !passesSceneOn(child.tag))) {
      definitions.push_back(&child);
    } else if (!child.element->is("proto")) {
      findDefinitions(child, definitions);
    }
  }
}

void checkData(const Node& node, Resolver& resolver) {
  if (node.tag == Tag::Dataflow) {
    resolver.evaluator.checkDataflow(node);
  } else if (const Data& data = resolver.evaluator.dataOf(node); node.tag == Tag::Data) {
    resolver.meshes.rules().checkFields(data);
  } else if (node.tag >= Tag::Material && node.tag <= Tag::LightShader) {
    resolveParameters(node, data, resolver.evaluator.store(), resolver.session);
  }
}

}  // namespace

bool isLibrary(const Document& document) {
  return document.markup == syntax::Markup::Xml &&
         std::ranges::none_of(document.nodes, [](const Node& node) {
           return node.tag == Tag::Mesh || node.tag == Tag::Model;
         });
}

std::vector<const Node*> definitionsIn(const Document& document) {
  std::vector<const Node*> definitions;
  findDefinitions(document.nodes.front(), definitions);
  return definitions;
}

void checkUnused(const Document& input, Resolver& resolver) {
  Findings& findings = resolver.session.workspace().context.findings;
  findings.assume(isLibrary(input) ? Reach::Used : Reach::Unused);
  std::vector<const Table*> tables;
  for (const Node* node : definitionsIn(input)) {
    if (isSceneNode(node->tag) && resolver.session.hasReachedAllOf(*node)) {
      continue;
    }
    resolver.session.startWorkOn(*node);
    if (node->recipe) {
      checkData(*node, resolver);
    } else {
      tables.push_back(&resolver.tables.tableOf(*node));
    }
  }
  // Heirs go before their bases, so that a base is judged with what they supply.
  std::ranges::stable_sort(tables, std::greater(), &Table::depth);
  for (const Table* table : tables) {
    resolver.session.startWorkOn(*table->node);
    resolver.drawer.checkAlone(*table, resolver.tables.isBase(*table));
  }
  for (const Node& node : input.nodes) {
    resolver.session.reach(node);
  }
  findings.assume(Reach::Used);
}

}  // namespace worldc::xml3d
