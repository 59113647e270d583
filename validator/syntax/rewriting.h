#pragma once

// The steps of repairs. Each changes as little as it can, and keeps comments and layout.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/validator/source.h"
#include "worldc/validator/syntax/tree.h"

namespace worldc::syntax {

/// Gives both tags of an element another name, with the prefix that they have.
std::vector<Replacement> renameElement(const Source& source, const Element& element,
                                       std::string_view name);

/// Sorts the children that `order` names, each with the comments that go with it. Nothing if the
/// parent has stray text, which moving them would run together.
std::vector<Replacement> sortChildren(const Source& source, const Element& parent,
                                      std::span<const std::string_view> order);

/// Adds children after the last one, on lines of their own if that one has its own.
Replacement appendChildren(const Source& source, const Element& parent,
                           std::span<const std::string> children);

/// `first` are new paths for URLs, in order of place. Gives the same change for each later
/// attribute or element that has the same name and starts with the same path.
std::vector<Replacement> repeatInLikeUrls(const Source& source, std::span<const Replacement> first);

}  // namespace worldc::syntax
