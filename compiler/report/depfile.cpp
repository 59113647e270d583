#include "worldc/compiler/report/depfile.h"

#include <set>

#include <fmt/core.h>

#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

std::string escapedForMake(std::string_view name) {
  if (name.find_first_of("\r\n") != std::string_view::npos) {
    throw Failure(fmt::format("a depfile cannot hold the name {}", quote(name)));
  }
  std::string escaped;
  std::size_t backslashes = 0;
  for (const char c : name) {
    if (c == ' ' || c == '\t' || c == '#' || c == ':') {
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
      const bool nearby = source.is_relative() && *relative.begin() != "..";
      names.insert(escapedForMake((nearby ? relative : here / input).string()));
    }
  }
  std::string rule = escapedForMake(output) + ":";
  // An empty rule for each lets Make go on when one is deleted.
  std::string emptyRules;
  for (const std::string& name : names) {
    rule += " \\\n  " + name;
    emptyRules += name + ":\n";
  }
  return rule + "\n" + emptyRules;
}

}  // namespace worldc
