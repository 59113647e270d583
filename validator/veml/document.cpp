#include "worldc/validator/veml/document.h"

#include "worldc/validator/schema/validator.h"
#include "worldc/validator/veml/root.h"

namespace worldc::veml {

syntax::ParseOptions parseOptions(const Limits& limits) {
  static constexpr auto kNumberLists = words("layer-masks");
  // `veml` and `environment` above the entities; `transform` and `position` below.
  constexpr std::size_t kFixedLevels = 4;
  return {.maxDepth = limits.depth + kFixedLevels, .numberLists = kNumberLists};
}

std::optional<Document> readDocument(Source& source, const ReadOptions& options, Faults& faults) {
  const std::optional<Root> root = examineRoot(source, faults);
  if (!root) {
    return std::nullopt;
  }
  schema::Dialect dialect{.grammar = grammarOf(root->version),
                          .parsing = parseOptions(options.limits),
                          .xsi = schema::XsiPrefix::Implied};
  if (root->bare) {
    dialect.aliases.emplace_back();
  }
  std::optional<schema::Validation> validation =
      schema::validateDocument(source, dialect, options, faults);
  if (!validation) {
    return std::nullopt;
  }
  return Document{source, root->version, std::move(*validation)};
}

}  // namespace worldc::veml
