#include "worldc/validator/schema/documentation.h"

#include <algorithm>
#include <optional>
#include <string>

#include <fmt/core.h>

#include "worldc/format/support/text.h"

namespace worldc::schema {
namespace {

using namespace std::string_view_literals;

constexpr char kRowStart = '\036';
constexpr char kCellStart = '\037';

// One string, because an array of views would have to be relocated each time worldc starts.
// A row is its key, `language/type/member`, and then the parts of a Documentation.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Woverlength-strings"
constexpr std::string_view kDocumentationTable =
#include "schema_documentation.inc"
    ""sv;
#pragma GCC diagnostic pop

std::optional<Documentation> findRow(std::string_view owner, std::string_view member) {
  const std::size_t start =
      kDocumentationTable.find(fmt::format("{}{}/{}{}", kRowStart, owner, member, kCellStart));
  if (start == std::string_view::npos) {
    return std::nullopt;
  }
  const std::string_view rest = kDocumentationTable.substr(start + 1);
  const std::vector<std::string_view> cells =
      split(rest.substr(0, rest.find(kRowStart)), kCellStart);
  return Documentation{cells[1], cells[2], cells[3], cells[4], splitWords(cells[5])};
}

/// A language is named after its root element.
std::string_view languageOf(const Schema& schema, syntax::Namespace space) {
  const auto root = std::ranges::find(schema.roots, syntax::Namespace::Own, &ElementRule::space);
  return space == syntax::Namespace::Sim || root == schema.roots.end()
             ? "sim"
             : std::string_view(root->name);
}

const ElementRule* firstElementOfType(const Schema& schema, const SchemaType& type) {
  if (const auto root = std::ranges::find(schema.roots, &type, &ElementRule::type);
      root != schema.roots.end()) {
    return &*root;
  }
  for (const SchemaType& parent : schema.types) {
    for (const ElementRule* child : parent.childrenById) {
      if (child && child->type == &type) {
        return child;
      }
    }
  }
  return nullptr;
}

/// An anonymous type goes by its element.
std::string tableKeyOf(const Schema& schema, const SchemaType& type) {
  const ElementRule* element = type.name.empty() ? firstElementOfType(schema, type) : nullptr;
  return element ? fmt::format("{}/<{}>", languageOf(schema, element->space), element->name)
                 : fmt::format("{}/{}", languageOf(schema, syntax::Namespace::Own), type.name);
}

/// Looks in the type that holds the rule, and then in its bases.
template <class Rule>
Documentation memberDocumentation(const Schema& schema, const Rule& rule, std::string_view member,
                                  std::vector<const Rule*> SchemaType::*rulesById) {
  const auto holder = std::ranges::find(
      schema.types, &rule, [&](const SchemaType& type) { return (type.*rulesById)[rule.id]; });
  for (const SchemaType* type = holder == schema.types.end() ? nullptr : &*holder; type != nullptr;
       type = type->base) {
    if (std::optional<Documentation> found = findRow(tableKeyOf(schema, *type), member)) {
      return std::move(*found);
    }
  }
  return {};
}

}  // namespace

Documentation documentationOf(const Schema& schema, const ElementRule& element) {
  // Roots and behaviours are declared outside any type.
  std::optional<Documentation> global =
      findRow(fmt::format("{}/", languageOf(schema, element.space)), element.name);
  return global ? std::move(*global)
                : memberDocumentation(schema, element, element.name, &SchemaType::childrenById);
}

Documentation documentationOf(const Schema& schema, const AttributeRule& attribute) {
  return memberDocumentation(schema, attribute, "@" + attribute.name, &SchemaType::attributesById);
}

Documentation documentationOf(const Schema& schema, const SchemaType& type) {
  return findRow(tableKeyOf(schema, type), "").value_or(Documentation{});
}

}  // namespace worldc::schema
