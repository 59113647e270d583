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

/// As in xml3d.js, two picks have only names in common: classes and `*` are lost.
std::optional<Selector> intersect(const std::optional<Selector>& a,
                                  const std::optional<Selector>& b) {
  if (!a || !b) {
    return a ? a : b;
  }
  Selector common;
  std::ranges::copy_if(a->terms, std::back_inserter(common.terms), [&](const Token& term) {
    return term.text != "*" && !term.text.starts_with('.') &&
           std::ranges::count(b->terms, term.text, &Token::text) != 0;
  });
  return common;
}

bool matches(const Node& match, const Entry& entry, bool isMesh) {
  return (match.tag == Tag::AssetMesh) == isMesh &&
         match.declaration->selector->selects(entry.name, entry.classes);
}

}  // namespace

std::vector<const Node*> Entry::layers() const {
  std::vector<const Node*> all;
  for (const Entry* entry = this; entry && entry->layer; entry = entry->below) {
    all.push_back(entry->layer);
  }
  std::ranges::reverse(all);
  return all;
}

const Table& TableBuilder::tableOf(const Node& node, const Token* via) {
  if (const Table* known = built_[node]) {
    return *known;
  }
  const Session::Descent descent(session_, &node, node, via);
  if (descent.isCycle()) {
    return finish({.node = &node, .gap = "a cycle"});
  }
  session_.reach(node);
  const Table* base = baseOf(node);
  const bool changesNothing = node.tag == Tag::Model && !node.appearance->material &&
                              !node.declaration->selector && node.element->descendantCount == 0;
  if (base && changesNothing) {
    return *(built_[node] = base);
  }
  Table table = inherit(node, base);
  if (node.appearance->material) {
    table.material = &node;
  }
  if (node.tag == Tag::Asset) {
    checkAssetKeepsTransform(node, table, session_);
    table.transform = &node;
  }
  addChildren(node, table);
  addEntries(node, table);
  checkPick(node, table, session_);
  table.pick = intersect(node.declaration->selector, table.pick);
  return *(built_[node] = &finish(std::move(table)));
}

const Table* TableBuilder::baseOf(const Node& node) {
  const std::optional<Token>& url = node.declaration->source;
  const Node* base =
      url ? documents_.followTo(*url, node, std::array{Tag::Asset, Tag::Model}, "an <asset>")
          : nullptr;
  return base ? &tableOf(*base, &*url) : nullptr;
}

Table TableBuilder::inherit(const Node& node, const Table* base) {
  Table table = base ? *base : Table();
  table.base = base;
  if (!base && node.declaration->source) {
    table.gap = node.declaration->source->text;
  }
  table.name = nameOf(node);
  table.node = &node;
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
      reportTwinAssets(child, *own.items()[*twin]->node, session_);
      own.replace(*twin, merged(built, *own.items()[*twin]));
    } else {
      checkOverrideName(child, table.children, session_);
      own.append(built);
    }
  }
  for (const Table* child : own.items()) {
    addChild(*child, table);
  }
}

void TableBuilder::addChild(const Table& child, Table& table) {
  if (const auto earlier = table.children.find(child.name)) {
    table.children.replace(*earlier, merged(*table.children.items()[*earlier], child));
  } else {
    table.children.append(child);
  }
}

void TableBuilder::addEntries(const Node& node, Table& table) {
  std::unordered_map<std::string_view, const Node*> declared;
  std::vector<const Node*> ownMatches;
  for (const Node& child : node.children()) {
    if (child.tag != Tag::AssetData && child.tag != Tag::AssetMesh) {
      continue;
    }
    if (child.declaration->selector) {
      ownMatches.push_back(&child);
      continue;
    }
    if (const auto [first, added] = declared.try_emplace(nameOf(child), &child);
        !added && !nameOf(child).empty()) {
      reportTwinEntries(child, *first->second, session_);
    }
    addEntry(child, table);
  }
  for (const Node* match : ownMatches) {
    addMatch(*match, table);
  }
}

void TableBuilder::addEntry(const Node& layer, Table& table) {
  if (const auto position = table.entries.find(nameOf(layer))) {
    table.entries.replace(*position, layered(*table.entries.items()[*position], layer));
    return;
  }
  if (table.base) {
    checkOverrideName(layer, table.base->entries, session_);
  }
  const Entry& empty =
      entries_.emplace_back(Entry{.name = nameOf(layer), .classes = layer.declaration->classes});
  table.entries.append(
      layered(withMatches(empty, layer.tag == Tag::AssetMesh, table.matches), layer));
}

void TableBuilder::addMatch(const Node& layer, Table& table) {
  checkMatch(layer, table, session_);
  table.matches.push_back(&layer);
  for (std::size_t i = 0; i < table.entries.items().size(); ++i) {
    const Entry& entry = *table.entries.items()[i];
    table.entries.replace(i, withMatches(entry, entry.mesh != nullptr, std::array{&layer}));
  }
}

const Entry& TableBuilder::withMatches(const Entry& entry, bool isMesh,
                                       std::span<const Node* const> layers) {
  const Entry* result = &entry;
  session_.spend(layers.size());
  for (const Node* layer : layers) {
    result = matches(*layer, *result, isMesh) ? &layered(*result, *layer) : result;
  }
  return *result;
}

const Entry& TableBuilder::layered(const Entry& below, const Node& layer) {
  session_.spend(kStepsPerItem + below.classes.size());
  Entry& entry = entries_.emplace_back(below);
  entry.serial = entries_.size() - 1;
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
  Table table = earlier;
  table.node = later.node;
  table.base = &earlier;
  for (std::size_t i = 0; i < table.entries.items().size() && !later.matches.empty(); ++i) {
    if (const Entry& entry = *table.entries.items()[i]; !later.entries.find(entry.name)) {
      table.entries.replace(i, withMatches(entry, entry.mesh != nullptr, later.matches));
    }
  }
  for (const Entry* entry : later.entries.items()) {
    const auto position = table.entries.find(entry->name);
    if (!position) {
      table.entries.append(withMatches(*entry, entry->mesh != nullptr, earlier.matches));
      continue;
    }
    for (const Node* layer : entry->layers()) {
      table.entries.replace(*position, layered(*table.entries.items()[*position], *layer));
    }
  }
  for (const Table* child : later.children.items()) {
    addChild(*child, table);
  }
  table.matches.insert(table.matches.end(), later.matches.begin(), later.matches.end());
  table.pick = intersect(earlier.pick, later.pick);
  table.material = later.material ? later.material : earlier.material;
  table.transform = later.transform;
  table.gap = later.gap.empty() ? earlier.gap : later.gap;
  checkAssetKeepsTransform(*later.node, earlier, session_);
  return *(merges_[{&earlier, &later}] = &finish(std::move(table)));
}

const Table& TableBuilder::finish(Table table) {
  const Limits& limits = session_.workspace().context.limits;
  session_.spend(kStepsPerItem + table.entries.items().size() + table.children.items().size() +
                 table.matches.size());
  table.serial = tables_.size();
  table.levelsUp = 0;
  table.meshCount = 0;
  table.depth = 0;
  if (table.base) {
    table.depth = table.base->depth + 1;
    extended_[table.base->serial] = true;
  }
  for (const Entry* entry : table.entries.items()) {
    table.levelsUp = std::max(table.levelsUp, entry->levelsUp);
    table.meshCount += table.draws(*entry) ? 1 : 0;
  }
  for (const Table* child : table.children.items()) {
    table.levelsUp = std::max(table.levelsUp + 1, child->levelsUp) - 1;
    table.meshCount = std::min(table.meshCount + child->meshCount, limits.entities + 1);
    table.depth = std::max(table.depth, child->depth + 1);
  }
  if (table.depth > limits.depth) {
    throw PastLimit(
        {Code::LimitExceeded, table.node->place(),
         fmt::format("inheritance and nesting go deeper than the limit of {} levels", limits.depth),
         "raise it with --max-depth"});
  }
  return tables_.emplace_back(std::move(table));
}

}  // namespace worldc::xml3d
