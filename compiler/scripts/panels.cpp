#include "worldc/compiler/scripts/panels.h"

#include <deque>
#include <map>

#include "worldc/format/support/text.h"
#include "worldc/validator/syntax/encoding.h"
#include "worldc/validator/syntax/parse.h"
#include "worldc/validator/webverse/panel_links.h"

namespace worldc {
namespace {

using webverse::PanelLink;

enum class WebFile : std::uint8_t { Page, StyleSheet, Script, Other };

WebFile sortOfWebFile(std::string_view url) {
  const std::string path = lowerCase(pathOfUrl(url));
  return path.ends_with(".html") || path.ends_with(".htm") ? WebFile::Page
         : path.ends_with(".css")                          ? WebFile::StyleSheet
         : path.ends_with(".js") || path.ends_with(".mjs") ? WebFile::Script
                                                           : WebFile::Other;
}

class PanelCrawler {
 public:
  PanelCrawler(std::set<std::string>& urls, const Workspace& workspace)
      : urls_(urls), workspace_(workspace) {}

  void crawl() {
    for (const std::string& url : urls_) {
      if (sortOfWebFile(url) == WebFile::Page) {
        pending_.push_back({url, url});
      }
    }
    for (; !pending_.empty(); pending_.pop_front()) {
      read(pending_.front());
    }
  }

 private:
  struct Fetch {
    std::string url;
    std::string page;  ///< That it is for.
  };

  void read(const Fetch& fetch) {
    const WebFile sort = sortOfWebFile(fetch.url);
    const std::optional<std::filesystem::path> file = workspace_.locator.find(fetch.url);
    if (sort == WebFile::Other || !file || !visited_.insert(*file).second) {
      return;
    }
    Source* source = workspace_.sources.read(workspace_.locator.shownName(*file), *file);
    if (Faults unreported; !source || !syntax::decode(*source, unreported)) {
      return;
    }
    const std::string& page = sort == WebFile::Page ? fetch.url : fetch.page;
    std::map<std::string, Finding> missing;
    for (const PanelLink& link : linksOf(*source, sort)) {
      follow(link, fetch.url, page, missing);
      // What a script imports is relative to the script, and all else to its page.
      if (sort == WebFile::Script) {
        follow(link, page, page, missing);
      }
    }
    for (auto& [url, fault] : missing) {
      fault.reach = Reach::Unused;
      fault.fix.clear();
      workspace_.context.findings.report(std::move(fault));
    }
  }

  std::vector<PanelLink> linksOf(Source& source, WebFile sort) const {
    if (sort != WebFile::Page) {
      source.tree.text = source.text;
      return sort == WebFile::Script ? webverse::linksOfPageScript(source)
                                     : webverse::linksOfStyleSheet(source);
    }
    const Limits& limits = workspace_.context.limits;
    syntax::parse(source, {syntax::Markup::Html, limits.depth});
    if (std::optional<Finding> refusal = syntax::findPassedLimit(source, limits)) {
      workspace_.context.findings.report(std::move(*refusal));
      return {};
    }
    return webverse::linksOfPage(source);
  }

  void follow(const PanelLink& link, std::string_view from, const std::string& page,
              std::map<std::string, Finding>& missing) {
    // Only the server knows where `/` is. The project's root is the best guess.
    const bool isFromRoot = link.url.starts_with('/') && !isAbsoluteUrl(link.url);
    const std::string target = pathOfUrl(link.url).ends_with('/')
                                   ? std::string(pathOfUrl(link.url)) + "index.html"
                                   : link.url;
    const std::string url =
        isFromRoot && !isAbsoluteUrl(from)
            ? normalizeUrl(workspace_.locator.urlOfRoot().value_or(".") + target)
            : resolveUrl(folderOfUrl(from), target);
    ResourceLocator::Outcome outcome = workspace_.locator.locate({url, link.place});
    if (auto* fault = std::get_if<Finding>(&outcome)) {
      if (link.need == PanelLink::Need::Loaded && !isFromRoot) {
        const auto [known, isNew] = missing.try_emplace(url, std::move(*fault));
        known->second.count += isNew ? 0 : 1;
      }
    } else if (urls_.insert(url).second) {
      pending_.push_back({url, page});
    }
  }

  std::set<std::string>& urls_;
  const Workspace& workspace_;
  std::deque<Fetch> pending_;
  std::set<std::filesystem::path> visited_;
};

}  // namespace

void addFilesOfPanels(std::set<std::string>& urls, const Workspace& workspace) {
  PanelCrawler(urls, workspace).crawl();
}

}  // namespace worldc
