#include "worldc/validator/schema/validator.h"

#include <algorithm>
#include <array>
#include <numeric>

#include <fmt/core.h>

#include "worldc/format/support/parallel.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/schema/shapes.h"
#include "worldc/validator/schema/whole_document.h"
#include "worldc/validator/syntax/parse.h"

namespace worldc::schema {
namespace {

using syntax::Attribute;
using syntax::Element;
using syntax::Namespace;
using syntax::QName;
using syntax::Tree;

/// Whether its prefix is declared.
bool resolveName(QName& name, const Dialect& dialect) {
  const std::string_view uri = name.uri.value_or("");
  if (!name.ofAttribute) {
    name.space = dialect.spaceOf(uri);
    name.name = name.space == Namespace::Foreign ? name.written : name.local();
  } else if (uri == syntax::kXsiNamespace ||
             (dialect.xsi == XsiPrefix::Implied && name.prefix() == "xsi:")) {
    name.space = Namespace::Xsi;
    name.name = fmt::format("xsi:{}", name.local());
    return true;
  } else if (!name.prefix().empty()) {
    name.space = Namespace::Foreign;
    name.name = fmt::format("{{{}}}{}", uri, name.local());
  }
  return name.uri.has_value();
}

/// The value to put in a shape. No valid one has other characters, so all of those share a shape.
std::string_view plainValue(std::string_view value) {
  const auto isPlain = [](char c) { return isLetter(c) || isDigit(c) || c == '-'; };
  return std::ranges::all_of(value, isPlain) ? value : "undeclared";
}

enum class Zone : std::uint8_t {
  Ordinary,
  NotValidated,  ///< Reading a whole document, Xerces does not know the schema here.
  Repeated,      ///< It lies in a repeated element, whose one finding covers it.
};

struct Parent {
  const Shape* shape = nullptr;
  Zone zone = Zone::Ordinary;
};

struct Subtree {
  const Element* root;
  const ElementRule* rule;
  Parent parent;
};

/// What the threads that validate one tree share.
struct SharedState {
  Tree& tree;
  const Dialect& dialect;
  const std::optional<Complaints>& complaints;
  syntax::NodeSet unexpected{tree};
  std::vector<NameId> ids;  ///< By the index of each of the tree's names.
};

/// Walks down a tree and the schema together.
class TreeValidator {
 public:
  /// Subtrees that are small enough to be one thread's are left in `deferred`, if that is given.
  explicit TreeValidator(SharedState& shared, std::vector<Subtree>* deferred = nullptr)
      : tree_(shared.tree),
        dialect_(shared.dialect),
        complaints_(shared.complaints),
        unexpected_(shared.unexpected),
        ids_(shared.ids),
        deferred_(deferred) {}

  std::vector<Violation> takeViolations() { return std::move(violations_); }

  void visit(const Element& element, const ElementRule& rule, Parent parent) {
    constexpr std::uint32_t kLargestDeferred = 256;
    if (deferred_ && element.descendantCount < kLargestDeferred) {
      deferred_->push_back({&element, &rule, parent});
      return;
    }
    if (std::exchange(staleType_, false)) {
      parent.zone = std::max(parent.zone, Zone::NotValidated);
    }
    const SchemaType* stated = statedType(element, *rule.type);
    const SchemaType& type = stated ? *stated : *rule.type;
    applyContentType(tree_.elements[tree_.indexOf(element)], rule, type);

    std::optional<std::string_view> complaint;
    if (complaints_) {
      complaint = complaintAbout(element, parent.zone);
    } else if (parent.zone != Zone::Repeated) {
      const ShapeCache::Entry& entry = lookUpShape(element, rule, type, parent.shape);
      parent.shape = &entry.first;
      complaint = entry.second;
    }
    if (complaint && parent.zone != Zone::Repeated) {
      const bool typed = explainInvalid({element, *rule.type, stated, *complaint}, schema_,
                                        dialect_.unknownChildren, violations_, unexpected_);
      parent.zone = typed ? parent.zone : Zone::NotValidated;
    }
    if (element.descendantCount > 0) {
      visitChildren(element, type, parent);
    }
  }

 private:
  NameId idOf(const QName* name) const { return ids_[name->index]; }

  void visitChildren(const Element& element, const SchemaType& type, Parent parent) {
    for (const Element& child : element.children()) {
      if (const ElementRule* rule = type.childrenById[idOf(child.qname)]) {
        visit(child, *rule, unexpected_.contains(child) ? Parent{.zone = Zone::Repeated} : parent);
        continue;
      }
      if (dialect_.unknownChildren == UnknownChildren::Descend) {
        const Zone zone = std::max(parent.zone, Zone::NotValidated);
        visitChildren(child, type, {parent.shape, zone});
        visitBehaviours(child, type, zone);
      }
      staleType_ =
          staleType_ || (complaints_ && std::ranges::any_of(child.subtree(), typeAttributeOf));
    }
  }

  /// An element that is out of place can still have behaviours, though `around` allows none.
  void visitBehaviours(const Element& misplaced, const SchemaType& around, Zone zone) {
    for (const Element& child : misplaced.children()) {
      if (child.space() != Namespace::Sim || around.childrenById[idOf(child.qname)]) {
        continue;
      }
      for (const ElementRule& rule : schema_.roots) {
        if (rule.space == Namespace::Sim && rule.name == child.name()) {
          visit(child, rule, {.zone = zone});
        }
      }
    }
  }

  /// Where Xerces could not judge, any element is suspect, but has no words of Xerces's.
  std::optional<std::string_view> complaintAbout(const Element& element, Zone zone) const {
    if (zone != Zone::Ordinary) {
      return "";
    }
    const auto found = complaints_->find(tree_.indexOf(element));
    return found == complaints_->end() ? std::nullopt
                                       : std::optional<std::string_view>(found->second);
  }

  static const Attribute* typeAttributeOf(const Element& element) {
    for (const Attribute& attribute : element.attributes()) {
      if (attribute.qname->space == Namespace::Xsi && equalNames(attribute.name(), "xsi:type")) {
        return &attribute;
      }
    }
    return nullptr;
  }

  std::string_view namespaceOfType(const Element& element, std::string_view type) const {
    return tree_.namespaceOf(element, syntax::prefixOf(type)).value_or("?");
  }

  /// The type that the element's `xsi:type` names, if it may stand for the declared one.
  const SchemaType* statedType(const Element& element, const SchemaType& declared) const {
    const Attribute* attribute = typeAttributeOf(element);
    if (!attribute) {
      return nullptr;
    }
    const std::string_view name = trim(attribute->value());
    const std::string_view local = syntax::withoutPrefix(name);
    const SchemaType* type = schema_.findType(local);
    const bool sharesNamespace =
        local.size() == name.size() && element.name().size() == element.qname->written.size();
    const bool fits = type != nullptr && !type->abstract && type->isOrExtends(declared);
    return fits && (sharesNamespace
                        ? element.space()
                        : dialect_.spaceOf(namespaceOfType(element, name))) == Namespace::Own
               ? type
               : nullptr;
  }

  void applyContentType(Element& element, const ElementRule& rule, const SchemaType& type) const {
    if (type.content == Content::Text) {
      if (element.text.empty() && element.descendantCount == 0 && !rule.defaultText.empty()) {
        element.text = rule.defaultText;
      }
      return;
    }
    const std::string_view text = std::exchange(element.text, {});
    element.strayText =
        element.hasCdata || !(type.content == Content::Empty ? text : trim(text)).empty();
  }

  const ShapeCache::Entry& lookUpShape(const Element& element, const ElementRule& rule,
                                       const SchemaType& type, const Shape* parent) {
    shape_.rule = &rule;
    shape_.type = &type;
    shape_.hasStrayText = element.strayText;
    describeAttributes(element);
    describeChildren(element);
    // This spares nearly every element the cache's lock. Its entries last for ever.
    thread_local std::array<const ShapeCache::Entry*, 1024> recents{};
    const ShapeCache::Entry*& recent = recents[Shape::Hash()(shape_) % recents.size()];
    if (!recent || recent->first != shape_) {
      recent = &dialect_.grammar.shapes().lookUp(shape_, parent);
    }
    return *recent;
  }

  void describeAttributes(const Element& element) {
    shape_.attributes.reset();
    shape_.hasUndeclaredAttribute = false;
    shape_.validatedValues.clear();
    for (const Attribute& attribute : element.attributes()) {
      const AttributeRule* rule = shape_.type->attributesById[idOf(attribute.qname)];
      if (rule && rule->values.empty()) {
        shape_.attributes[rule->position] = true;
      } else if (rule) {
        addValidatedValue(attribute.name(), plainValue(attribute.value()));
      } else if (!isKnownXsi(*attribute.qname)) {
        shape_.hasUndeclaredAttribute = true;
      } else if (shape_.type == shape_.rule->type || !equalNames(attribute.name(), "xsi:type")) {
        describeXsiAttribute(element, attribute);
      }
    }
  }

  void describeXsiAttribute(const Element& element, const Attribute& attribute) {
    const std::string_view value = trim(attribute.value());
    if (attribute.name() != "xsi:type") {
      return addValidatedValue(attribute.name(), plainValue(value));
    }
    const std::string_view uri = namespaceOfType(element, value);
    const std::string_view local = plainValue(syntax::withoutPrefix(value));
    constexpr auto kPrefixes = words("", "sim:", "xsi:", "xsi:");
    const std::string_view prefix =
        uri == kXsdNamespace ? "xs:" : kPrefixes[static_cast<std::size_t>(dialect_.spaceOf(uri))];
    addValidatedValue(attribute.name(), fmt::format("{}{}", prefix, local));
  }

  void addValidatedValue(std::string_view name, std::string_view value) {
    shape_.validatedValues.append(" ").append(name).append("=\"").append(value).append("\"");
  }

  void describeChildren(const Element& element) {
    const SchemaType& type = *shape_.type;
    shape_.children.clear();
    const ElementRule* last = nullptr;
    std::size_t runStart = 0;  ///< Of the children in the last one's slot.
    for (const Element& child : element.children()) {
      const ElementRule* rule = type.childrenById[idOf(child.qname)];
      const bool continuesRun =
          rule && last ? rule->slot == last->slot && type.slots[rule->slot].repeats : rule == last;
      runStart = continuesRun ? runStart : shape_.children.size();
      const char16_t id = rule ? rule->id : 0;
      if (shape_.children.find(id, runStart) == std::u16string::npos) {
        shape_.children += id;
      }
      last = rule;
    }
  }

  Tree& tree_;
  const Dialect& dialect_;
  const Schema& schema_ = dialect_.grammar.schema();
  const std::optional<Complaints>& complaints_;
  syntax::NodeSet& unexpected_;
  std::span<const NameId> ids_;
  std::vector<Subtree>* deferred_;
  std::vector<Violation> violations_;
  /// Xerces applies an `xsi:type` from within an unknown element to the next one that it validates.
  bool staleType_ = false;
  Shape shape_;  ///< Of the last element; reused to avoid allocations.
};

}  // namespace

bool checkWellFormed(Source& source, const Dialect& dialect, const ReadOptions& options,
                     Faults& faults, std::optional<Complaints>& complaints) {
  if (std::optional<Finding> refusal = syntax::findPassedLimit(source, options.limits)) {
    faults.push_back(std::move(*refusal));
    return false;
  }
  if (dialect.parsing.markup == syntax::Markup::Html) {
    return true;  // Any text is HTML, and it has no namespaces.
  }
  bool certain = source.tree.form == syntax::Form::WellFormed;
  for (QName& name : source.tree.names) {
    certain = resolveName(name, dialect) && certain;
  }
  if (certain && options.shortcuts == Shortcuts::Take) {
    return true;
  }
  auto outcome = readWholeDocument(source, dialect);
  if (auto* malformation = std::get_if<Finding>(&outcome)) {
    faults.push_back(std::move(*malformation));
    return false;
  }
  complaints = std::move(std::get<Complaints>(outcome));
  return true;
}

Validation validate(Tree& tree, std::span<const Element* const> roots, const Dialect& dialect,
                    const std::optional<Complaints>& complaints, unsigned threads) {
  constexpr std::size_t kSubtreesPerTask = 512;
  const Schema& schema = dialect.grammar.schema();
  SharedState shared{tree, dialect, complaints};
  for (const QName& name : tree.names) {
    shared.ids.push_back(schema.idOf(name.space, name.name));
  }
  std::vector<Subtree> deferred;
  TreeValidator top(shared, complaints ? nullptr : &deferred);  // Complaints need document order.
  for (const Element* root : roots) {
    for (const ElementRule& rule : schema.roots) {
      if (rule.space == root->space() && equalIgnoringCase(rule.name, root->name())) {
        top.visit(*root, rule, {});
      }
    }
  }
  std::vector<std::vector<Violation>> found(deferred.size() / kSubtreesPerTask + 1);
  parallelForRanges(
      deferred.size(), kSubtreesPerTask, threads, [&](std::size_t first, std::size_t end) {
        TreeValidator validator(shared);
        for (const auto& [root, rule, parent] : std::span(deferred).subspan(first, end - first)) {
          validator.visit(*root, *rule, parent);
        }
        found[first / kSubtreesPerTask] = validator.takeViolations();
      });
  Validation validation{top.takeViolations(), std::move(shared.unexpected)};
  validation.violations.reserve(std::transform_reduce(
      found.begin(), found.end(), validation.violations.size(), std::plus(), std::ranges::size));
  for (std::vector<Violation>& some : found) {
    std::ranges::move(std::exchange(some, {}), std::back_inserter(validation.violations));
  }
  return validation;
}

std::optional<Validation> validateDocument(Source& source, const Dialect& dialect,
                                           const ReadOptions& options, Faults& faults) {
  std::optional<Complaints> complaints;
  if (!checkWellFormed(source, dialect, options, faults, complaints)) {
    return std::nullopt;
  }
  return validate(source.tree, std::array{&source.tree.root()}, dialect, complaints,
                  options.threads);
}

}  // namespace worldc::schema
