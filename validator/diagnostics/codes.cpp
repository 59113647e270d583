#include "worldc/validator/diagnostics/codes.h"

#include <algorithm>
#include <array>

namespace worldc {
namespace {

constexpr auto kCodes = std::to_array<CodeInfo>({
#define WORLDC_CODE(enumerator, name, grade, meaning) \
  {Code::enumerator, name, Grade::grade, meaning},
#include "worldc/validator/diagnostics/codes.def"
#undef WORLDC_CODE
});

}  // namespace

std::span<const CodeInfo> allCodes() { return kCodes; }

const CodeInfo& infoOf(Code code) { return kCodes[static_cast<std::size_t>(code)]; }

std::optional<Code> codeNamed(std::string_view name) {
  const auto* found = std::ranges::find(kCodes, name, &CodeInfo::name);
  return found == kCodes.end() ? std::nullopt : std::optional(found->code);
}

}  // namespace worldc
