#include "worldc/validator/xml/owners.h"

#include <algorithm>

#include "worldc/validator/xml/markup.h"

namespace worldc::xml {
namespace {

/// HTML leaves tags open by the thousand, and none of those names anything.
constexpr std::size_t kMostLevelsSearched = 16;

std::string_view authoredNameIn(std::string_view tag) {
  const std::vector<RawAttribute> attributes = rawAttributes(tag);
  for (const std::string_view name : {"tag", "id", "name"}) {
    if (const auto found = std::ranges::find(attributes, name, &RawAttribute::name);
        found != attributes.end()) {
      return found->value;
    }
  }
  return {};
}

}  // namespace

std::string_view OwnerFinder::ownerAt(std::size_t offset) {
  std::string_view name;
  while (const auto markup = findMarkup(rest_)) {
    const std::size_t start = offsetIn(text_, markup->text);
    if (start + markup->text.size() > offset) {
      name = start <= offset && markup->opensElement() ? authoredNameIn(markup->text) : "";
      break;
    }
    if (markup->kind == MarkupKind::StartTag) {
      openTags_.push_back(markup->text);
    } else if (markup->kind == MarkupKind::EndTag && !openTags_.empty()) {
      openTags_.pop_back();
    }
    rest_ = after(rest_, markup->text);
  }
  const std::size_t levels = std::min(openTags_.size(), kMostLevelsSearched);
  for (std::size_t level = 1; name.empty() && level <= levels; ++level) {
    name = authoredNameIn(openTags_[openTags_.size() - level]);
  }
  return name;
}

}  // namespace worldc::xml
