#include "worldc/compiler/xml3d/active_view.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/validator/css/matcher.h"
#include "worldc/validator/xml3d/element_reader.h"

namespace worldc::xml3d {
namespace {

/// A selector is tried on every element, and most fail at their first test.
constexpr std::uint64_t kTestsPerStep = 16;

const Node* nodeWithId(const Token& reference, const Document& document) {
  const auto found = reference.text.starts_with('#') ? document.ids.find(reference.text.substr(1))
                                                     : document.ids.end();
  return found == document.ids.end() ? nullptr : found->second;
}

/// As `querySelector` on the scene.
std::pair<const Node*, css::Match> firstSelected(std::span<const css::Selector> selectors,
                                                 const Node& scene, Session& session) {
  css::Matcher matcher(scene.document->source->tree);
  session.startWorkOn(scene);
  for (const Node& node : scene.subtree().subspan(1)) {
    for (const css::Selector& selector : selectors) {
      if (const css::Match match = matcher.match(selector, *node.element);
          match != css::Match::No) {
        return {&node, match};
      }
    }
    session.requireAllowance(matcher.steps() / kTestsPerStep);
  }
  return {nullptr, css::Match::No};
}

/// An id such as `Camera.001` means something else in a selector, or nothing.
Finding withEscapedId(Finding finding, const Token& selector, const Document& document) {
  const Node* meant = nodeWithId(selector, document);
  const std::string escaped = meant ? "#" + css::escapeName(meant->id) : "";
  if (meant && meant->tag == Tag::View && escaped != selector.text &&
      escaped.find_first_of("<&\"'") == std::string::npos) {
    finding.help = fmt::format("'view' is a CSS selector, so write {}", escaped);
    finding.fix = {{selector.place(), escaped}};
  }
  return finding;
}

/// Null, with a finding, if the attribute names no view.
const Node* namedView(const Token& named, const Node& scene, Session& session) {
  const Document& document = *scene.document;
  Finding finding = named.finding(
      Code::UnknownReference,
      fmt::format("{} is not a <view>, so the first view is used", quote(named.text)));
  finding.reach = Reach::Unused;
  const Node* node = nullptr;
  if (document.rules == Rules::Version4) {
    node = nodeWithId(named, document);
  } else if (const auto selectors = css::parseSelectors(css::tokenize(named.text))) {
    const auto [selected, match] = firstSelected(*selectors, scene, session);
    node = match == css::Match::Yes ? selected : nullptr;
    if (match == css::Match::Maybe) {
      finding = named.finding(
          Code::UnevaluatedStyle,
          fmt::format("{} is not evaluated, so the first view is used", quote(named.text)));
    }
  } else {
    finding = named.finding(Code::BadSelector,
                            fmt::format("{} is not a valid CSS selector, so xml3d.js draws nothing",
                                        quote(named.text)));
  }
  if (node && node->tag == Tag::View) {
    return node;
  }
  session.report(withEscapedId(std::move(finding), named, document));
  return nullptr;
}

}  // namespace

const Node* activeViewOf(const Node& scene, Session& session) {
  Faults none;
  const ElementReader reader(*scene.document->source, *scene.element,
                             session.claimedIn(*scene.document), none);
  if (const auto named =
          reader.token(scene.document->rules == Rules::Version4 ? "activeView" : "view")) {
    if (const Node* view = namedView(*named, scene, session)) {
      return view;
    }
    reader.release(*named);
  }
  const auto first = std::ranges::find(scene.subtree(), Tag::View, &Node::tag);
  return first == scene.subtree().end() ? nullptr : &*first;
}

}  // namespace worldc::xml3d
