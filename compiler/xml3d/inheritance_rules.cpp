#include "worldc/compiler/xml3d/inheritance_rules.h"

#include <algorithm>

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

void checkTerms(const Selector& selector, Tag selected, const Table& table, Session& session) {
  if (!table.gap.empty()) {
    return;
  }
  for (const Token& term : selector.terms) {
    const Selector alone{{term}};
    std::vector<std::string> known;
    const bool selects = std::ranges::any_of(table.entries.items(), [&](const Entry* entry) {
      if ((entry->mesh != nullptr) != (selected == Tag::AssetMesh)) {
        return false;
      }
      if (!entry->name.empty()) {
        known.emplace_back(entry->name);
      }
      for (const std::string_view name : entry->classes) {
        known.push_back("." + std::string(name));
      }
      return alone.selects(entry->name, entry->classes);
    });
    if (!selects && term.text != "*") {
      std::ranges::sort(known);
      known.erase(std::ranges::unique(known).begin(), known.end());
      session.report(term.finding(
          Code::UnknownPick, fmt::format("{} selects nothing in this asset", quote(term.text)),
          vocabularyHelp(term.text, std::vector<std::string_view>(known.begin(), known.end()))));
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
  finding.related = {{first.declaration->name->place(), "first used here"}};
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
    if (const std::vector<std::string_view> inherited = model.base->entries.names();
        !likelyOverridden(name.text, inherited)) {
      session.report(name.finding(
          Code::UnknownOverride,
          fmt::format("{} overrides nothing, and no mesh includes it", quote(name.text)),
          vocabularyHelp(name.text, inherited)));
    }
  }
}

void checkPick(const Node& node, const Table& table, Session& session) {
  const std::optional<Selector>& pick = node.declaration->selector;
  if (!pick) {
    return;
  }
  checkTerms(*pick, Tag::AssetMesh, table, session);
  const auto isNoName = [](const Token& term) {
    return term.text == "*" || term.text.starts_with('.');
  };
  if (table.pick && !pick->terms.empty() &&
      (std::ranges::any_of(pick->terms, isNoName) ||
       std::ranges::any_of(table.pick->terms, isNoName))) {
    session.report(
        pick->terms.front().finding(Code::UnknownPick,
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
