#include "worldc/validator/veml/root.h"

#include <fmt/core.h>

#include "worldc/format/support/text.h"
#include "worldc/validator/xml/markup.h"

namespace worldc::veml {
namespace {

constexpr std::string_view kReadable = "worldc reads VEML 1.0 to 3.0";

/// The first attribute with the prefix `xsi` for which `wanted` holds.
template <class Predicate>
std::optional<xml::RawAttribute> findXsiAttribute(std::string_view text, Predicate wanted) {
  while (const auto markup = xml::findMarkup(text)) {
    if (markup->opensElement() && markup->text.find("xsi:") != std::string_view::npos) {
      for (const xml::RawAttribute& attribute : xml::rawAttributes(markup->text)) {
        if (attribute.name.starts_with("xsi:") && wanted(attribute, markup->text)) {
          return attribute;
        }
      }
    }
    text = xml::after(text, markup->text);
  }
  return std::nullopt;
}

/// Like WebVerse, takes a file with the old type names for the last version that had them.
Version inferVersion(std::string_view text) {
  const auto first =
      findXsiAttribute(text, [](const xml::RawAttribute& attribute, std::string_view tag) {
        return attribute.name == "xsi:type" && xml::tagName(tag) == "entity";
      });
  return first && trim(first->value).ends_with(kOldTypeSuffix) ? Version::V24 : kLatestVersion;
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
    if (!declared) {
      declare("xmlns", namespaceOf(*version));
    } else if (!namespaced) {
      edits_.push_back({placeOf(declared->value).offset, 0, namespaceOf(*version)});
    }
    if (!xml::findRawAttribute(tag_, "xmlns:xsi")) {
      declare("xmlns:xsi", xml::kXsiNamespace);
      if (namespaced) {
        reportUndeclaredXsi();
      }
    }
    return Root{*version, std::move(edits_)};
  }

 private:
  Place placeOf(std::string_view part) const {
    return {&source_, xml::offsetIn(source_.text, part), part.size()};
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
    if (!uri.starts_with(kNamespaceStem)) {
      findings_.report({Code::UnsupportedVersion, placeOf(uri),
                        fmt::format("{} is not a namespace of VEML", quote(uri)),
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

  std::optional<Version> bareVersion() {
    if (const auto stated = xml::findRawAttribute(tag_, "version");
        stated && (stated->value == "3.1" || stated->value.starts_with("4"))) {
      refuseVersion(stated->value);
      return std::nullopt;
    }
    const Version version = inferVersion(source_.text);
    findings_.report(
        {Code::MissingNamespace, placeOf(name_),
         fmt::format("<{}> has no namespace, and is read as VEML {}", name_, wordFor(version)),
         fmt::format(R"(write <veml xmlns="{}" xmlns:xsi="{}">)", namespaceOf(version),
                     xml::kXsiNamespace)});
    if (name_ == "VEML") {
      edits_.push_back({placeOf(name_).offset, name_.size(), "veml"});
      if (const std::size_t end = source_.text.rfind("</VEML"); end != std::string::npos) {
        edits_.push_back({end + 2, name_.size(), "veml"});
      }
    }
    return version;
  }

  void reportUndeclaredXsi() {
    // A file may instead declare the prefix on each element that needs it.
    if (source_.text.find("xmlns:xsi") != std::string::npos) {
      edits_.pop_back();
    } else if (const auto use = findXsiAttribute(source_.text, [](auto...) { return true; })) {
      findings_.report({Code::UndeclaredXsi, placeOf(use->name), "the prefix 'xsi' is not declared",
                        fmt::format(R"(add xmlns:xsi="{}" to <veml>)", xml::kXsiNamespace)});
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
