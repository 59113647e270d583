#include "worldc/compiler/xml3d/table_builder.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "worldc/compiler/xml3d/inheritance_rules.h"
#include "worldc/format/support/text.h"

namespace worldc::xml3d {
namespace {

/// What making an entry or a table costs, in steps of the session's allowance.
constexpr std::uint64_t kStepsPerItem = 20;

std::string_view nameOf(const Node& node) {
  return node.declaration->name ? node.declaration->name->text : "";
}

std::size_t levelsUpOf(std::string_view path) {
  std::ptrdiff_t level = 0;
  std::ptrdiff_t highest = 0;
  for (std::size_t dot = path.find('.'); dot != std::string_view::npos; dot = path.find('.')) {
    level += path.substr(0, dot) == "parent" ? 1 : -1;
    highest = std::max(highest, level);
    path.remove_prefix(dot + 1);
  }
  return static_cast<std::size_t>(highest);
}

/// A table's own pick, within the one that it inherits. Either may be null.
std::shared_ptr<const Pick> intersect(const std::shared_ptr<const Pick>& own,
                                      const std::shared_ptr<const Pick>& inherited) {
  if (!own || !inherited) {
    return own ? own : inherited;
  }
  const auto common = std::make_shared<Pick>(*own);
  common->intersect(*inherited);
  return common;
}

std::span<const Node* const> matchesOf(const Table& table) {
  return table.matches ? *table.matches : std::span<const Node* const>();
}

void appendMatches(std::span<const Node* const> added, Table& table) {
  if (!added.empty()) {
    std::vector<const Node*> all(matchesOf(table).begin(), matchesOf(table).end());
    all.insert(all.end(), added.begin(), added.end());
    table.matches = std::make_shared<const std::vector<const Node*>>(std::move(all));
  }
}

/// Brings the counts that the table inherited up to date with its changes.
void recountMeshes(Table& table, std::uint64_t most) {
  const Table* base = table.base;
  if (!base || base->pick != table.pick) {
    table.directMeshCount = table.drawnEntries().size();
  } else {
    for (const auto& [position, entry] : table.entries.changes()) {
      table.directMeshCount += table.draws(*entry) ? 1 : 0;
      table.directMeshCount -=
          position < base->entries.size() && base->draws(base->entries[position]) ? 1 : 0;
    }
  }
  for (const auto& [position, child] : table.children.changes()) {
    table.nestedMeshCount += std::min(child->meshCount(), most);
    if (base && position < base->children.size()) {
      table.nestedMeshCount -= std::min(base->children[position].meshCount(), most);
    }
  }
}

}  // namespace

const Table& TableBuilder::tableOf(const Node& node, const Token* via) {
  if (const Table* known = built_[node]) {
    return *known;
  }
  const Session::Descent descent(session_, &node, node, via);
  if (descent.isCycle()) {
    Table& unknown = extend(nullptr, node);
    unknown.gap = "a cycle";
    return finish(unknown);
  }
  session_.reach(node);
  const Table* base = baseOf(node);
  const Declaration& declared = *node.declaration;
  const bool changesNothing = node.tag == Tag::Model && !node.appearance->material &&
                              !declared.selector && node.element->descendantCount == 0;
  if (base && changesNothing) {
    return *(built_[node] = base);
  }
  Table& table = extend(base, node);
  table.name = nameOf(node);
  if (!base && declared.source) {
    table.gap = declared.source->text;
  }
  if (node.appearance->material) {
    table.material = &node;
  }
  if (node.tag == Tag::Asset) {
    checkAssetKeepsTransform(node, table, session_);
    table.transform = &node;
  }
  addChildren(node, table);
  addEntries(node, table);
  if (declared.selector) {
    checkPick(*declared.selector, table, session_);
    table.pick = intersect(std::make_shared<Pick>(*declared.selector), table.pick);
  }
  return *(built_[node] = &finish(table));
}

void TableBuilder::release(const Table& table) {
  built_[*table.node] = nullptr;
  tables_[table.serial].reset();
}

const Table* TableBuilder::baseOf(const Node& node) {
  const std::optional<Token>& url = node.declaration->source;
  const Node* base =
      url ? documents_.followTo(*url, node, std::array{Tag::Asset, Tag::Model}, "an <asset>")
          : nullptr;
  return base ? &tableOf(*base, &*url) : nullptr;
}

Table& TableBuilder::extend(const Table* base, const Node& node) {
  Table& table = *tables_.emplace_back(std::make_unique<Table>());
  table.serial = tables_.size() - 1;
  table.node = &node;
  if (!base) {
    return table;
  }
  extended_[base->serial] = true;
  table.base = base;
  table.entries = NamedList<Entry>::extending(base->entries);
  table.children = NamedList<Table>::extending(base->children);
  table.matches = base->matches;
  table.material = base->material;
  table.transform = base->transform;
  table.pick = base->pick;
  table.gap = base->gap;
  table.levelsUp = base->levelsUp;
  table.depth = base->depth + 1;
  table.directMeshCount = base->directMeshCount;
  table.nestedMeshCount = base->nestedMeshCount;
  return table;
}

void TableBuilder::addChildren(const Node& node, Table& table) {
  NamedList<Table> own;
  for (const Node& child : node.children()) {
    if (child.tag != Tag::Asset) {
      continue;
    }
    const Table& built = tableOf(child);
    if (const auto twin = own.find(built.name)) {
      reportTwinAssets(child, *own[*twin].node, session_);
      own.set(*twin, merged(built, own[*twin]));
    } else {
      checkOverrideName(child, table.children, session_);
      own.set(own.size(), built);
    }
  }
  for (const auto& [position, child] : own.changes()) {
    addChild(*child, table);
  }
}

void TableBuilder::addChild(const Table& child, Table& table) {
  if (const auto earlier = table.children.find(child.name)) {
    table.children.set(*earlier, merged(table.children[*earlier], child));
  } else {
    table.children.set(table.children.size(), child);
  }
}

void TableBuilder::addEntries(const Node& node, Table& table) {
  std::vector<const Node*> ownMatches;
  for (const Node& child : node.children()) {
    if (child.tag == Tag::AssetData || child.tag == Tag::AssetMesh) {
      child.declaration->selector ? ownMatches.push_back(&child) : addEntry(child, table);
    }
  }
  for (const Node* match : ownMatches) {
    checkMatch(*match, table, session_);
    applyMatches(std::array{match}, {}, table);
  }
  appendMatches(ownMatches, table);
}

void TableBuilder::addEntry(const Node& layer, Table& table) {
  if (const auto position = table.entries.find(nameOf(layer))) {
    const Entry& below = table.entries[*position];
    if (table.entries.changes().contains(*position)) {
      reportTwinEntries(layer, *below.layer, session_);
    }
    table.setEntry(*position, layered(below, layer, table));
    return;
  }
  if (table.base) {
    checkOverrideName(layer, table.base->entries, session_);
  }
  const Entry& empty = table.ownEntries.emplace_front(
      Entry{.name = nameOf(layer), .classes = layer.declaration->classes});
  const Entry& matched = withMatches(empty, layer.tag == Tag::AssetMesh, matchesOf(table), table);
  table.setEntry(table.entries.size(), layered(matched, layer, table));
}

/// Leaves alone the entries that have a name in `spared`.
void TableBuilder::applyMatches(std::span<const Node* const> matches,
                                const NamedList<Entry>& spared, Table& table) {
  for (const Node* match : matches) {
    Positions selected;
    for (const Token& term : match->declaration->selector->terms) {
      table.select(term.text, selected);
    }
    session_.spend(1 + selected.size());
    sortUnique(selected);
    for (const std::size_t position : selected) {
      const Entry& entry = table.entries[position];
      if ((match->tag == Tag::AssetMesh) == (entry.mesh != nullptr) && !spared.find(entry.name)) {
        table.setEntry(position, layered(entry, *match, table));
      }
    }
  }
}

const Entry& TableBuilder::withMatches(const Entry& entry, bool isMesh,
                                       std::span<const Node* const> matches, Table& owner) {
  const Entry* result = &entry;
  session_.spend(matches.size());
  for (const Node* match : matches) {
    if ((match->tag == Tag::AssetMesh) == isMesh &&
        match->declaration->selector->selects(result->name, result->classes)) {
      result = &layered(*result, *match, owner);
    }
  }
  return *result;
}

const Entry& TableBuilder::layered(const Entry& below, const Node& layer, Table& owner) {
  session_.spend(kStepsPerItem + below.classes.size());
  Entry& entry = owner.ownEntries.emplace_front(below);
  entry.below = &below;
  entry.layer = &layer;
  if (layer.tag == Tag::AssetMesh) {
    checkMeshKeepsSettings(layer, below.mesh, session_);
    entry.mesh = &layer;
    entry.material = layer.appearance->material ? &layer : entry.material;
  }
  for (const std::string_view name : layer.declaration->classes) {
    if (std::ranges::count(entry.classes, name) == 0) {
      entry.classes.push_back(name);
    }
  }
  for (const Token& path : layer.declaration->includes) {
    entry.levelsUp = std::max(entry.levelsUp, levelsUpOf(path.text));
  }
  return entry;
}

const Table& TableBuilder::merged(const Table& earlier, const Table& later) {
  if (const auto known = merges_.find({&earlier, &later}); known != merges_.end()) {
    return *known->second;
  }
  Table& table = extend(&earlier, *later.node);
  table.name = earlier.name;
  applyMatches(matchesOf(later), later.entries, table);
  session_.spend(later.entries.size() + later.children.size());
  for (std::size_t i = 0; i < later.entries.size(); ++i) {
    const Entry& entry = later.entries[i];
    if (const auto position = table.entries.find(entry.name)) {
      for (const Node* layer : entry.layers()) {
        table.setEntry(*position, layered(table.entries[*position], *layer, table));
      }
    } else {
      table.setEntry(table.entries.size(),
                     withMatches(entry, entry.mesh != nullptr, matchesOf(earlier), table));
    }
  }
  for (std::size_t i = 0; i < later.children.size(); ++i) {
    addChild(later.children[i], table);
  }
  appendMatches(matchesOf(later), table);
  table.pick = intersect(later.pick, earlier.pick);
  table.material = later.material ? later.material : earlier.material;
  table.transform = later.transform;
  table.gap = later.gap.empty() ? earlier.gap : later.gap;
  checkAssetKeepsTransform(*later.node, earlier, session_);
  return *(merges_[{&earlier, &later}] = &finish(table));
}

const Table& TableBuilder::finish(Table& table) {
  const Limits& limits = session_.workspace().context.limits;
  const bool ownsMatches = !table.base || table.matches != table.base->matches;
  session_.spend(kStepsPerItem + table.entries.changes().size() + table.children.changes().size() +
                 (ownsMatches ? matchesOf(table).size() : 0));
  for (const auto& [position, entry] : table.entries.changes()) {
    table.levelsUp = std::max(table.levelsUp, entry->levelsUp);
  }
  for (const auto& [position, child] : table.children.changes()) {
    table.levelsUp = std::max(table.levelsUp + 1, child->levelsUp) - 1;
    table.depth = std::max(table.depth, child->depth + 1);
  }
  recountMeshes(table, limits.entities + 1);
  if (table.depth > limits.depth) {
    throw PastLimit(
        {Code::LimitExceeded, table.node->place(),
         fmt::format("inheritance and nesting go deeper than the limit of {} levels", limits.depth),
         "raise it with --max-depth"});
  }
  return table;
}

}  // namespace worldc::xml3d
