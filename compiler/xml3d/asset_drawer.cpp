#include "worldc/compiler/xml3d/asset_drawer.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "worldc/compiler/xml3d/inheritance_rules.h"
#include "worldc/format/support/text.h"

namespace worldc::xml3d {
namespace {

/// What a scope and a layer cost, in steps of the session's allowance.
constexpr std::uint64_t kStepsPerScope = 100;
constexpr std::uint64_t kStepsPerLayer = 20;

/// A model goes by the asset that it draws, so that equal models share one.
std::string_view assetNameOf(const Table* table) {
  while (table->base && (table->node->tag == Tag::Model || table->node->id.empty())) {
    table = table->base;
  }
  return table->node->tag == Tag::Asset ? table->node->id : "";
}

}  // namespace

AssetDrawer::Scope& AssetDrawer::enter(const Table& table, const Node& drawer) {
  std::vector<const Node*> chain{&drawer};
  for (const Table* link = table.node == &drawer ? table.base : &table; link; link = link->base) {
    chain.push_back(link->node);
  }
  session_.setInheritance(std::move(chain));
  return scopeOf(table, nullptr);
}

const DrawnAsset& AssetDrawer::draw(const Table& table, const Node& drawer) {
  const DrawnAsset& drawn = drawScope(enter(table, drawer));
  if (table.node->tag == Tag::Model) {
    checkOverridesAreUsed(table, session_);
  }
  return drawn;
}

void AssetDrawer::checkAlone(const Table& table, bool isBase) {
  checkScope(enter(table, *table.node), isBase);
  expect(Heirs::None);
}

void AssetDrawer::expect(Heirs heirs) {
  heirs_ = heirs;
  evaluator_.calls().expect(heirs);
}

AssetDrawer::Scope& AssetDrawer::scopeOf(const Table& table, Scope* parent) {
  const bool shared = table.levelsUp == 0 || !parent;
  if (Scope* known = sharedScopes_[table.serial]; shared && known) {
    return *known;
  }
  session_.spend(kStepsPerScope + table.entries.items().size());
  Scope& scope = scopes_.emplace_back(Scope{
      &table, shared ? nullptr : parent, std::vector<const Data*>(table.entries.items().size())});
  if (shared) {
    sharedScopes_[table.serial] = &scope;
  }
  return scope;
}

AssetDrawer::Scope& AssetDrawer::childOf(Scope& scope, std::size_t position) {
  Scope*& child = scope.children[position];
  return *(child ? child : child = &scopeOf(*scope.table->children.items()[position], &scope));
}

const DrawnAsset& AssetDrawer::drawScope(Scope& scope) {
  if (scope.drawn) {
    return *scope.drawn;
  }
  const Table& table = *scope.table;
  DrawnAsset asset{assetNameOf(&table), meshes_.materialOf(table.material), transformOf(scope)};
  for (std::size_t i = 0; i < table.entries.items().size(); ++i) {
    if (table.draws(*table.entries.items()[i])) {
      asset.meshes.push_back(&drawEntry(scope, i));
    }
  }
  for (std::size_t i = 0; i < table.children.items().size(); ++i) {
    if (table.children.items()[i]->meshCount > 0) {
      asset.children.push_back(&drawScope(childOf(scope, i)));
    }
  }
  asset.gap = table.gap;
  asset.serial = assets_.size();
  return *(scope.drawn = &assets_.emplace_back(std::move(asset)));
}

void AssetDrawer::checkScope(Scope& scope, bool isBase) {
  if (std::exchange(scope.checked, true)) {
    return;
  }
  const Table& table = *scope.table;
  meshes_.materialOf(table.material);
  meshes_.transformOf(table.transform);
  for (std::size_t i = 0; i < table.entries.items().size(); ++i) {
    const Entry& entry = *table.entries.items()[i];
    expect(isBase && session_.hasReached(*entry.layer) ? Heirs::Checked : Heirs::Possible);
    if (entry.mesh) {
      drawEntry(scope, i);
    } else {
      meshes_.rules().checkFields(evaluate(scope, i, nullptr));
    }
  }
  // A sub-asset that it only inherits is checked with the asset that declares it.
  for (std::size_t i = 0; i < table.children.items().size(); ++i) {
    const Node* declared = table.children.items()[i]->node;
    if (declared->document == table.node->document && declared > table.node &&
        declared < table.node + table.node->subtree().size()) {
      checkScope(childOf(scope, i), isBase);
    }
  }
}

Chosen<std::optional<Matrix>> AssetDrawer::transformOf(Scope& scope) {
  Chosen<std::optional<Matrix>> transform = meshes_.transformOf(scope.table->transform);
  if (const auto position = scope.table->entries.find("_postTransform")) {
    if (const auto post =
            MeshResolver::matrixIn(evaluate(scope, *position, nullptr), "transform")) {
      transform.value = meshes_.finite(*post * transform.value.value_or(Matrix()),
                                       scope.table->entries.items()[*position]->layer->place());
    }
  }
  return transform;
}

const DrawnMesh& AssetDrawer::drawEntry(Scope& scope, std::size_t position) {
  const Entry& entry = *scope.table->entries.items()[position];
  const Data* data = &evaluate(scope, position, nullptr);
  if (!scope.table->gap.empty() || (heirs_ == Heirs::Checked && !data->find("position"))) {
    Data incomplete = *data;
    incomplete.addGap(scope.table->gap);
    data = &evaluator_.store().keep(std::move(incomplete));
  }
  if (const DrawnMesh* last = memos_[entry.serial].mesh; last && last->data == data) {
    return *last;
  }
  const bool mayLackPosition = heirs_ != Heirs::None || entry.mesh->appearance->hidden;
  DrawnMesh& mesh =
      meshes_.meshOf(*entry.mesh, *data, mayLackPosition ? Reach::Unused : Reach::Used);
  mesh.name = entry.name;
  mesh.material = meshes_.materialOf(entry.material);
  mesh.transform = meshes_.transformOf(entry.mesh);
  mesh.hidden = entry.mesh->appearance->hidden;
  meshes_.applyMeshTransform(*entry.mesh, mesh);
  return *(memos_[entry.serial].mesh = &mesh);
}

const Data& AssetDrawer::evaluate(Scope& scope, std::size_t position, const Token* via) {
  const Data*& result = scope.results[position];
  if (result) {
    return *result;
  }
  const Entry& entry = *scope.table->entries.items()[position];
  const Session::Descent descent(session_, static_cast<const void*>(&result), *entry.layer, via);
  if (descent.isCycle()) {
    return evaluator_.store().keep(Data{.gaps = {"a cycle"}});
  }
  const std::vector<const Node*> layers = entry.layers();
  std::vector<const Data*> included;
  for (const Node* layer : layers) {
    session_.spend(kStepsPerLayer * (1 + layer->declaration->includes.size()));
    for (const Token& path : layer->declaration->includes) {
      included.push_back(&include(scope, path));
    }
  }
  Memo& memo = memos_[entry.serial];
  if (!memo.data || memo.included != included) {
    memo.data = &evaluator_.store().keep(combine(layers, included));
    memo.included = std::move(included);
  }
  return *(result = memo.data);
}

/// All layers are merged before any compute or filter runs, so a base's sees what heirs override.
Data AssetDrawer::combine(const std::vector<const Node*>& layers,
                          const std::vector<const Data*>& included) {
  Data data;
  auto next = included.begin();
  for (const Node* layer : layers) {
    for (std::size_t i = 0; i < layer->declaration->includes.size(); ++i) {
      evaluator_.store().merge(data, **next++);
      session_.spend(data.fields.size());
    }
    evaluator_.store().merge(data, evaluator_.contentOf(*layer));
    session_.spend(data.fields.size());
  }
  for (std::size_t i = 0; i < layers.size(); ++i) {
    evaluator_.applyCompute(*layers[i], data);
    checkKeep(layers, i, data, session_);
    Evaluator::applyFilter(*layers[i], data);
  }
  return data;
}

const Data& AssetDrawer::include(Scope& scope, const Token& path) {
  // A shared scope does not know its parent, so the way down is remembered.
  std::vector<Scope*> trail{&scope};
  std::string_view rest = path.text;
  for (std::size_t dot = rest.find('.'); dot != std::string_view::npos; dot = rest.find('.')) {
    const Token step = path.with(rest.substr(0, dot));
    rest.remove_prefix(dot + 1);
    Scope& here = *trail.back();
    if (step.text != "parent") {
      const auto position = here.table->children.find(step.text);
      if (!position) {
        return refuseInclude(
            here, step, fmt::format("there is no sub-asset {} to include from", quote(step.text)),
            vocabularyHelp(step.text, here.table->children.names()));
      }
      trail.push_back(&childOf(here, *position));
    } else if (trail.size() > 1) {
      trail.pop_back();
    } else if (here.parent) {
      trail.back() = here.parent;
    } else if (heirs_ != Heirs::None) {
      return evaluator_.store().keep(Data{.gaps = {path.text}});
    } else {
      return refuseInclude(
          here, step,
          fmt::format("{} refers to the parent of the outermost asset", quote(path.text)), "");
    }
  }
  Scope& owner = *trail.back();
  if (const auto position = owner.table->entries.find(rest)) {
    return evaluate(owner, *position, &path);
  }
  const bool inParent = owner.parent && owner.parent->table->entries.find(rest);
  return refuseInclude(owner, path.with(rest),
                       fmt::format("there is no entry {} to include", quote(rest)),
                       inParent ? fmt::format("did you mean 'parent.{}'?", rest)
                                : vocabularyHelp(rest, owner.table->entries.names()));
}

const Data& AssetDrawer::refuseInclude(const Scope& scope, const Token& step, std::string message,
                                       std::string help) {
  if (scope.table->gap.empty() && heirs_ != Heirs::Checked) {
    session_.reportInherited(
        step.finding(Code::UnknownInclude, std::move(message), std::move(help)));
  }
  return evaluator_.store().keep(Data{.gaps = {step.text}});
}

}  // namespace worldc::xml3d
