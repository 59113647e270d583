#include "worldc/compiler/report/depfile.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

/// Make reads these as a recipe, an order-only list, an assignment, an archive member, a group of
/// targets or a continued line, and has no escape for them that Ninja shares.
bool hasNoEscape(std::string_view name) {
  const auto isControl = [](char c) { return static_cast<unsigned char>(c) < ' '; };
  return name.find_first_of(";|=") != std::string_view::npos ||
         std::ranges::any_of(name, isControl) || name.ends_with(')') || name.ends_with('&') ||
         name.ends_with('\\') || name.ends_with(' ');
}

[[noreturn]] void refuseInDepfile(std::string_view name) {
  throw Failure(
      fmt::format("a depfile cannot hold the name {}, which Make would misread", quote(name)));
}

std::string escapedForMake(std::string_view name) {
  if (hasNoEscape(name)) {
    refuseInDepfile(name);
  }
  std::string escaped;
  std::size_t backslashes = 0;
  for (const char c : name) {
    if (c == ' ' || c == '#' || c == ':') {
      escaped.append(backslashes + 1, '\\');
    }
    escaped.append(c == '$' ? 2 : 1, c);
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  return escaped;
}

}  // namespace

std::string depfileOf(const std::string& output, const std::filesystem::path& source,
                      std::span<const std::filesystem::path> inputs) {
  const std::filesystem::path here = std::filesystem::current_path();
  std::set<std::string> names;
  for (const std::filesystem::path& input : inputs) {
    if (std::error_code ignored; input != "-" && std::filesystem::is_regular_file(input, ignored)) {
      const std::filesystem::path relative = input.lexically_proximate(here);
      // Besides `..`, these start special targets, home folders and libraries.
      const bool nearby = source.is_relative() && relative.native().find_first_of(".~-") != 0;
      names.insert(escapedForMake((nearby ? relative : here / input).string()));
    }
  }
  if (output.find('%') != std::string::npos) {
    refuseInDepfile(output);
  }
  std::string rule = escapedForMake(output) + ":";
  // An empty rule for each lets Make go on when one is deleted.
  std::string emptyRules;
  for (const std::string& name : names) {
    rule += " \\\n  " + name;
    if (name.find('%') == std::string::npos) {  // It would be a pattern rule.
      emptyRules += name + ":\n";
    }
  }
  return rule + "\n" + emptyRules;
}

}  // namespace worldc
