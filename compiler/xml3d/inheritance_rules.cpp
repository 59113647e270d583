#include "worldc/compiler/xml3d/inheritance_rules.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "worldc/format/support/text.h"

namespace worldc::xml3d {
namespace {

/// `mesh1` and `mesh2` are neighbours, not slips.
bool differOnlyInDigits(std::string_view a, std::string_view b) {
  const auto withoutDigits = [](std::string_view name) {
    std::string letters(name);
    std::erase_if(letters, isDigit);
    return letters;
  };
  return withoutDigits(a) == withoutDigits(b);
}

std::optional<std::string_view> likelyOverridden(std::string_view name,
                                                 std::span<const std::string_view> inherited) {
  const std::optional<std::string_view> nearest = nearestWord(name, inherited);
  return nearest && !differOnlyInDigits(name, *nearest) && name.size() > 2 ? nearest : std::nullopt;
}

/// Help for a term that selects none of the meshes, or none of the other entries.
std::string suggestTerm(std::string_view term, bool ofMeshes, const Table& table) {
  std::set<std::string> known;
  for (std::size_t i = 0; i < table.entries.size(); ++i) {
    if (const Entry& entry = table.entries[i]; (entry.mesh != nullptr) == ofMeshes) {
      known.emplace(entry.name);
      for (const std::string_view name : entry.classes) {
        known.insert("." + std::string(name));
      }
    }
  }
  known.erase("");
  return vocabularyHelp(term, std::vector<std::string_view>(known.begin(), known.end()));
}

void checkTerms(const Selector& selector, Tag selected, const Table& table, Session& session) {
  const bool ofMeshes = selected == Tag::AssetMesh;
  for (const Token& term : selector.terms) {
    if (term.text == "*" || !table.gap.empty()) {
      continue;
    }
    Positions positions;
    table.select(term.text, positions);
    if (std::ranges::none_of(positions, [&](std::size_t position) {
          return (table.entries[position].mesh != nullptr) == ofMeshes;
        })) {
      session.report(term.finding(
          Code::UnknownPick, fmt::format("{} selects nothing in this asset", quote(term.text)),
          session.maySearch(table.entries.size()) ? suggestTerm(term.text, ofMeshes, table) : ""));
    }
  }
}

/// Whether a layer up to the keeper may have a use for the field before it is dropped.
bool mayConsume(std::span<const Node* const> layers, std::string_view field) {
  return std::ranges::any_of(layers, [&](const Node* layer) {
    return std::ranges::any_of(layer->recipe->compute, [&](const Statement& statement) {
      return statement.arguments.empty() ||
             std::ranges::any_of(statement.arguments,
                                 [&](const Binding& one) { return one.name.text == field; });
    });
  });
}

}  // namespace

void reportTwinEntries(const Node& second, const Node& first, Session& session) {
  Finding finding = second.declaration->name->finding(
      Code::DuplicateEntry,
      fmt::format("two entries in the same element have the name {}",
                  quote(second.declaration->name->text)),
      "rename one, or merge their content");
  finding.related = {{first.declaration->name->place(), "already used here"}};
  session.report(std::move(finding));
}

void reportTwinAssets(const Node& second, const Node& first, Session& session) {
  Finding finding = second.declaration->name->finding(
      Code::DuplicateSubAsset,
      fmt::format("two sub-assets have the name {}, so they are merged and the first wins",
                  quote(second.declaration->name->text)),
      "to draw both, give them different names or none");
  finding.related = {{first.declaration->name->place(), "first used here"}};
  session.report(std::move(finding));
}

void checkAssetKeepsTransform(const Node& asset, const Table& extended, Session& session) {
  if (extended.transform && extended.transform->appearance->transform &&
      !asset.appearance->transform) {
    session.report(
        {Code::InheritanceReset,
         asset.place(),
         fmt::format("{} loses the transform of the asset that it extends", describe(asset)),
         "an <asset> always replaces the transform; repeat it here to keep it",
         {{extended.transform->appearance->transform->place(), "this no longer applies"}}});
  }
}

void checkMeshKeepsSettings(const Node& layer, const Node* below, Session& session) {
  if (!below) {
    return;
  }
  const auto report = [&](std::string_view what, const Token& lost) {
    session.report(
        {Code::InheritanceReset,
         layer.place(),
         fmt::format("{} loses the {} of the mesh that it redeclares", describe(layer), what),
         "repeat it here, or extend the mesh with <assetdata>, which changes only its data",
         {{lost.place(), "this no longer applies"}}});
  };
  if (below->appearance->transform && !layer.appearance->transform) {
    report("transform", *below->appearance->transform);
  }
  if (below->type && !equalIgnoringCase(below->type->text, "triangles") && !layer.type) {
    report("type", *below->type);
  }
}

void checkOverrideName(const Node& declaration, std::span<const std::string_view> inherited,
                       Session& session) {
  const Token& name = *declaration.declaration->name;
  if (const auto meant = likelyOverridden(name.text, inherited)) {
    session.report(
        name.finding(Code::UnknownOverride,
                     fmt::format("{} overrides nothing, and is added as new", quote(name.text)),
                     fmt::format("did you mean {}?", quote(*meant))));
  }
}

void checkOverridesAreUsed(const Table& model, Session& session) {
  for (const Node& child : model.node->children()) {
    if (child.tag != Tag::AssetData || !child.declaration->name || session.hasReached(child) ||
        !model.base || !model.gap.empty() ||
        model.base->entries.find(child.declaration->name->text)) {
      continue;
    }
    const Token& name = *child.declaration->name;
    const NamedList<Entry>& inherited = model.base->entries;
    // Otherwise it has been reported as a slip.
    if (inherited.size() > kMostNamesSearched || !likelyOverridden(name.text, inherited.names())) {
      session.report(name.finding(
          Code::UnknownOverride,
          fmt::format("{} overrides nothing, and no mesh includes it", quote(name.text)),
          suggestName(name.text, inherited, session)));
    }
  }
}

void checkPick(const Selector& pick, const Table& table, Session& session) {
  checkTerms(pick, Tag::AssetMesh, table, session);
  if (table.pick && !pick.terms.empty() &&
      !(table.pick->patterns.empty() && Pick(pick).patterns.empty())) {
    session.report(
        pick.terms.front().finding(Code::UnknownPick,
                                   "this pick is combined with an inherited pick, so only "
                                   "names are compared: classes and '*' select nothing",
                                   "list the meshes by name in both"));
  }
}

void checkMatch(const Node& layer, const Table& table, Session& session) {
  // A match in a base asset may be waiting for the meshes of its heirs.
  if (table.base) {
    checkTerms(*layer.declaration->selector, layer.tag, table, session);
  }
}

void checkKeep(std::span<const Node* const> layers, std::size_t keeper, const Data& data,
               Session& session) {
  const Filter* filter = layers[keeper]->recipe->filter.get();
  if (!filter || filter->kind != FilterKind::Keep) {
    return;
  }
  for (const Node* later : layers.subspan(keeper + 1)) {
    for (const Node& node : later->children()) {
      const std::string_view field = node.values ? node.values->name : "";
      const bool kept = std::ranges::any_of(
          filter->names, [&](const Binding& one) { return one.name.text == field; });
      if (data.find(field) && !kept && !mayConsume(layers.first(keeper + 1), field)) {
        session.report(
            {Code::DroppedField,
             node.place(),
             fmt::format("{} is dropped by the filter of an earlier declaration", quote(field)),
             "filters run after all declarations are merged; add the field to that keep()",
             {{filter->keyword.place(), "it keeps only these"}}});
      }
    }
  }
}

}  // namespace worldc::xml3d
