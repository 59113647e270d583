#pragma once

// Most of a large document is siblings that differ only in their values. No schema of ours judges
// those, but for the few that list their words. So Xerces validates the first sibling of each
// shape, and its twins are read straight from the source.

#include <cstddef>
#include <memory_resource>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "worldc/validator/xml/shares.h"

namespace worldc::xml {

/// The twins in one slice of a run.
class Twins {
 public:
  /// Finds them, and takes down their values. `arena` keeps their attributes.
  Twins(const Layout& layout, const Dialect& dialect, std::span<const std::size_t> slice,
        std::pmr::memory_resource& arena);

  /// In order. Xerces need not see these.
  std::span<const ElementRange> found() const { return found_; }

  /// Call it once Xerces has found the rest of the slice valid. Returns false, and changes nothing,
  /// if Xerces read a first sibling otherwise than it stands in the source.
  bool fillIn(std::span<Element> elements);

 private:
  /// What Xerces made of one element of a shape.
  struct Role {
    Namespace space;
    bool holdsText;
  };
  using Shape = std::vector<Role>;
  /// By their markup, less the values.
  using Shapes = std::unordered_map<std::string, Shape>;

  /// An element as it stands in the source.
  struct Draft {
    std::span<const Attribute> attributes;
    std::string_view text;
  };

  struct Sibling {
    std::size_t element;
    std::size_t firstDraft;
    Shape* shape;
  };

  class Stencil;

  static Shapes& shapesKnownWithin(const Layout& layout, const Dialect& dialect);
  bool learn(const Sibling& first, std::span<const Element> elements) const;

  Shapes& known_;
  Shapes new_;
  std::vector<Draft> drafts_;
  std::vector<Sibling> firsts_;
  std::vector<Sibling> twins_;
  std::vector<ElementRange> found_;
};

}  // namespace worldc::xml
