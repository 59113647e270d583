#include "worldc/validator/xml3d/document.h"

#include <algorithm>
#include <atomic>

#include <fmt/core.h>

#include "worldc/format/support/large_buffers.h"
#include "worldc/format/support/parallel.h"
#include "worldc/validator/css/cascade.h"
#include "worldc/validator/schema/validator.h"
#include "worldc/validator/syntax/parse.h"
#include "worldc/validator/xml3d/dialect.h"
#include "worldc/validator/xml3d/element_reader.h"
#include "worldc/validator/xml3d/node_reader.h"
#include "worldc/validator/xml3d/page.h"
#include "worldc/validator/xml3d/structure.h"

namespace worldc::xml3d {
namespace {

/// About as much of the source as is worth handing to a thread.
constexpr std::size_t kBytesPerBlock = std::size_t{512} << 10;

/// Only local names count in XML3D, so it may be in no namespace, in XHTML's, or in the root's.
schema::Dialect dialectOf(const syntax::Tree& tree, syntax::Markup markup, const Limits& limits) {
  schema::Dialect dialect{.grammar = grammar(),
                          .parsing = parseOptions(markup, limits),
                          .aliases = {"", "http://www.w3.org/1999/xhtml"},
                          .unknownChildren = schema::UnknownChildren::Descend};
  if (!tree.elements.empty()) {
    dialect.aliases.push_back(tree.root().qname->uri.value_or(""));
    dialect.aliases.push_back(tree.namespaceOf(tree.root(), "").value_or(""));
  }
  return dialect;
}

struct ValidatedPage {
  std::vector<const syntax::Element*> scenes;
  schema::Validation validation;
};

/// A file whose root is `<xml3d>` is a page with that one scene.
std::optional<ValidatedPage> validateScenes(Source& source, syntax::Markup markup,
                                            const ReadOptions& options, Faults& faults) {
  const schema::Dialect dialect = dialectOf(source.tree, markup, options.limits);
  std::optional<schema::Complaints> complaints;
  if (!schema::checkWellFormed(source, dialect, options, faults, complaints)) {
    return std::nullopt;
  }
  std::vector scenes{&source.tree.root()};
  if (markup != syntax::Markup::Xml) {
    scenes = findScenes(source.tree);
    complaints.reset();  // Xerces does not look for scenes below elements that it does not know.
    for (const syntax::Element* scene : scenes) {
      if (const syntax::Element* deep = findTooDeep(*scene, options.limits.depth + kFixedLevels)) {
        faults.push_back(syntax::nestedTooDeeply({&source, deep->offset, 1}, options.limits));
        return std::nullopt;
      }
    }
  }
  schema::Validation validation =
      schema::validate(source.tree, scenes, dialect, complaints, options.threads);
  return ValidatedPage{std::move(scenes), std::move(validation)};
}

bool hasAnyAttribute(const Node& node, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(
      names, [&](std::string_view name) { return findAttribute(*node.element, name) != nullptr; });
}

bool usesProperty(const Node& node, std::string_view property) {
  return hasAnyAttribute(node, {property}) ||
         node.element->attributeText("style").find(property) != std::string_view::npos;
}

bool isVersion4Markup(const Node& node) {
  return node.tag == Tag::Shader || node.tag == Tag::LightShader || usesProperty(node, "shader") ||
         (node.tag == Tag::Scene && hasAnyAttribute(node, {"activeView"})) ||
         (node.tag == Tag::View &&
          hasAnyAttribute(node, {"position", "orientation", "fieldOfView"}));
}

bool isVersion5Markup(const Node& node) {
  return node.tag == Tag::Material || usesProperty(node, "material") ||
         (node.tag == Tag::Scene && hasAnyAttribute(node, {"view"})) ||
         ((node.tag == Tag::View || node.tag == Tag::Light) && hasAnyAttribute(node, {"model"}));
}

using Blocks = std::vector<std::span<Node>>;

/// The nodes of all the scenes.
Blocks blocksOf(Document& document) {
  Blocks blocks;
  for (const Node* scene : document.scenes) {
    std::span rest =
        std::span(document.nodes).subspan(document.indexOf(*scene), scene->subtree().size());
    for (; !rest.empty(); rest = rest.subspan(blocks.back().size())) {
      const std::size_t limit = rest.front().element->offset + kBytesPerBlock;
      blocks.emplace_back(rest.begin(), std::ranges::partition_point(rest, [&](const Node& node) {
                            return node.element->offset <= limit;
                          }));
    }
  }
  return blocks;
}

template <class Visit>
void forEachInParallel(const Blocks& blocks, unsigned threads, const Visit& visit) {
  parallelFor(blocks.size(), threads, [&](std::size_t block) {
    for (Node& node : blocks[block]) {
      visit(node);
    }
  });
}

/// Returns the rules that the markup calls for, if it does.
std::optional<Rules> tagNodes(const Blocks& blocks, unsigned threads) {
  std::atomic<bool> hasVersion4 = false;
  std::atomic<bool> hasVersion5 = false;
  forEachInParallel(blocks, threads, [&](Node& node) {
    node.tag = tagNamedBy(*node.element);
    if (isVersion5Markup(node)) {
      hasVersion5 = true;
    } else if (isVersion4Markup(node)) {
      hasVersion4 = true;
    }
  });
  if (hasVersion5) {
    return Rules::Version5;
  }
  return hasVersion4 ? std::optional(Rules::Version4) : std::nullopt;
}

void indexNodes(Document& document) {
  document.ids.reserve(document.nodes.size() / 2);
  for (Node& node : document.nodes) {
    if (node.id.empty()) {
      continue;
    }
    if (const auto [first, added] = document.ids.try_emplace(node.id, &node); !added) {
      node.faults.push_back(
          {Code::RepeatedId,
           node.place(),
           fmt::format("the id {} is already taken, so references go to the first", quote(node.id)),
           "",
           {{first->second->place(), "first used here"}}});
    }
  }
}

}  // namespace

std::unique_ptr<Document> readDocument(Source& source, syntax::Markup markup, Rules unmarked,
                                       const ReadOptions& options, Faults& faults,
                                       const css::SheetLoader& loadSheet) {
  const std::optional<ValidatedPage> validated = validateScenes(source, markup, options, faults);
  if (!validated) {
    return nullptr;
  }
  auto document = std::make_unique<Document>(
      Document{.source = &source, .markup = markup, .claimed = syntax::NodeSet(source.tree)});
  reserveLarge(document->nodes, source.tree.elements.size());
  for (const syntax::Element& element : source.tree.elements) {
    document->nodes.push_back({document.get(), &element});
  }
  for (const syntax::Element* scene : validated->scenes) {
    document->scenes.push_back(&document->nodeOf(*scene));
  }
  const Blocks blocks = blocksOf(*document);
  const unsigned threads = source.text.size() > kBytesPerBlock ? options.threads : 1;
  // Reading any node rests on the rules.
  const std::optional<Rules> marked = tagNodes(blocks, threads);
  document->rules = marked.value_or(unmarked);
  document->isMarked = marked.has_value();
  // Only a page has style sheets.
  const std::optional<css::StyleSheets> sheets =
      markup == syntax::Markup::Xml
          ? std::nullopt
          : std::make_optional<css::StyleSheets>(source, loadSheet, faults);
  const css::Cascade cascade =
      sheets ? css::Cascade(source, *sheets, faults) : css::Cascade(source);
  forEachInParallel(blocks, threads,
                    [&](Node& node) { readNode(node, cascade, document->claimed); });
  noteStructure(*document, validated->validation.violations);
  indexNodes(*document);
  return document;
}

}  // namespace worldc::xml3d
