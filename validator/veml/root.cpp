#include "worldc/validator/veml/root.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/format/support/text.h"
#include "worldc/validator/syntax/places.h"
#include "worldc/validator/syntax/rewriting.h"
#include "worldc/validator/webverse/webverse.h"

namespace worldc::veml {
namespace {

using syntax::Attribute;
using syntax::Declaration;
using syntax::Element;
using syntax::kXsiNamespace;

constexpr std::string_view kReadable = "worldc reads VEML 1.0 to 3.0";

bool lacksXsi(const syntax::QName& name) { return !name.uri && name.prefix() == "xsi:"; }

class RootExaminer {
 public:
  RootExaminer(const Source& source, Faults& faults)
      : source_(source), faults_(faults), root_(source.tree.root()) {}

  std::optional<Root> examine() const {
    const std::string_view uri = root_.qname->uri.value_or("");
    const std::optional<Version> version = uri.empty() ? versionOfBare() : versionOf(uri);
    if (!version) {
      return std::nullopt;
    }
    if (!uri.empty() && root_.qname->written == "VEML") {
      faults_.push_back(
          {Code::UnknownFormat, rootName(), "the root element is 'veml', in lower case"});
      return std::nullopt;
    }
    checkXsiDeclarations();
    // A bare root's own finding covers the prefix.
    uri.empty() ? reportBare(*version) : checkXsiUses();
    return Root{*version, uri.empty()};
  }

 private:
  Place rootName() const { return syntax::placeOf(source_, root_); }

  const Declaration* declarationNamed(std::string_view name) const {
    const std::span<const Declaration> own = source_.tree.declarationsOf(root_);
    const auto found = std::ranges::find(own, name, &Declaration::name);
    return found == own.end() ? nullptr : &*found;
  }

  /// The step that gives the root's declaration of that name this URI.
  Replacement declare(std::string_view name, std::string_view uri) const {
    const Declaration* present = declarationNamed(name);
    return present ? Replacement{placeWithin(source_, present->value()), std::string(uri)}
                   : Replacement{rootName().end(), fmt::format(R"( {}="{}")", name, uri)};
  }

  void reportBare(Version version) const {
    const std::string_view name = root_.qname->written;
    const bool exact = root_.startTagSize == name.size() + 2;
    std::vector<Replacement> fix;
    // WebVerse reads a file with an old type's name as 2.4, and would refuse it as 3.0.
    if (version != kLatestVersion || webverse::findOldTypeNames(source_).empty()) {
      fix = name == "VEML" ? syntax::renameElement(source_, root_, "veml") : fix;
      fix.push_back(declare("xmlns", namespaceOf(version)));
      if (const Declaration* xsi = declarationNamed("xmlns:xsi");
          !xsi || xsi->value() != kXsiNamespace) {
        fix.push_back(declare("xmlns:xsi", kXsiNamespace));
      }
    }
    faults_.push_back(Finding{
        Code::MissingNamespace, rootName(),
        fmt::format("<{}> has no namespace, and is read as VEML {}{}", name, wordFor(version),
                    exact ? "" : "; without a namespace, WebVerse accepts only a plain <veml> tag"),
        fmt::format(R"(write <veml xmlns="{}" xmlns:xsi="{}">)", namespaceOf(version),
                    kXsiNamespace)}
                          .breaking(exact ? Player::None : Player::Webverse)
                          .fixedBy(std::move(fix)));
  }

  void refuseVersion(std::string_view number) const {
    const std::string_view why = number == "3.1"   ? ": it was never released"
                                 : number == "4.0" ? ": it is a draft of an incompatible format"
                                                   : "";
    faults_.push_back({Code::UnsupportedVersion, placeWithin(source_, number),
                       fmt::format("VEML {} is not supported{}", quote(number), why),
                       std::string(kReadable)});
  }

  std::optional<Version> versionOf(std::string_view uri) const {
    if (!uri.starts_with(kNamespaceStem)) {
      faults_.push_back({Code::UnsupportedVersion, placeWithin(source_, uri),
                         fmt::format("{} is not a VEML namespace", quote(uri)),
                         fmt::format("write {}VERSION; {}", kNamespaceStem, kReadable)});
      return std::nullopt;
    }
    const std::string_view number = uri.substr(kNamespaceStem.size());
    const std::optional<Version> version = meaningOf<Version>(number);
    if (!version) {
      refuseVersion(number);
    }
    return version;
  }

  std::optional<Version> versionOfBare() const {
    if (const std::string_view stated = root_.attributeText("version");
        stated == "3.1" || stated.starts_with('4')) {
      refuseVersion(stated);
      return std::nullopt;
    }
    return inferVersion(source_.tree);
  }

  void reportXsi(const Place& place, std::string message, Replacement fix) const {
    faults_.push_back(Finding{Code::UndeclaredXsi, place, std::move(message),
                              fmt::format(R"(write xmlns:xsi="{}" in <veml>)", kXsiNamespace)}
                          .breaking(Player::Webverse)
                          .fixedBy({std::move(fix)}));
  }

  void checkXsiDeclarations() const {
    for (const Declaration& declaration : source_.tree.declarations) {
      if (declaration.name() == "xmlns:xsi" && declaration.value() != kXsiNamespace) {
        const Place uri = placeWithin(source_, declaration.value());
        reportXsi(uri, fmt::format("{} is not the namespace of 'xsi'", quote(declaration.value())),
                  {uri, std::string(kXsiNamespace)});
      }
    }
  }

  std::optional<Place> firstUndeclaredXsi() const {
    for (const Element& element : source_.tree.elements) {
      for (const Declaration& declaration : source_.tree.declarationsOf(element)) {
        if (lacksXsi(*declaration.attribute.qname)) {
          return placeWithin(source_, declaration.nameSpan());
        }
      }
      for (const Attribute& attribute : element.attributes()) {
        if (lacksXsi(*attribute.qname)) {
          return syntax::placeOf(source_, element, attribute);
        }
      }
    }
    return std::nullopt;
  }

  void checkXsiUses() const {
    if (const auto use = std::ranges::any_of(source_.tree.names, lacksXsi) ? firstUndeclaredXsi()
                                                                           : std::nullopt) {
      reportXsi(*use, "the prefix 'xsi' is not declared", declare("xmlns:xsi", kXsiNamespace));
    }
  }

  const Source& source_;
  Faults& faults_;
  const Element& root_;
};

}  // namespace

Version inferVersion(const syntax::Tree& tree) {
  const auto namesOldType = [](const Attribute& attribute) {
    const std::string_view type =
        attribute.qname->written == "xsi:type" ? trim(attribute.value()) : "";
    return type.ends_with(kOldTypeSuffix) && type != kOldTypeSuffix;
  };
  return std::ranges::any_of(tree.attributes, namesOldType) ? Version::V24 : kLatestVersion;
}

std::optional<Root> examineRoot(const Source& source, Faults& faults) {
  const std::vector<Element>& elements = source.tree.elements;
  if (elements.empty() || elements.front().startTagSize == 0 || !elements.front().qname->uri) {
    return Root{kLatestVersion};  // Xerces will say what is wrong with its start tag.
  }
  return RootExaminer(source, faults).examine();
}

}  // namespace worldc::veml
