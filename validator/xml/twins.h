#pragma once

// Most of a large document is siblings that differ only in their values. No schema of ours judges
// those, but for the few that list their words. So Xerces validates each pattern of markup once,
// and a sibling that is made of known patterns, a twin, is read straight from the source.

#include <cstddef>
#include <memory_resource>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "worldc/validator/xml/stencil.h"

namespace worldc::xml {

/// The twins in one slice of a run.
class Twins {
 public:
  Twins(const Layout& layout, const Dialect& dialect, std::span<const std::size_t> slice);

  /// In order. Xerces need not see these.
  std::span<const ElementRange> found() const { return found_; }

  /// Call it once Xerces has found the rest of the slice valid. Returns false, and changes nothing,
  /// if Xerces read a pattern otherwise than it stands in the source. `arena` keeps the attributes.
  bool fillIn(std::span<Element> elements, std::pmr::memory_resource& arena);

 private:
  /// What Xerces made of one element of a pattern.
  struct Role {
    Namespace space;
    bool holdsText;
  };

  struct Reading {
    std::vector<Role> roles;
    bool literal = true;  ///< It agrees with the source.
  };
  using Readings = std::unordered_map<std::string, Reading>;

  struct Unit {
    Reading* reading;
    bool isFirst;
  };

  /// A sibling, and where its drafts start.
  struct Drafted {
    ElementRange elements;
    std::size_t firstDraft;
  };

  static Readings& readingsKnownWithin(const Layout& layout, const Dialect& dialect);
  std::span<const Draft> draftsOf(const Drafted& sibling) const;
  void learn(const Element& element, const Draft& draft) const;

  Readings& known_;
  Readings new_;
  Cuttings cuttings_;
  std::vector<Unit> units_;
  std::vector<Drafted> firsts_;
  std::vector<Drafted> twins_;
  std::vector<ElementRange> found_;
};

}  // namespace worldc::xml
