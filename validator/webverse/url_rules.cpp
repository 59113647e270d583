#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "worldc/validator/schema/schema.h"
#include "worldc/validator/webverse/rules.h"

namespace worldc::webverse {
namespace {

/// The files that WebVerse keeps in its cache.
constexpr auto kCachedHolders = words("mesh-name", "mesh-resource", "image-file", "audio-file",
                                      "diffuse-texture", "normal-texture", "mask-texture");
constexpr auto kOtherUrlHolders =
    words("panorama", "script", "url", "star-texture-uri", "clouds-texture-uri");
/// No well-formed URL holds one of these.
constexpr std::string_view kNotInUrls = " \"<>^`{|}";

std::string escapedUrl(std::string_view url) {
  return percentEncode(url, [](char c) { return kNotInUrls.find(c) != std::string_view::npos; });
}

/// WebVerse resolves a model's URL twice, except a character's. By the second time it is absolute.
bool isResolvedTwice(const syntax::Value& value) {
  return value.name() == "mesh-name" &&
         veml::shortTypeName(schema::typeNameOf(*value.element().parent())) != Character::kName;
}

class UrlChecker {
 public:
  UrlChecker(const World& world, const Reporter& reporter) : world_(world), reporter_(reporter) {}

  void checkElement(const syntax::Element& element) {
    if (!reporter_.values().claimed().contains(element) ||
        element.space() != syntax::Namespace::Own) {
      return;
    }
    if (!element.is("script") || isScriptUrl(world_, element)) {
      checkValue(syntax::Value(element));
    }
    for (const syntax::Attribute& attribute : element.attributes()) {
      checkValue(syntax::Value(element, attribute));
    }
  }

 private:
  void checkValue(const syntax::Value& value) {
    const bool cached = std::ranges::count(kCachedHolders, value.name()) != 0;
    if ((!cached && std::ranges::count(kOtherUrlHolders, value.name()) == 0) ||
        !reporter_.wasRead(value) || reporter_.values().isUnexpected(value)) {
      return;
    }
    const std::string_view url = trim(value.text());
    checkWellFormed(value, url);
    if (cached && !url.empty() && !isDataUrl(url)) {
      std::string normal(url);
      std::ranges::replace(normal, '\\', '/');
      normal = normalizeUrl(isAbsoluteUrl(normal) ? normal : "./" + normal);
      checkCacheName(value, normal);
      if (value.name() == "mesh-name") {
        checkModelName(value, normal);
      }
    }
  }

  void checkWellFormed(const syntax::Value& value, std::string_view url) const {
    const bool absolute = isAbsoluteUrl(url);
    const bool schemeless = url.starts_with("//");
    if (!schemeless && (escapedUrl(url) == url || (!absolute && !isResolvedTwice(value)))) {
      return;
    }
    Finding finding = reporter_.values().findingAt(
        Code::WebverseUrl, value,
        absolute
            ? fmt::format("WebVerse treats {} as a path relative to this file's folder", quote(url))
            : fmt::format("WebVerse cannot find the model {}: it prefixes this file's folder twice "
                          "to a URL that is not well-formed",
                          quote(url)),
        fmt::format("write {}", quote(wellFormedUrl(url))));
    if (!schemeless && finding.place.text().find('<') == std::string_view::npos) {
      finding.fix = {{finding.place, escapedUrl(finding.place.text())}};
    }
    reporter_.report(std::move(finding));
  }

  void checkCacheName(const syntax::Value& value, const std::string& url) {
    if (!cached_.insert(url).second) {
      return;
    }
    if (url.substr(pathOfUrl(url).size()).starts_with('?')) {
      reporter_.report(
          Code::WebverseFileName, value,
          fmt::format("WebVerse cannot cache {} on Windows, where a file name cannot hold a query",
                      quote(url)),
          "remove the query; put a version in the file's name instead");
    }
    if (const auto [first, added] = byLowerCase_.try_emplace(lowerCase(url), url); !added) {
      reporter_.report(Code::WebverseFileName, value,
                       fmt::format("{} and {} differ only in letter case, so they collide in "
                                   "WebVerse's cache on Windows and macOS",
                                   quote(url), quote(first->second)),
                       "use lower-case names that differ");
    }
  }

  void checkModelName(const syntax::Value& value, const std::string& url) {
    if (!models_.insert(url).second) {
      return;
    }
    const std::string name = url.substr(folderOfUrl(url).size());
    if (const auto [first, added] = modelsByName_.try_emplace(name, url); !added) {
      reporter_.report(Code::WebverseFileName, value,
                       fmt::format("{} has the same file name as {}, so WebVerse's web player may "
                                   "show one for the other",
                                   quote(url), quote(first->second)),
                       "it identifies a loaded model by its file name alone; rename one of them");
    }
  }

  const World& world_;
  const Reporter& reporter_;
  std::set<std::string> cached_;
  std::set<std::string> models_;
  std::map<std::string, std::string> byLowerCase_;
  std::map<std::string, std::string> modelsByName_;
};

}  // namespace

std::string wellFormedUrl(std::string_view url) {
  return (url.starts_with("//") ? "https:" : "") + escapedUrl(url);
}

std::string suffixOfUrl(std::string_view url) {
  const std::string_view name = pathOfUrl(url).substr(folderOfUrl(url).size());
  return lowerCase(name.substr(std::min(name.rfind('.'), name.size())));
}

void checkUrls(const Subject& subject, Reporter& reporter) {
  UrlChecker checker(subject.world, reporter);
  for (const syntax::Element& element : subject.source.tree.root().subtree()) {
    checker.checkElement(element);
  }
}

}  // namespace worldc::webverse
