#include "worldc/validator/syntax/js/regex.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/format/model/record.h"
#include "worldc/format/support/text.h"

namespace worldc::js {
namespace {

using RegexFault = std::optional<std::string>;

RegexFault findFlagFault(std::string_view flags) {
  constexpr std::string_view kKnown = "dgimsuy";
  for (std::size_t i = 0; i < flags.size(); ++i) {
    if (kKnown.find(flags[i]) == std::string_view::npos) {
      return fmt::format("WebVerse does not know the flag '{}'", flags[i]);
    }
    if (flags.find(flags[i]) != i) {
      return fmt::format("the flag '{}' is repeated", flags[i]);
    }
  }
  return std::nullopt;
}

/// Removes what follows a `[`, through its `]`.
RegexFault skipClass(std::string_view& rest) {
  bool mayStartRange = !rest.starts_with('^');
  while (!rest.empty() && rest.front() != ']') {
    const bool isRange = mayStartRange && rest.size() > 2 && rest[0] != '\\' && rest[1] == '-' &&
                         rest[2] != ']' && rest[2] != '\\' && isPlainAscii(rest.substr(0, 3));
    if (isRange && rest[0] > rest[2]) {
      return fmt::format("the range {} is out of order", quote(rest.substr(0, 3)));
    }
    // The digits of an escape, and the end of a range, start no range.
    const bool isEscape = rest.front() == '\\';
    mayStartRange =
        isRange || rest.front() == '^' || (mayStartRange && !isEscape && rest.front() != '-');
    rest.remove_prefix(std::min<std::size_t>(isRange ? 3 : isEscape ? 2 : 1, rest.size()));
  }
  rest.remove_prefix(rest.empty() ? 0 : 1);
  return std::nullopt;
}

/// Removes the `?:` or the like that follows a `(`.
RegexFault skipGroupKind(std::string_view& rest) {
  if (!rest.starts_with('?')) {
    return std::nullopt;
  }
  for (const std::string_view kind : words("?:", "?=", "?!", "?<=", "?<!")) {
    if (rest.starts_with(kind)) {
      rest.remove_prefix(kind.size());
      return std::nullopt;
    }
  }
  const std::size_t end = rest.starts_with("?<") ? rest.find('>') : std::string_view::npos;
  if (end == std::string_view::npos) {
    return "'(?' starts no known kind of group";
  }
  rest.remove_prefix(end + 1);
  return std::nullopt;
}

RegexFault findPatternFault(std::string_view rest) {
  std::size_t openGroups = 0;
  bool afterAtom = false;
  RegexFault fault;
  while (!rest.empty() && !fault) {
    const char c = rest.front();
    rest.remove_prefix(1);
    const bool isQuantifier = c == '*' || c == '+' || c == '?';
    if (isQuantifier && !afterAtom) {
      return fmt::format("'{}' has nothing to repeat", c);
    }
    if (c == ')' && openGroups-- == 0) {
      return "')' closes no group";
    }
    if ((c == '\\' && !rest.empty()) || (isQuantifier && rest.starts_with('?'))) {
      rest.remove_prefix(1);
    } else if (c == '[') {
      fault = skipClass(rest);
    } else if (c == '(') {
      ++openGroups;
      fault = skipGroupKind(rest);
    }
    afterAtom = !isQuantifier && c != '(' && c != '|' && c != '^' && c != '$';
  }
  return !fault && openGroups > 0 ? "a '(' is never closed" : fault;
}

}  // namespace

std::optional<std::string> findRegexFault(std::string_view literal) {
  const std::size_t end = literal.rfind('/');
  const RegexFault fault = findFlagFault(literal.substr(end + 1));
  return fault ? fault : findPatternFault(literal.substr(1, end - 1));
}

}  // namespace worldc::js
