#include "worldc/compiler/xml3d/lower.h"

#include <algorithm>
#include <iterator>

#include <fmt/core.h>

#include "worldc/compiler/behaviours.h"
#include "worldc/compiler/xml3d/catalogue.h"
#include "worldc/compiler/xml3d/scene.h"
#include "worldc/compiler/xml3d/unused.h"
#include "worldc/format/model/derived_ids.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

using xml3d::Node;
using xml3d::Tag;

const Node* findFragment(const xml3d::Document& input, const std::string& id,
                         xml3d::Resolver& resolver) {
  const Node* node = resolver.documents.findId(input, id, {input.source});
  if (node && node->tag != Tag::Scene && node->tag != Tag::Asset && !isSceneNode(node->tag)) {
    resolver.session.report(
        {Code::WrongTarget, node->place(),
         fmt::format("{} is a <{}>, which cannot be drawn", quote("#" + id), node->element->name()),
         "name an <xml3d>, a <group>, a <mesh>, a <model> or an <asset>"});
    return nullptr;
  }
  return node;
}

/// Finds the faults of the behaviours in a scene that is not the one being built.
void checkBehaviours(Lowered further, Library& library, const Workspace& workspace) {
  CompileOptions withoutScenario = workspace.options;
  withoutScenario.scenario.reset();
  deriveIds(further.world.entities);
  std::swap(further.world.library, library);
  attachBehaviours(further.world, std::move(further.behaviours),
                   {withoutScenario, workspace.context, workspace.sources, workspace.locator});
  std::swap(further.world.library, library);
}

/// Anchors measure meshes, so even a check must keep those.
bool mayHaveAnchors(const Source& source, const Workspace& workspace) {
  return workspace.options.scenario ||
         std::ranges::any_of(source.tree.names, [](const syntax::QName& name) {
           return lowerCase(name.local()).ends_with("-anchor");
         });
}

std::optional<Lowered> lowerDocument(const xml3d::Document& input, xml3d::Resolver& resolver) {
  const Request& request = resolver.session.workspace().request;
  const Node* root = request.fragment.empty() ? input.scenes.front()
                                              : findFragment(input, request.fragment, resolver);
  if (!root) {
    return std::nullopt;
  }
  const bool everyScene = request.fragment.empty() && request.goal == Goal::Check;
  std::vector<Lowered> scenes =
      lowerScenes(everyScene ? input.scenes : std::vector{root}, resolver);
  Lowered lowered = std::move(scenes.front());
  if (request.fragment.empty()) {
    checkUnused(input, resolver);
    if (request.goal == Goal::Catalogue && isLibrary(input)) {
      std::ranges::move(catalogueOf(input, resolver), std::back_inserter(lowered.world.entities));
    }
  }
  resolver.library.moveInto(lowered);
  for (Lowered& further : std::span(scenes).subspan(1)) {
    checkBehaviours(std::move(further), lowered.world.library, resolver.session.workspace());
  }
  return lowered;
}

}  // namespace

std::optional<Lowered> lowerXml3d(Source& source, const Workspace& workspace) {
  const bool onlyFaults = workspace.request.goal == Goal::Check && !workspace.measuresSize &&
                          !mayHaveAnchors(source, workspace);
  xml3d::Resolver resolver(workspace,
                           onlyFaults ? xml3d::Keeping::Nothing : xml3d::Keeping::Shared);
  const xml3d::Document* input = resolver.documents.readInput(source, source.tree.markup);
  if (input && input->scenes.empty()) {
    // A page that only makes its scene by script is sound, and empty.
    workspace.context.findings.report(
        {Code::IgnoredValue,
         {&source},
         "the page mentions <xml3d> only in a script, a comment, a <template> or a <noscript>"});
    return Lowered{{.handedness = Handedness::Right}};
  }
  try {
    return input ? lowerDocument(*input, resolver) : std::nullopt;
  } catch (xml3d::PastLimit& refusal) {
    workspace.context.findings.assume(Reach::Used);
    workspace.context.findings.report(std::move(refusal.finding));
    return std::nullopt;
  }
}

}  // namespace worldc
