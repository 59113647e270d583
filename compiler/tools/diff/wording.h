#pragma once

// The sentences of a diff, for a terminal and for Markdown alike.

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "worldc/compiler/tools/diff/change.h"

namespace worldc::diff {

enum class Role : std::uint8_t { Name, Old, New, Source };

/// All that may hold an author's text passes through one of these, which makes it harmless.
using Highlighter = std::function<std::string(Role, std::string_view)>;

/// What changed and where, to follow the word for how.
std::string headlineOf(const Change& change, const Highlighter& highlight);

struct Detail {
  std::size_t level = 1;
  std::string text;
};

/// Long lists and texts are cut to the part that matters.
std::vector<Detail> detailsOf(const Change& change, const Highlighter& highlight);

/// `2 entities added`, for each subject and kind of change that there is.
std::vector<std::string> talliesOf(std::span<const Change> changes);

}  // namespace worldc::diff
