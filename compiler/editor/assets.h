#pragma once

// How XML3D's assets inherit, as far as their markup tells. Unlike the compiler, this needs no
// document to be free of faults.

#include <optional>
#include <string_view>
#include <vector>

#include "worldc/compiler/editor/snapshot.h"

namespace worldc::editor {

struct Declaration {
  const ParsedFile* file = nullptr;
  const Element* element = nullptr;

  bool operator==(const Declaration&) const = default;
};

inline bool isAsset(const Element& element) { return element.is("asset") || element.is("model"); }

/// The element that `#id` or `file.xml#id` names.
std::optional<Declaration> followReference(Snapshot& snapshot, const ParsedFile& from,
                                           std::string_view url);

/// The asset and all that it inherits from, ending with the furthest base.
std::vector<Declaration> lineageOf(Snapshot& snapshot, const Declaration& asset);

/// Each declaration of an entry or a sub-asset of that name in the lineage.
std::vector<Declaration> layersNamed(std::span<const Declaration> lineage, std::string_view name);

/// Where one step of `includes`, such as `parent` or a sub-asset's name, leads.
std::optional<Declaration> stepFrom(Snapshot& snapshot, const Declaration& asset,
                                    std::string_view step);

}  // namespace worldc::editor
