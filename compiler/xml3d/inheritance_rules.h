#pragma once

// Where inheritance in XML3D surprises authors, or silently does nothing.

#include <span>

#include "worldc/compiler/xml3d/asset_table.h"
#include "worldc/compiler/xml3d/data.h"
#include "worldc/compiler/xml3d/session.h"

namespace worldc::xml3d {

void reportTwinEntries(const Node& second, const Node& first, Session& session);
void reportTwinAssets(const Node& second, const Node& first, Session& session);

/// An `<asset>` always replaces the transform of the table that it extends.
void checkAssetKeepsTransform(const Node& asset, const Table& extended, Session& session);

/// An `<assetmesh>` always replaces the type and the transform of the one below it, if there is
/// one.
void checkMeshKeepsSettings(const Node& layer, const Node* below, Session& session);

/// Help for a name that is not in the list.
template <class Item>
std::string suggestName(std::string_view name, const NamedList<Item>& list, Session& session) {
  return session.maySearch(list.size()) ? vocabularyHelp(name, list.names()) : "";
}

/// A new name is compared with those that it inherits only if they are no more than this.
inline constexpr std::size_t kMostNamesSearched = 500;

/// A new name that is nearly an inherited one was probably meant to override it.
void checkOverrideName(const Node& declaration, std::span<const std::string_view> inherited,
                       Session& session);

template <class Item>
void checkOverrideName(const Node& declaration, const NamedList<Item>& inherited,
                       Session& session) {
  if (const auto& name = declaration.declaration->name;
      name && !inherited.find(name->text) && inherited.size() <= kMostNamesSearched) {
    checkOverrideName(declaration, inherited.names(), session);
  }
}

/// After a model is drawn: new data that nothing has included.
void checkOverridesAreUsed(const Table& model, Session& session);

/// Each term of a `pick` or a `match` should select something. `table.pick` is still
/// the inherited one.
void checkPick(const Selector& pick, const Table& table, Session& session);
void checkMatch(const Node& layer, const Table& table, Session& session);

/// The `keep` of `layers[keeper]` drops whatever the layers after it add. `data` is yet to be
/// filtered.
void checkKeep(std::span<const Node* const> layers, std::size_t keeper, const Data& data,
               Session& session);

}  // namespace worldc::xml3d
