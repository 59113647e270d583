#include "worldc/validator/xml3d/document.h"

#include <algorithm>
#include <atomic>

#include <fmt/core.h>

#include "worldc/format/support/large_buffers.h"
#include "worldc/format/support/parallel.h"
#include "worldc/validator/xml/markup.h"
#include "worldc/validator/xml3d/dialect.h"
#include "worldc/validator/xml3d/element_reader.h"
#include "worldc/validator/xml3d/node_reader.h"
#include "worldc/validator/xml3d/page.h"
#include "worldc/validator/xml3d/structure.h"

namespace worldc::xml3d {
namespace {

/// About as much of the source as is worth handing to a thread.
constexpr std::size_t kBytesPerBlock = std::size_t{512} << 10;

/// Searching forwards is many times faster than `rfind`.
std::size_t lastOffsetOf(std::string_view word, std::string_view text) {
  std::size_t last = 0;
  for (auto at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    last = at;
  }
  return last;
}

/// Only local names count in XML3D, so no namespace and that of XHTML both become ours.
std::vector<xml::Edit> namespaceEdits(std::string_view text) {
  constexpr std::string_view kXhtml = "http://www.w3.org/1999/xhtml";
  const std::string_view root = *xml::findRootTag(text);
  std::vector<xml::Edit> edits;
  if (!xml::findRawAttribute(root, "xmlns") && root.ends_with('>')) {
    const std::string_view name = xml::tagName(root);
    edits.push_back(
        {xml::offsetIn(text, name) + name.size(), 0, fmt::format(" xmlns=\"{}\"", kNamespace)});
  }
  // Declarations mostly end with the root, and so can the search.
  const std::size_t lastDeclaration = lastOffsetOf("xmlns", text);
  std::string_view rest = text;
  while (const auto markup = xml::findMarkup(rest)) {
    if (xml::offsetIn(text, markup->text) > lastDeclaration) {
      break;
    }
    rest = xml::after(rest, markup->text);
    if (!markup->opensElement() || markup->text.find("xmlns") == std::string_view::npos) {
      continue;
    }
    for (const auto& [name, uri] : xml::rawAttributes(markup->text)) {
      if (name == "xmlns" || (name.starts_with("xmlns:") && uri == kXhtml)) {
        const bool ours = uri.empty() || uri == kXhtml || markup->text.data() == root.data();
        if (ours && uri != kNamespace) {
          edits.push_back({xml::offsetIn(text, uri), uri.size(), std::string(kNamespace)});
        }
      }
    }
  }
  return edits;
}

/// Fills in the document's tree. Gives the style sheets of its page, or nothing if it is
/// unreadable.
std::optional<std::vector<std::string_view>> parseTree(Document& document,
                                                       const ReadContext& context) {
  const Source& source = *document.source;
  std::optional<Page> page;
  if (document.host != Host::Xml) {
    page = (document.host == Host::Html ? readHtmlPage : readXhtmlPage)(source, context);
    if (!page) {
      return std::nullopt;
    }
    document.scenesOfPage = {source.name, std::move(page->xml)};
  }
  std::optional<xml::Tree> tree =
      page ? xml::parse(document.scenesOfPage, dialectWith({}), context)
           : xml::parse(source, dialectWith(namespaceEdits(source.text)), context);
  if (!tree) {
    return std::nullopt;
  }
  document.tree = std::move(*tree);
  document.tree.source = &source;
  for (std::size_t i = 0; page && i < page->offsets.size(); ++i) {
    document.tree.elements[i].offset = page->offsets[i];
  }
  return page ? std::move(page->styleSheets) : std::vector<std::string_view>();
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

std::vector<std::span<Node>> blocksOf(std::span<Node> nodes) {
  std::vector<std::span<Node>> blocks;
  for (std::span<Node> rest = nodes; !rest.empty(); rest = rest.subspan(blocks.back().size())) {
    const std::size_t limit = rest.front().element->offset + kBytesPerBlock;
    blocks.emplace_back(rest.begin(), std::ranges::find_if(rest, [&](const Node& node) {
                          return node.element->offset > limit;
                        }));
  }
  return blocks;
}

template <class Visit>
void forEachInParallel(std::span<Node> nodes, unsigned threads, const Visit& visit) {
  const std::vector<std::span<Node>> blocks = blocksOf(nodes);
  parallelFor(blocks.size(), threads, [&](std::size_t block) {
    for (Node& node : blocks[block]) {
      visit(node);
    }
  });
}

/// Returns the rules that the markup calls for.
Rules tagNodes(std::span<Node> nodes, Rules unmarked, unsigned threads) {
  std::atomic<bool> hasVersion4 = false;
  std::atomic<bool> hasVersion5 = false;
  forEachInParallel(nodes, threads, [&](Node& node) {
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
  return hasVersion4 ? Rules::Version4 : unmarked;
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
  const Node& root = document.nodes.front();
  if (root.tag == Tag::Scene) {
    document.scenes.push_back(&root);
  } else {
    for (const Node& scene : root.children()) {
      document.scenes.push_back(&scene);
    }
  }
}

}  // namespace

std::unique_ptr<Document> readDocument(const Source& source, Host host, Rules unmarked,
                                       const ReadContext& context) {
  auto document = std::make_unique<Document>(Document{&source, host});
  const auto styleSheets = parseTree(*document, context);
  if (!styleSheets) {
    return nullptr;
  }
  reserveLarge(document->nodes, document->tree.elements.size());
  for (const xml::Element& element : document->tree.elements) {
    document->nodes.push_back({document.get(), &element});
  }
  // Reading any node rests on the rules.
  document->rules = tagNodes(document->nodes, unmarked, context.threads);
  const StyleSheet sheet(*styleSheets);
  forEachInParallel(document->nodes, context.threads, [&](Node& node) { readNode(node, sheet); });
  noteStructure(*document);
  indexNodes(*document);
  return document;
}

}  // namespace worldc::xml3d
