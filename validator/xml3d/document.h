#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "worldc/validator/read_context.h"
#include "worldc/validator/xml3d/host.h"
#include "worldc/validator/xml3d/node.h"

namespace worldc::xml3d {

enum class Rules : std::uint8_t { Version4, Version5 };

/// One XML3D file, read but not resolved. Its nodes point back to it, so it stays where it is made.
struct Document {
  const Source* source = nullptr;
  Host host = Host::Xml;
  Rules rules = Rules::Version5;
  Source scenesOfPage;  ///< What Xerces was given, if the source is a web page.
  xml::Tree tree;
  std::vector<Node> nodes;  ///< One for each element of the tree.
  std::vector<const Node*> scenes;
  std::unordered_map<std::string_view, const Node*> ids;  ///< The first of two equal ids wins.

  std::size_t indexOf(const xml::Element& element) const {
    return static_cast<std::size_t>(&element - tree.elements.data());
  }
  const Node& nodeOf(const xml::Element& element) const { return nodes[indexOf(element)]; }
};

/// Validates and reads a decoded source. Only what makes the whole file unreadable is reported,
/// with a null result; every other fault is left with its node. A document that has neither 4.x
/// nor 5.x markup takes `unmarked` for its rules.
std::unique_ptr<Document> readDocument(const Source& source, Host host, Rules unmarked,
                                       const ReadContext& context);

}  // namespace worldc::xml3d
