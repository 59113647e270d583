#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace worldc::xml3d {

/// The offset of the first tag of a page that seems to lie deeper than `depth`, by a quick count.
/// Gumbo's time grows with the square of the depth, so it cannot be the one to find out.
std::optional<std::size_t> findTagDeeperThan(std::size_t depth, std::string_view page);

}  // namespace worldc::xml3d
