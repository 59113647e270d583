#include "worldc/validator/webverse/panel_links.h"

#include <algorithm>

#include "worldc/format/model/record.h"
#include "worldc/format/support/url.h"
#include "worldc/validator/css/tokens.h"

namespace worldc::webverse {
namespace {

using Need = PanelLink::Need;

bool endsLikeWebFile(std::string_view path) {
  constexpr auto kExtensions =
      words(".css", ".gif", ".glb", ".gltf", ".htm", ".html", ".jpeg", ".jpg", ".js", ".json",
            ".mjs", ".mp3", ".mp4", ".ogg", ".png", ".svg", ".wasm", ".wav", ".webm", ".webp");
  const std::size_t dot = path.rfind('.');
  return dot != std::string_view::npos && dot > 0 &&
         std::ranges::count(kExtensions, lowerCase(path.substr(dot))) != 0;
}

class LinkFinder {
 public:
  explicit LinkFinder(const Source& source) : source_(source) {}

  void readElement(const syntax::Element& element) {
    const std::string_view name = element.qname->written;
    for (const syntax::Attribute& attribute : element.attributes()) {
      readAttribute(element, syntax::withoutPrefix(attribute.qname->written), attribute.value());
    }
    if (name == "style") {
      readStyles(element.text);
    } else if (name == "script") {
      readScript(element.text);
    }
  }

  void readStyles(std::string_view text) {
    const std::vector<css::Token> tokens = css::tokenize(text);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const css::Token& token = tokens[i];
      const css::Token& before = tokens[i == 0 ? 0 : i - 1];
      const bool takesUrl =
          before.isFunction("url") || before.isFunction("image-set") ||
          (before.kind == css::TokenKind::AtKeyword && equalIgnoringCase(before.inner(), "import"));
      if (token.kind == css::TokenKind::Url || (token.kind == css::TokenKind::String && takesUrl)) {
        add(token.value(), token.inner(), Need::Loaded);
      }
    }
  }

  /// It may be a module or use any library, so all that lies between quotes is a candidate.
  void readScript(std::string_view text) {
    constexpr std::string_view kQuotes = "\"'`";
    for (std::size_t start = text.find_first_of(kQuotes); start != std::string_view::npos;) {
      const std::size_t end = text.find_first_of(kQuotes, start + 1);
      if (const std::string_view quoted = text.substr(start + 1, end - start - 1);
          endsLikeWebFile(pathOfUrl(quoted)) && quoted.find('\n') == std::string_view::npos) {
        add(quoted, quoted, Need::Possible);
      }
      start = end;
    }
  }

  std::vector<PanelLink> take() { return std::move(links_); }

 private:
  void readAttribute(const syntax::Element& element, std::string_view name,
                     std::string_view value) {
    const std::string_view tag = element.qname->written;
    if (name == "style") {
      readStyles(value);
    } else if (name == "srcset" && !isDataUrl(trim(value))) {
      for (const std::string_view candidate : split(value, ',')) {
        const std::string_view url = trim(candidate).substr(0, trim(candidate).find(' '));
        add(url, url, Need::Loaded);
      }
    } else if (name == "href" && tag == "base") {
      base_ = folderOfUrl(trim(value));
    } else if (name == "href") {
      const bool isHyperlink =
          tag == "a" || tag == "area" ||
          (tag == "link" &&
           lowerCase(element.attributeText("rel")).find("stylesheet") == std::string::npos);
      add(value, value, isHyperlink ? Need::Possible : Need::Loaded);
    } else if (name == "src" || name == "poster" || (name == "data" && tag == "object")) {
      add(value, value, Need::Loaded);
    }
  }

  void add(std::string_view url, std::string_view written, Need need) {
    std::string path(trim(url));
    std::ranges::replace(path, '\\', '/');
    if (pathOfUrl(path).empty() || isDataUrl(path)) {
      return;
    }
    // Braces are a template, for a script to fill in.
    links_.push_back({path.starts_with('/') || base_.empty() ? path : resolveUrl(base_, path),
                      placeWithin(source_, trim(written)),
                      path.find('{') == std::string::npos ? need : Need::Possible});
  }

  const Source& source_;
  std::string_view base_;
  std::vector<PanelLink> links_;
};

}  // namespace

std::vector<PanelLink> linksOfPage(const Source& page) {
  LinkFinder finder(page);
  for (const syntax::Element& element : page.tree.elements) {
    finder.readElement(element);
  }
  return finder.take();
}

std::vector<PanelLink> linksOfStyleSheet(const Source& sheet) {
  LinkFinder finder(sheet);
  finder.readStyles(sheet.text);
  return finder.take();
}

std::vector<PanelLink> linksOfPageScript(const Source& script) {
  LinkFinder finder(script);
  finder.readScript(script.text);
  return finder.take();
}

}  // namespace worldc::webverse
