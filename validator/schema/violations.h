#pragma once

// Xerces decides whether a document is valid, but it names only the first wrong child of a parent,
// at the parent's end tag, and under `xsi:type` it quotes the wrong content model. So an invalid
// element is compared with the same schema here, to find each cause and what was expected.

#include <cstdint>
#include <string_view>
#include <vector>

#include "worldc/validator/schema/dialect.h"
#include "worldc/validator/syntax/node_set.h"

namespace worldc::schema {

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
  const syntax::Element* owner;
  /// The child or attribute at fault. For a missing one, that which was probably meant for it.
  const syntax::Element* child = nullptr;
  const syntax::Attribute* attribute = nullptr;
  /// The sibling that a misplaced child belongs before, or that a repeated one repeats.
  const syntax::Element* sibling = nullptr;
  /// The names or values that would have been right.
  std::vector<std::string_view> expected;
  /// The element and the `xsi:type` that were probably meant, where that is known.
  std::string_view likelyElement;
  std::string_view likelyType;
  std::string complaint;  ///< In Xerces's words, if it is unexplained.
};

struct Validation {
  std::vector<Violation> violations;
  syntax::NodeSet unexpected;  ///< What was reported as unknown or as repeated.
};

struct InvalidElement {
  const syntax::Element& element;
  const SchemaType& declared;
  const SchemaType* stated;    ///< What its `xsi:type` names, if that may stand for the other.
  std::string_view complaint;  ///< In Xerces's words.
};

/// Adds the violations of one element, and not those of its children. Returns whether its type is
/// known. Threads may share `unexpected`.
bool explainInvalid(const InvalidElement& invalid, const Schema& schema, UnknownChildren unknown,
                    std::vector<Violation>& violations, syntax::NodeSet& unexpected);

}  // namespace worldc::schema
