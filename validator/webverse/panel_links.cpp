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
            ".mjs", ".otf", ".ttf", ".woff", ".woff2", ".mp3", ".mp4", ".ogg", ".png", ".svg",
            ".wasm", ".wav", ".webm", ".webp");
  const std::size_t dot = path.rfind('.');
  return dot != std::string_view::npos && dot > 0 &&
         std::ranges::count(kExtensions, lowerCase(path.substr(dot))) != 0;
}

class LinkFinder {
 public:
  explicit LinkFinder(const Source& source) : source_(source) {}

  void readElement(const syntax::Element& element) {
    const std::string name = lowerCase(element.qname->written);
    const bool linksStyles = std::ranges::any_of(element.attributes(), [](const auto& attribute) {
      return equalIgnoringCase(attribute.qname->written, "rel") &&
             lowerCase(attribute.value()).find("stylesheet") != std::string::npos;
    });
    const bool isHyperlink = name == "a" || name == "area" || (name == "link" && !linksStyles);
    for (const syntax::Attribute& attribute : element.attributes()) {
      readAttribute(name, lowerCase(attribute.qname->written), attribute.value(),
                    isHyperlink ? Need::Possible : Need::Loaded);
    }
    if (name == "style") {
      readStyles(element.text);
    } else if (name == "script") {
      readScript(element.text);
    }
  }

  void readStyles(std::string_view text) {
    const std::vector<css::Token> tokens = css::tokenize(text);
    bool inImageSet = false;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const css::Token& token = tokens[i];
      const css::Token& before = tokens[i == 0 ? 0 : i - 1];
      inImageSet =
          token.isFunction("image-set") || (inImageSet && !token.is(';') && !token.is('}'));
      const bool takesUrl =
          before.isFunction("url") || before.isFunction("image-set") ||
          (inImageSet && before.is(',')) ||
          (before.kind == css::TokenKind::AtKeyword && equalIgnoringCase(before.inner(), "import"));
      if (token.kind == css::TokenKind::Url || (token.kind == css::TokenKind::String && takesUrl)) {
        add(token.value(), token.inner(), Need::Loaded);
      }
    }
  }

  /// It may be a module, use any library, and hold HTML or CSS. So all that lies between quotes or
  /// brackets is a candidate.
  void readScript(std::string_view text) {
    constexpr std::string_view kSeparators = "\"'`()<>\n";
    for (std::size_t start = 0; start < text.size();) {
      const std::size_t end = std::min(text.find_first_of(kSeparators, start), text.size());
      std::string_view url = pathOfUrl(text.substr(start, end - start));
      url.remove_prefix(url.rfind('=') + 1);
      if (endsLikeWebFile(url)) {
        add(url, url, Need::Possible);
      }
      start = end + 1;
    }
  }

  std::vector<PanelLink> take() { return std::move(links_); }

 private:
  void readAttribute(std::string_view tag, std::string_view name, std::string_view value,
                     Need need) {
    if (name == "style") {
      readStyles(value);
    } else if (name == "srcset" && !isDataUrl(trim(value))) {
      for (const std::string_view candidate : split(value, ',')) {
        const std::string_view url = trim(candidate).substr(0, trim(candidate).find(' '));
        add(url, url, Need::Loaded);
      }
    } else if (name == "href" && tag == "base") {
      base_ = folderOfUrl(trim(value));
    } else if (name.starts_with("on") || (name == "content" && tag == "meta")) {
      readScript(value);
    } else if (std::ranges::count(words("src", "href", "xlink:href", "poster", "background"),
                                  name) != 0 ||
               (name == "data" && tag == "object")) {
      add(value, value, need);
    }
  }

  void add(std::string_view url, std::string_view written, Need need) {
    std::string path(trim(url));
    std::ranges::replace(path, '\\', '/');
    if (pathOfUrl(path).empty() || isDataUrl(path)) {
      return;
    }
    // These mark a template, for a script or a server to fill in.
    links_.push_back({path.starts_with('/') || base_.empty() ? path : resolveUrl(base_, path),
                      placeWithin(source_, trim(written)),
                      path.find_first_of("{<") == std::string::npos ? need : Need::Possible});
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
