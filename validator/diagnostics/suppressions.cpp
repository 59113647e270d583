#include "worldc/validator/diagnostics/suppressions.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/format/support/text.h"
#include "worldc/validator/syntax/places.h"

namespace worldc {
namespace {

constexpr std::string_view kAddressee = "worldc:";

/// What a comment tells worldc, without its reason; nothing if it is not meant for worldc.
std::optional<std::string_view> directiveIn(std::string_view comment) {
  const bool isMarkup = comment.starts_with("<!--");
  const std::string_view text = trim(comment.substr(
      isMarkup ? 4 : std::min(comment.find_first_not_of("/* \t\r\n"), comment.size())));
  if (!text.starts_with(kAddressee)) {
    return std::nullopt;
  }
  const std::size_t end = std::min(text.find('('), text.rfind(isMarkup ? "-->" : "*/"));
  return text.substr(0, end).substr(kAddressee.size());
}

/// The next element, unless an end tag comes first.
std::optional<Place> elementAfter(const Source& source, syntax::Span comment) {
  const syntax::Tree& tree = source.tree;
  const auto next =
      std::ranges::upper_bound(tree.elements, comment.offset, {}, &syntax::Element::offset);
  if (next == tree.elements.end()) {
    return std::nullopt;
  }
  for (const syntax::Element* around = tree.elementAt(comment.offset);
       around && around->end <= next->offset; around = around->parent()) {
    if (around->endTagSize > 0) {
      return std::nullopt;
    }
  }
  return syntax::extentOf(source, *next);
}

}  // namespace

Suppressions::Suppressions(const Source& source) {
  for (const auto& [kind, span] : source.tree.nodes) {
    if (kind == syntax::NodeKind::Comment && isAddressedBy(source.tree.textOf(span))) {
      readComment(placeWithin(source, span), elementAfter(source, span), "element",
                  placeWithin(source, source.text));
    }
  }
  nestScopes();
}

bool Suppressions::isAddressedBy(std::string_view comment) {
  return directiveIn(comment).has_value();
}

void Suppressions::add(std::span<const ScriptComment> comments) {
  for (const auto& [comment, covered, script] : comments) {
    readComment(comment, covered, "statement", script);
  }
  nestScopes();
}

void Suppressions::readComment(const Place& comment, const std::optional<Place>& next,
                               std::string_view nextNoun, const Place& whole) {
  const std::string_view directive = directiveIn(comment.text()).value_or("");
  std::vector<std::string_view> terms;
  for (const std::string_view part : split(directive, ',')) {
    std::ranges::copy(splitWords(part), std::back_inserter(terms));
  }
  if (terms.size() < 2 || (terms.front() != "allow" && terms.front() != "allow-file")) {
    faults_.push_back({comment,
                       fmt::format("{} is not a valid suppression", quote(trim(directive))),
                       "write 'worldc: allow CODE' or 'worldc: allow-file CODE'"});
    return;
  }
  const std::optional<Place> covered = terms.front() == "allow" ? next : whole;
  if (!covered) {
    faults_.push_back({comment, fmt::format("no {} follows this suppression", nextNoun),
                       fmt::format("put it before the {} that it applies to", nextNoun)});
    return;
  }
  for (const std::string_view name : std::span(terms).subspan(1)) {
    addScope(placeWithin(*comment.source, name), *covered);
  }
}

void Suppressions::addScope(const Place& name, const Place& covered) {
  const std::optional<Code> code = codeNamed(name.text());
  if (!code) {
    faults_.push_back(
        {name, describeUnknownCode(name.text()), "a reason goes last, in parentheses"});
  } else if (infoOf(*code).grade == Grade::Fatal) {
    faults_.push_back(
        {name, fmt::format("'{}' cannot be suppressed: it prevents the world from being built",
                           name.text())});
  } else {
    scopes_.push_back({*code, name, covered});
  }
}

void Suppressions::nestScopes() {
  std::stable_sort(scopes_.begin(), scopes_.end(), [](const Scope& a, const Scope& b) {
    return std::pair(a.code, a.covered.offset) < std::pair(b.code, b.covered.offset);
  });
  for (std::size_t i = 1; i < scopes_.size(); ++i) {
    if (scopes_[i - 1].code != scopes_[i].code) {
      continue;
    }
    std::optional<std::size_t> outer = i - 1;
    while (outer && scopes_[*outer].covered.end().offset <= scopes_[i].covered.end().offset) {
      outer = scopes_[*outer].enclosing;
    }
    scopes_[i].enclosing = outer;
  }
}

bool Suppressions::use(Code code, std::size_t offset) {
  const auto later = std::ranges::upper_bound(
      scopes_, std::pair(code, offset), {},
      [](const Scope& scope) { return std::pair(scope.code, scope.covered.offset); });
  if (later == scopes_.begin() || std::prev(later)->code != code) {
    return false;
  }
  for (std::optional index = static_cast<std::size_t>(later - scopes_.begin() - 1); index;
       index = scopes_[*index].enclosing) {
    if (Scope& scope = scopes_[*index]; offset < scope.covered.end().offset) {
      scope.used = true;
      return true;
    }
  }
  return false;
}

std::vector<Place> Suppressions::unused() const {
  std::vector<Place> names;
  for (const Scope& scope : scopes_) {
    // These are judged only later, or only by some commands.
    const bool judged = scope.code != Code::UnusedSuppression && scope.code != Code::OverBudget &&
                        scope.code != Code::UpgradeLeftover && scope.code != Code::ComputedResource;
    if (judged && !scope.used) {
      names.push_back(scope.name);
    }
  }
  return names;
}

}  // namespace worldc
