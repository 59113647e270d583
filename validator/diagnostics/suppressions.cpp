#include "worldc/validator/diagnostics/suppressions.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/format/support/text.h"
#include "worldc/validator/xml/markup.h"

namespace worldc {
namespace {

constexpr std::string_view kAddressee = "worldc:";

/// What a comment tells worldc, without its reason; nothing if it is any other markup.
std::optional<std::string_view> orderIn(std::string_view markup) {
  constexpr std::string_view kOpening = "<!--";
  if (!markup.starts_with(kOpening)) {
    return std::nullopt;
  }
  const std::string_view text = trim(markup.substr(kOpening.size()));
  if (!text.starts_with(kAddressee)) {
    return std::nullopt;
  }
  return text.substr(0, std::min(text.find('('), text.rfind("-->"))).substr(kAddressee.size());
}

std::optional<std::string_view> nextElementIn(std::string_view text) {
  while (const auto markup = xml::findMarkup(text)) {
    if (markup->opensElement()) {
      return xml::leadingElement({markup->text.data(), text.data() + text.size()});
    }
    if (markup->kind == xml::MarkupKind::EndTag) {
      break;
    }
    text = xml::after(text, markup->text);
  }
  return std::nullopt;
}

}  // namespace

Suppressions::Suppressions(const Source& source) {
  const std::string_view text = source.text;
  // Every source pays for this search, and '!' is far rarer than '<'.
  for (std::size_t at = text.find('!', 1); at != std::string_view::npos;
       at = text.find('!', at + 1)) {
    if (text[at - 1] == '<') {
      const std::string_view markup = xml::findMarkup(text.substr(at - 1))->text;
      if (const auto order = orderIn(markup)) {
        readComment(source, markup, *order);
      }
      at += markup.size() - 2;
    }
  }
  nestScopes();
}

void Suppressions::readComment(const Source& source, std::string_view comment,
                               std::string_view order) {
  std::vector<std::string_view> terms;
  for (const std::string_view part : split(order, ',')) {
    std::ranges::copy(splitWords(part), std::back_inserter(terms));
  }
  if (terms.size() < 2 || (terms.front() != "allow" && terms.front() != "allow-file")) {
    faults_.push_back({placeWithin(source, comment),
                       fmt::format("{} is no suppression", quote(trim(order))),
                       "write 'worldc: allow CODE' or 'worldc: allow-file CODE'"});
    return;
  }
  const std::optional<std::string_view> covered =
      terms.front() == "allow" ? nextElementIn(xml::after(source.text, comment))
                               : std::string_view(source.text);
  if (!covered) {
    faults_.push_back({placeWithin(source, comment), "no element follows this suppression",
                       "put it before the element that it is meant for"});
    return;
  }
  for (const std::string_view name : std::span(terms).subspan(1)) {
    addScope(placeWithin(source, name), placeWithin(source, *covered));
  }
}

void Suppressions::addScope(const Place& name, const Place& covered) {
  const std::optional<Code> code = codeNamed(name.text());
  if (!code) {
    faults_.push_back(
        {name, describeUnknownCode(name.text()), "a reason goes last, in parentheses"});
  } else if (infoOf(*code).grade == Grade::Fatal) {
    faults_.push_back(
        {name, fmt::format("'{}' cannot be suppressed: it leaves no world to build", name.text())});
  } else {
    scopes_.push_back({*code, name, covered});
  }
}

void Suppressions::nestScopes() {
  std::stable_sort(scopes_.begin(), scopes_.end(), [](const Scope& a, const Scope& b) {
    return a.covered.offset < b.covered.offset;
  });
  for (std::size_t i = 1; i < scopes_.size(); ++i) {
    std::optional<std::size_t> outer = i - 1;
    while (outer && scopes_[*outer].covered.end().offset <= scopes_[i].covered.offset) {
      outer = scopes_[*outer].enclosing;
    }
    scopes_[i].enclosing = outer;
  }
}

bool Suppressions::use(Code code, std::size_t offset) {
  const auto later = std::ranges::upper_bound(
      scopes_, offset, {}, [](const Scope& scope) { return scope.covered.offset; });
  if (later == scopes_.begin()) {
    return false;
  }
  for (std::optional index = static_cast<std::size_t>(later - scopes_.begin() - 1); index;
       index = scopes_[*index].enclosing) {
    if (Scope& scope = scopes_[*index]; scope.code == code && offset < scope.covered.end().offset) {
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
                        scope.code != Code::UpgradeLeftover;
    if (judged && !scope.used) {
      names.push_back(scope.name);
    }
  }
  return names;
}

}  // namespace worldc
