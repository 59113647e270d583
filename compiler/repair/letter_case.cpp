#include "worldc/compiler/repair/letter_case.h"

#include <algorithm>
#include <span>
#include <string>

#include "worldc/format/support/text.h"
#include "worldc/format/support/url.h"

namespace worldc {
namespace {

/// `step` decodes to `name` in another letter case. Its escapes stay.
void copyLetterCase(std::string_view name, std::span<char> step) {
  constexpr std::size_t kEscapeLength = 3;
  for (const char wanted : name) {
    const std::string_view next(step.data(), std::min(step.size(), kEscapeLength));
    const bool escaped = next.starts_with('%') && percentDecode(next) != next;
    step.front() = escaped ? '%' : wanted;
    step = step.subspan(escaped ? kEscapeLength : 1);
  }
}

}  // namespace

std::vector<Replacement> matchLetterCase(const Place& url, const std::filesystem::path& named,
                                         const std::filesystem::path& actual) {
  const std::string_view written = pathOfUrl(url.text());
  std::string mended(written);
  std::vector<std::string_view> steps = split(written, '/');
  std::erase_if(steps, [](std::string_view step) { return step.empty() || step == "."; });
  std::filesystem::path from = named;
  std::filesystem::path to = actual;
  for (; !steps.empty() && percentDecode(steps.back()) == from.filename(); steps.pop_back()) {
    const auto offset = static_cast<std::size_t>(steps.back().data() - written.data());
    copyLetterCase(to.filename().native(), std::span(mended).subspan(offset, steps.back().size()));
    from = from.parent_path();
    to = to.parent_path();
  }
  if (mended == written) {
    return {};
  }
  return {{placeWithin(*url.source, written), mended}};
}

}  // namespace worldc
