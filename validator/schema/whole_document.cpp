#include "worldc/validator/schema/whole_document.h"

#include <algorithm>

#include <fmt/core.h>
#include <utf8.h>

#include "worldc/format/support/text.h"
#include "worldc/validator/schema/malformed.h"
#include "worldc/validator/syntax/character_references.h"
#include "worldc/validator/syntax/places.h"
#include "worldc/validator/syntax/xml/symbols.h"

namespace worldc::schema {
namespace {

/// The tree keeps the line ends of a number list as they are written, and Xerces does not.
std::string withLineFeeds(std::string_view text) {
  std::string normal;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (!text.substr(i).starts_with("\r\n")) {
      normal += text[i] == '\r' ? '\n' : text[i];
    }
  }
  return normal;
}

using syntax::Element;
using syntax::Namespace;
using syntax::Tree;

/// Spells out the declarations that the dialect takes for granted.
void declareNamespaces(const Source& source, const Dialect& dialect,
                       std::vector<Replacement>& edits) {
  const Tree& tree = source.tree;
  const std::string target(dialect.grammar.targetNamespace());
  const std::string xsi(syntax::kXsiNamespace);
  const bool impliesXsi = dialect.xsi == XsiPrefix::Implied;
  for (const syntax::Declaration& declaration : tree.declarations) {
    const std::string_view name = declaration.name();
    const std::string_view uri = declaration.value();
    if ((impliesXsi && name == "xmlns:xsi") || (name.starts_with("xmlns") && uri == xsi)) {
      edits.push_back({placeWithin(source, uri), xsi});
    } else if ((name == "xmlns" || (name.starts_with("xmlns:") && !uri.empty())) &&
               dialect.spaceOf(uri) == Namespace::Own) {
      edits.push_back({placeWithin(source, uri), target});
    }
  }
  const Element& root = tree.root();
  const Place rootName = syntax::placeOf(source, root);
  const auto declare = [&](std::string_view name, std::string_view uri) {
    if (root.startTagSize > 0 &&
        std::ranges::count(tree.declarationsOf(root), name, &syntax::Declaration::name) == 0) {
      edits.push_back({rootName.end(), fmt::format(R"( {}="{}")", name, uri)});
    }
  };
  if (dialect.spaceOf("") == Namespace::Own) {
    declare("xmlns", target);
  }
  if (impliesXsi) {
    declare("xmlns:xsi", xsi);
  }
  if (root.is("VEML")) {
    edits.push_back({rootName, lowerCase(rootName.text())});
    if (root.endTagSize > 0) {
      edits.push_back({{&source, root.contentEnd() + 2, rootName.length}, edits.back().text});
    }
  }
}

/// Xerces takes an attribute such as `xsi:typ` for one that is there twice, so it loses its prefix.
void renameUnknownXsi(const Source& source, std::vector<Replacement>& edits) {
  for (const Element& element : source.tree.elements) {
    for (const syntax::Attribute& attribute : element.attributes()) {
      if (const syntax::QName& name = *attribute.qname;
          name.space == Namespace::Xsi && !isKnownXsi(name) && xml::isNcName(name.local())) {
        edits.push_back(
            {{&source, element.offset + attribute.offsetInTag + name.prefix().size() - 1, 1}, "_"});
      }
    }
  }
}

/// Xerces gives up at an `xsi:type` whose prefix is not declared, although that is well-formed.
/// With the attribute's own prefix instead, it is just another unknown type.
void replaceUndeclaredTypePrefixes(const Source& source, std::vector<Replacement>& edits) {
  for (const Element& element : source.tree.elements) {
    const syntax::Attribute* type = element.attribute("xsi:type");
    const std::string_view name = type ? trim(type->value()) : "";
    const std::string_view prefix = syntax::prefixOf(name);
    if (prefix.empty() || source.tree.namespaceOf(element, prefix)) {
      continue;
    }
    // What might be malformed stays for Xerces to see.
    if (const Place place = placeWithin(source, prefix);
        xml::isNcName(prefix.substr(0, prefix.size() - 1)) ||
        (isPlainAscii(place.text()) && place.text().find('&') == std::string_view::npos)) {
      edits.push_back({place, std::string(type->qname->prefix())});
    }
  }
}

/// Writes HTML's named characters as numbers, wherever they are references.
void spellOutHtmlCharacters(const Source& source, std::vector<Replacement>& edits) {
  const std::string_view text = source.text;
  std::span<const syntax::Node> nodes = source.tree.nodes;
  for (std::size_t at = text.find('&'); at != std::string_view::npos; at = text.find('&', at + 1)) {
    while (!nodes.empty() && nodes.front().span.end() <= at) {
      nodes = nodes.subspan(1);
    }
    const auto reference =
        syntax::readReference(text.substr(at), syntax::Markup::Xhtml, syntax::TextContext::Content);
    if (reference && (nodes.empty() || at < nodes.front().span.offset)) {
      Replacement& edit = edits.emplace_back(Replacement{{&source, at, reference->length}});
      for (const char32_t character : utf8::utf8to32(reference->characters)) {
        edit.text += fmt::format("&#{};", static_cast<std::uint32_t>(character));
      }
    }
  }
}

/// The text as Xerces must have it to read it as the dialect does.
class EditedSource {
 public:
  EditedSource(const Source& source, const Dialect& dialect) {
    std::vector<Replacement> edits;
    for (const syntax::Node& node : source.tree.nodes) {
      if (node.kind == syntax::NodeKind::Doctype) {
        edits.push_back({placeWithin(source, node.span)});
      }
    }
    if (!source.tree.elements.empty()) {
      declareNamespaces(source, dialect, edits);
      renameUnknownXsi(source, edits);
      replaceUndeclaredTypePrefixes(source, edits);
    }
    if (dialect.parsing.markup == syntax::Markup::Xhtml) {
      spellOutHtmlCharacters(source, edits);
    }
    std::ranges::stable_sort(edits, {}, [](const Replacement& edit) { return edit.place.offset; });
    std::size_t done = 0;
    for (const auto& [place, replacement] : edits) {
      if (place.offset >= done) {
        text_.append(source.text.substr(done, place.offset - done), {done, place.offset - done});
        text_.append(replacement, {place.offset, place.length});
        done = place.end().offset;
      }
    }
    text_.append(source.text.substr(done), {done, source.text.size() - done});
  }

  std::string_view text() const { return text_.text(); }

  std::size_t sourceOffsetOf(std::size_t offset) const {
    return text().empty() ? 0 : text_.spanOf(std::min(offset, text().size()), 0).offset;
  }

 private:
  syntax::DecodedText text_;
};

class TreeUpdater final : public ValueListener {
 public:
  TreeUpdater(Tree& tree, const syntax::ParseOptions& options) : tree_(tree), options_(options) {}

  void attribute(std::string_view name, std::string_view value) override {
    // Xerces gives them in the order of the text. It collapses the spaces in those of `xsi`.
    while (nextAttribute_ < tree_.attributes.size() &&
           tree_.attributes[nextAttribute_].qname->space == Namespace::Xsi) {
      ++nextAttribute_;
    }
    if (nextAttribute_ == tree_.attributes.size() ||
        tree_.attributes[nextAttribute_].qname->written != name) {
      return;
    }
    if (syntax::Attribute& ours = tree_.attributes[nextAttribute_++]; ours.value() != value) {
      ours.valueData = keepInPlaceOf(ours.value(), value).data();
      ours.valueSize = static_cast<std::uint32_t>(value.size());
    }
  }

  void characters(std::size_t element, Characters kind, std::u16string_view text) override {
    const bool inList = element < tree_.elements.size() && elementAt(element).qname->numberList;
    const bool skipped =
        kind == Characters::Comment || (kind == Characters::Cdata && inList &&
                                        options_.cdataInLists == syntax::CdataInLists::Skipped);
    texts_[element] += !skipped ? text : inList ? u" " : u"";
  }

  /// Xerces keeps quiet about text where the schema allows none.
  void endElement(std::size_t element) override {
    if (const auto heard = texts_.extract(element); heard && element < tree_.elements.size()) {
      Element& ours = elementAt(element);
      const std::string text = utf8::utf16to8(heard.mapped());
      const bool inList = ours.qname->numberList;
      const bool same = text == ours.text || (inList && text == withLineFeeds(ours.text));
      if (!same && !trim(text).empty() && (!ours.hasCdata || inList)) {
        ours.text = keepInPlaceOf(ours.text, text);
      }
    }
  }

 private:
  Element& elementAt(std::size_t index) { return tree_.elements[index]; }

  std::string_view keepInPlaceOf(std::string_view ours, std::string_view theirs) {
    syntax::DecodedText decoded;
    decoded.append(theirs, tree_.spanOf(ours).value_or(syntax::Span()));
    return tree_.keep(std::move(decoded));
  }

  Tree& tree_;
  const syntax::ParseOptions& options_;
  std::size_t nextAttribute_ = 0;
  std::map<std::size_t, std::u16string> texts_;  ///< Of the open elements.
};

}  // namespace

std::variant<Complaints, Finding> readWholeDocument(Source& source, const Dialect& dialect) {
  const EditedSource edited(source, dialect);
  TreeUpdater updater(source.tree, dialect.parsing);
  const bool complete = source.tree.form != syntax::Form::Incomplete;
  dialect.grammar.prepareForThreads();
  XercesResult result =
      XercesReader(dialect.grammar).read(edited.text(), complete ? &updater : nullptr);
  if (result.malformation) {
    result.malformation->offset = edited.sourceOffsetOf(result.malformation->offset);
    return explainMalformation(source, *result.malformation);
  }
  if (!complete || result.elementCount != source.tree.elements.size()) {
    const std::size_t last = source.tree.elements.empty() ? 0 : source.tree.elements.back().offset;
    return Finding{Code::MalformedXml, {&source, last}, "the markup from here on is not XML 1.0"};
  }
  return std::move(result.complaints);
}

}  // namespace worldc::schema
