#include "worldc/compiler/editor/assets.h"

#include <algorithm>

#include "worldc/format/support/url.h"

namespace worldc::editor {
namespace {

/// `budget` bounds the assets visited, which may form a cycle.
void addLineage(Snapshot& snapshot, const Declaration& asset, std::vector<Declaration>& lineage,
                int& budget) {
  if (--budget < 0 || !isAsset(*asset.element) || std::ranges::count(lineage, asset) != 0) {
    return;
  }
  lineage.push_back(asset);
  if (const auto base =
          followReference(snapshot, *asset.file, asset.element->attributeText("src"))) {
    addLineage(snapshot, *base, lineage, budget);
  }
  // A sub-asset is merged into the inherited one of its name.
  std::vector<Declaration> enclosing;
  addLineage(snapshot, {asset.file, asset.element->parent()}, enclosing, budget);
  for (const Declaration& layer : layersNamed(enclosing, asset.element->attributeText("name"))) {
    addLineage(snapshot, layer, lineage, budget);
  }
}

}  // namespace

std::optional<Declaration> followReference(Snapshot& snapshot, const ParsedFile& from,
                                           std::string_view url) {
  const std::size_t hash = url.find('#');
  const ParsedFile* file = hash == std::string_view::npos ? nullptr : snapshot.follow(from, url);
  const Element* element =
      file ? file->elementWithId(percentDecode(trim(url.substr(hash + 1)))) : nullptr;
  return element ? std::optional(Declaration{file, element}) : std::nullopt;
}

std::vector<Declaration> lineageOf(Snapshot& snapshot, const Declaration& asset) {
  std::vector<Declaration> lineage;
  int budget = static_cast<int>(Limits().depth);
  addLineage(snapshot, asset, lineage, budget);
  return lineage;
}

std::vector<Declaration> layersNamed(std::span<const Declaration> lineage, std::string_view name) {
  std::vector<Declaration> layers;
  for (const auto& [file, asset] : name.empty() ? lineage.first(0) : lineage) {
    for (const Element& child : asset->children()) {
      if (child.attributeText("name") == name) {
        layers.push_back({file, &child});
      }
    }
  }
  return layers;
}

std::optional<Declaration> stepFrom(Snapshot& snapshot, const Declaration& asset,
                                    std::string_view step) {
  if (step == "parent" && asset.element->parent()) {
    return Declaration{asset.file, asset.element->parent()};
  }
  const std::vector<Declaration> layers = layersNamed(lineageOf(snapshot, asset), step);
  return layers.empty() ? std::nullopt : std::optional(layers.front());
}

}  // namespace worldc::editor
