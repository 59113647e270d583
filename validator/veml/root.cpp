#include "worldc/validator/veml/root.h"

#include <charconv>

#include <fmt/core.h>

#include "worldc/format/support/text.h"
#include "worldc/validator/webverse/webverse.h"
#include "worldc/validator/xml/markup.h"

namespace worldc::veml {
namespace {

constexpr std::string_view kReadable = "worldc reads VEML 1.0 to 3.0";

/// The first attribute of any tag whose name starts with `prefix`, and for which `wanted` holds.
template <class Predicate>
std::optional<xml::RawAttribute> findAnywhere(std::string_view text, std::string_view prefix,
                                              Predicate wanted) {
  while (const auto markup = xml::findMarkup(text)) {
    if (markup->opensElement() && markup->text.find(prefix) != std::string_view::npos) {
      for (const xml::RawAttribute& attribute : xml::rawAttributes(markup->text)) {
        if (attribute.name.starts_with(prefix) && wanted(attribute.value)) {
          return attribute;
        }
      }
    }
    text = xml::after(text, markup->text);
  }
  return std::nullopt;
}

constexpr bool anyValue(std::string_view /*value*/) { return true; }

/// A file with any of the old type names is taken for the last version that had them.
Version inferVersion(std::string_view text) {
  const auto isOld = [](std::string_view type) {
    return trim(type).ends_with(kOldTypeSuffix) && trim(type) != kOldTypeSuffix;
  };
  return findAnywhere(text, "xsi:type", isOld) ? Version::V24 : kLatestVersion;
}

std::optional<std::string_view> lastEndTag(std::string_view text) {
  std::optional<std::string_view> last;
  while (const auto markup = xml::findMarkup(text)) {
    last = markup->kind == xml::MarkupKind::EndTag ? markup->text : last;
    text = xml::after(text, markup->text);
  }
  return last;
}

/// Templating tools write `/` as `&#x2F;`. A namespace that we know is ASCII, and the rest may
/// stay.
std::string withAsciiSpeltOut(std::string_view value) {
  std::string plain;
  while (!value.empty()) {
    const bool hex = value.starts_with("&#x");
    const std::string_view digits = value.starts_with("&#") ? value.substr(hex ? 3 : 2) : "";
    std::int8_t code = 0;
    const char* const end = std::from_chars(digits.begin(), digits.end(), code, hex ? 16 : 10).ptr;
    const bool isReference = code > 0 && end != digits.end() && *end == ';';
    plain += isReference ? static_cast<char>(code) : value.front();
    value = {isReference ? end + 1 : value.begin() + 1, value.end()};
  }
  return plain;
}

class RootExaminer {
 public:
  RootExaminer(const Source& source, Findings& findings)
      : source_(source),
        findings_(findings),
        tag_(*xml::findRootTag(source.text)),
        name_(xml::tagName(tag_)) {}

  std::optional<Root> examine() && {
    if (!tag_.ends_with('>')) {
      return Root{kLatestVersion};  // The parser will report that it is cut short.
    }
    const std::string_view prefix = name_.substr(0, name_.find(':'));
    const auto declared =
        xml::findRawAttribute(tag_, prefix == name_ ? "xmlns" : fmt::format("xmlns:{}", prefix));
    const bool namespaced = declared && !declared->value.empty();
    const std::optional<Version> version = namespaced ? versionOf(declared->value) : bareVersion();
    if (!version) {
      return std::nullopt;
    }
    if (namespaced && name_ == "VEML") {
      findings_.report(
          {Code::UnknownFormat, placeOf(name_), "the root element is 'veml', in lower case"});
      return std::nullopt;
    }
    if (!declared) {
      declare("xmlns", namespaceOf(*version));
    } else if (!namespaced) {
      edits_.push_back({placeOf(declared->value).offset, 0, namespaceOf(*version)});
    }
    mendXsi(namespaced);
    if (!namespaced) {
      reportBare(*version);
    }
    return Root{*version, std::move(edits_)};
  }

 private:
  Place placeOf(std::string_view part) const { return placeWithin(source_, part); }

  /// What the parser is told is also what the author should write.
  std::vector<Replacement> editsAsFix() const {
    std::vector<Replacement> fix;
    for (const xml::Edit& edit : edits_) {
      fix.push_back({{&source_, edit.offset, edit.length}, edit.replacement});
    }
    return fix;
  }

  void reportBare(Version version) const {
    const bool exact = tag_ == fmt::format("<{}>", name_);
    // WebVerse reads such a file as 2.4, and would refuse it as 3.0.
    const bool risky = version == kLatestVersion && !webverse::findOldTypeNames(source_).empty();
    findings_.report(Finding{
        Code::MissingNamespace, placeOf(name_),
        fmt::format("<{}> has no namespace, and is read as VEML {}{}", name_, wordFor(version),
                    exact ? "" : "; WebVerse takes only exactly <veml> without one"),
        fmt::format(R"(write <veml xmlns="{}" xmlns:xsi="{}">)", namespaceOf(version),
                    xml::kXsiNamespace)}
                         .breaking(exact ? Player::None : Player::Webverse)
                         .fixedBy(risky ? std::vector<Replacement>() : editsAsFix()));
  }

  void declare(std::string_view attribute, std::string_view uri) {
    edits_.push_back(
        {placeOf(name_).offset + name_.size(), 0, fmt::format(" {}=\"{}\"", attribute, uri)});
  }

  void refuseVersion(std::string_view number) {
    const std::string_view why = number == "3.1"   ? ": it was never released"
                                 : number == "4.0" ? ": it is a draft of another format"
                                                   : "";
    findings_.report({Code::UnsupportedVersion, placeOf(number),
                      fmt::format("VEML {} is not supported{}", quote(number), why),
                      std::string(kReadable)});
  }

  std::optional<Version> versionOf(std::string_view uri) {
    const std::string plain = withAsciiSpeltOut(uri);
    if (!plain.starts_with(kNamespaceStem)) {
      findings_.report({Code::UnsupportedVersion, placeOf(uri),
                        fmt::format("{} is not a namespace of VEML", quote(uri)),
                        fmt::format("write {}VERSION; {}", kNamespaceStem, kReadable)});
      return std::nullopt;
    }
    const std::optional<Version> version = meaningOf<Version>(plain.substr(kNamespaceStem.size()));
    if (!version) {
      refuseVersion(uri.substr(uri.starts_with(kNamespaceStem) ? kNamespaceStem.size() : 0));
    }
    return version;
  }

  std::optional<Version> bareVersion() {
    if (const auto stated = xml::findRawAttribute(tag_, "version");
        stated && (stated->value == "3.1" || stated->value.starts_with("4"))) {
      refuseVersion(stated->value);
      return std::nullopt;
    }
    if (name_ == "VEML") {
      edits_.push_back({placeOf(name_).offset, name_.size(), "veml"});
      if (const auto end = lastEndTag(source_.text); end && xml::tagName(*end) == name_) {
        edits_.push_back({placeOf(xml::tagName(*end)).offset, name_.size(), "veml"});
      }
    }
    return inferVersion(source_.text);
  }

  void reportXsi(std::string_view part, std::string message) const {
    findings_.report(Finding{Code::UndeclaredXsi, placeOf(part), std::move(message),
                             fmt::format(R"(write xmlns:xsi="{}" in <veml>)", xml::kXsiNamespace)}
                         .breaking(Player::Webverse)
                         .fixedBy(editsAsFix()));
  }

  /// A bare root's own finding covers the prefix.
  void mendXsi(bool namespaced) {
    if (const auto declared = xml::findRawAttribute(tag_, "xmlns:xsi")) {
      // Xerces knows this namespace only as it is spelt out.
      if (declared->value != xml::kXsiNamespace) {
        edits_.push_back({placeOf(declared->value).offset, declared->value.size(),
                          std::string(xml::kXsiNamespace)});
      }
      if (withAsciiSpeltOut(declared->value) != xml::kXsiNamespace) {
        reportXsi(declared->value,
                  fmt::format("{} is not the namespace of 'xsi'", quote(declared->value)));
      }
      return;
    }
    // A file may instead declare the prefix on each element that needs it.
    if (namespaced && findAnywhere(source_.text, "xmlns:xsi", anyValue)) {
      return;
    }
    declare("xmlns:xsi", xml::kXsiNamespace);
    if (const auto use = namespaced ? findAnywhere(source_.text, "xsi:", anyValue) : std::nullopt) {
      reportXsi(use->name, "the prefix 'xsi' is not declared");
    }
  }

  const Source& source_;
  Findings& findings_;
  std::string_view tag_;
  std::string_view name_;
  std::vector<xml::Edit> edits_;
};

}  // namespace

std::optional<Root> examineRoot(const Source& source, Findings& findings) {
  return RootExaminer(source, findings).examine();
}

}  // namespace worldc::veml
