#include "worldc/validator/xml3d/page.h"

#include <algorithm>

#include "worldc/format/support/text.h"

namespace worldc::xml3d {
namespace {

using syntax::Element;
using syntax::Namespace;

/// HTML allows nearly any name, and the path of an extra does not.
std::string plainName(std::string_view name) {
  std::string plain(name);
  std::ranges::replace_if(
      plain, [](char c) { return !isLetter(c) && !isDigit(c) && c != '-' && c != '.'; }, '_');
  return !plain.empty() && isLetter(plain.front()) ? plain : "_" + plain;
}

void adoptName(syntax::QName& name) {
  constexpr std::string_view kSimPrefix = "sim:";
  std::string_view local = name.name;
  // HTML has no namespaces, so there the prefix itself tells a behaviour.
  if (!name.ofAttribute && name.space == Namespace::Own && local.starts_with(kSimPrefix)) {
    local.remove_prefix(kSimPrefix.size());
    name.space = Namespace::Sim;
  } else if (name.space != Namespace::Sim) {
    local = name.space == Namespace::Foreign && !name.ofAttribute ? name.local() : local;
    name.space = Namespace::Own;
  }
  name.name = plainName(local);
}

}  // namespace

std::vector<const Element*> findScenes(syntax::Tree& tree) {
  std::ranges::for_each(tree.names, adoptName);
  tree.ignoreElements("template");
  std::vector<const Element*> scenes;
  for (const Element& element : tree.elements) {
    if (element.is("xml3d") && (scenes.empty() || scenes.back()->end <= element.offset)) {
      scenes.push_back(&element);
    }
  }
  return scenes;
}

const Element* findTooDeep(const Element& scene, std::size_t maxDepth) {
  std::vector<const Element*> open;
  for (const Element& element : scene.subtree()) {
    while (!open.empty() && open.back() != element.parent()) {
      open.pop_back();
    }
    open.push_back(&element);
    if (open.size() > maxDepth) {
      return &element;
    }
  }
  return nullptr;
}

}  // namespace worldc::xml3d
