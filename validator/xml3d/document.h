#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "worldc/validator/css/style_sheets.h"
#include "worldc/validator/read_context.h"
#include "worldc/validator/syntax/node_set.h"
#include "worldc/validator/syntax/parse_options.h"
#include "worldc/validator/xml3d/node.h"

namespace worldc::xml3d {

enum class Rules : std::uint8_t { Version4, Version5 };

/// One XML3D file, read but not resolved. Its nodes point back to it, so it stays where it is made.
struct Document {
  const Source* source = nullptr;
  syntax::Markup markup = syntax::Markup::Xml;
  Rules rules = Rules::Version5;
  bool isMarked = false;    ///< Its own markup shows which rules it follows.
  syntax::NodeSet claimed;  ///< What the nodes hold. Whatever no later step claims is an extra.
  std::vector<Node>
      nodes;  ///< One for each element of the tree. Outside the scenes they are blank.
  std::vector<const Node*> scenes;
  std::unordered_map<std::string_view, const Node*> ids;  ///< The first of two equal ids wins.

  std::size_t indexOf(const syntax::Element& element) const {
    return source->tree.indexOf(element);
  }
  std::size_t indexOf(const Node& node) const {
    return static_cast<std::size_t>(&node - nodes.data());
  }
  const Node& nodeOf(const syntax::Element& element) const { return nodes[indexOf(element)]; }
};

/// Validates and reads a parsed source. Only what makes the whole file unreadable goes to `faults`,
/// with a null result; every other fault is left with its node. A document that has neither 4.x
/// nor 5.x markup takes `unmarked` for its rules.
std::unique_ptr<Document> readDocument(Source& source, syntax::Markup markup, Rules unmarked,
                                       const ReadOptions& options, Faults& faults,
                                       const css::SheetLoader& loadSheet = {});

}  // namespace worldc::xml3d
