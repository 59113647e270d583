#pragma once

// Xerces decides whether a document is valid, but it names only the first wrong child of a parent,
// at the parent's end tag, and under `xsi:type` it quotes the wrong content model. So an invalid
// document is compared with the same schema here, to find each cause and what was expected.

#include <cstdint>
#include <string_view>
#include <vector>

#include "worldc/validator/xml/grammar.h"
#include "worldc/validator/xml/tree.h"

namespace worldc::xml {

enum class ViolationKind : std::uint8_t {
  UnknownElement,
  MisplacedElement,
  RepeatedElement,
  MissingElement,
  UnknownAttribute,
  MissingAttribute,
  UnlistedValue,
  UnknownType,
  MissingType,
  StrayText,
  Unexplained,  ///< Xerces found a fault that none of the kinds above describes.
};

struct Violation {
  ViolationKind kind;
  /// The element whose content, attributes or type are wrong.
  const Element* owner;
  /// The child or attribute at fault. For a missing one, that which was probably meant for it.
  const Element* child = nullptr;
  const Attribute* attribute = nullptr;
  /// The sibling that a misplaced child belongs before, or that a repeated one repeats.
  const Element* sibling = nullptr;
  /// The names or values that would have been right.
  std::vector<std::string_view> expected;
  /// The element and the `xsi:type` that were probably meant, where that is known.
  std::string_view likelyElement;
  std::string_view likelyType;
  std::string_view complaint;  ///< In Xerces's words, if it is unexplained.
};

enum class UnknownChildren : std::uint8_t {
  Skip,
  Descend,  ///< What an unknown element holds is judged as if its parent held it.
};

/// Empty if Xerces found the tree valid. Whatever is reported as unknown is marked as unlisted.
std::vector<Violation> findViolations(const Tree& tree, const Grammar& grammar,
                                      UnknownChildren unknown = UnknownChildren::Skip);

/// The element's `xsi:type` without its prefix; empty if it has none.
std::string_view typeNameOf(const Element& element);

}  // namespace worldc::xml
