#include "worldc/compiler/lower_veml.h"

#include "worldc/validator/veml/document.h"

namespace worldc {

std::optional<Lowered> lowerVeml(const Source& source, const Workspace& workspace) {
  std::optional<veml::Document> document = veml::readDocument(source, workspace.context);
  if (!document) {
    return std::nullopt;
  }
  workspace.locator.check(document->resources, workspace.context.findings);
  return Lowered{std::move(document->world), std::move(document->behaviours)};
}

}  // namespace worldc
