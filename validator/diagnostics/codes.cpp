#include "worldc/validator/diagnostics/codes.h"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "worldc/format/support/text.h"

namespace worldc {
namespace {

std::vector<CodeInfo> listCodes() {
  std::vector<CodeInfo> codes;
  std::string_view topic;
#define WORLDC_TOPIC(name) topic = name;
#define WORLDC_CODE(enumerator, name, grade, meaning) \
  codes.push_back({Code::enumerator, name, Grade::grade, meaning, topic});
#include "worldc/validator/diagnostics/codes.def"
#undef WORLDC_CODE
#undef WORLDC_TOPIC
  return codes;
}

}  // namespace

std::span<const CodeInfo> allCodes() {
  static const std::vector<CodeInfo> codes = listCodes();
  return codes;
}

const CodeInfo& infoOf(Code code) { return allCodes()[static_cast<std::size_t>(code)]; }

std::optional<Code> codeNamed(std::string_view name) {
  const std::span<const CodeInfo> codes = allCodes();
  const auto found = std::ranges::find(codes, name, &CodeInfo::name);
  return found == codes.end() ? std::nullopt : std::optional(found->code);
}

std::string describeUnknownCode(std::string_view name) {
  std::vector<std::string_view> names{kAllWarnings};
  for (const CodeInfo& info : allCodes()) {
    names.push_back(info.name);
  }
  const auto nearest = nearestWord(name, names);
  return fmt::format("{} is not a code; {}", quote(name),
                     nearest && nearest != name ? fmt::format("did you mean '{}'?", *nearest)
                                                : "'worldc explain' lists them");
}

}  // namespace worldc
