#include "worldc/compiler/xml3d/asset_drawer.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "worldc/compiler/xml3d/inheritance_rules.h"
#include "worldc/format/support/text.h"

namespace worldc::xml3d {
namespace {

/// What a layer costs, in steps of the session's allowance.
constexpr std::uint64_t kStepsPerLayer = 20;

/// A model goes by the asset that it draws, so that equal models share one.
const Node* namingAssetOf(const Table* table) {
  while (table->base && (table->node->tag == Tag::Model || table->node->id.empty())) {
    table = table->base;
  }
  return table->node->tag == Tag::Asset ? table->node : nullptr;
}

}  // namespace

Scope& AssetDrawer::enter(const Table& table, const Node& drawer) {
  session_.addToInheritance(drawer);
  for (const Table* link = table.node == &drawer ? table.base : &table; link; link = link->base) {
    session_.addToInheritance(*link->node);
  }
  return scopes_.scopeOf(table);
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

Scope& AssetDrawer::ownerOf(Scope& scope, std::size_t position) {
  Scope& owner = scope.ownerOf(position);
  // Faults are excused now, so the base's other heirs must not be given what comes out.
  return heirs_ == Heirs::Checked && !owner.results.contains(position) ? scope : owner;
}

const DrawnAsset& AssetDrawer::drawScope(Scope& scope) {
  if (scope.drawn) {
    return *scope.drawn;
  }
  const Table& table = *scope.table;
  const Node* named = namingAssetOf(&table);
  DrawnAsset asset{named ? named->id : "", meshes_.materialOf(table.material), transformOf(scope)};
  asset.gap = table.gap;
  asset.named = named;
  const Members members =
      keeping_ == Keeping::Nothing ? scopes_.undrawnMembers(scope) : scope.drawnMembers();
  session_.spend(members.entries.size() + members.children.size());
  asset.meshes.reserve(members.entries.size());
  for (const std::size_t position : members.entries) {
    asset.meshes.push_back(&drawEntry(ownerOf(scope, position), position));
  }
  for (const std::size_t position : members.children) {
    asset.children.push_back(&drawScope(scopes_.childOf(scope, position)));
  }
  return scope.drawn.emplace(std::move(asset));
}

void AssetDrawer::checkScope(Scope& scope, bool isBase) {
  if (std::exchange(scope.checked, true)) {
    return;
  }
  const Table& table = *scope.table;
  meshes_.materialOf(table.material);
  meshes_.transformOf(table.transform);
  session_.spend(table.entries.size());
  for (std::size_t i = 0; i < table.entries.size(); ++i) {
    const Entry& entry = table.entries[i];
    expect(isBase && session_.hasReached(*entry.layer) ? Heirs::Checked : Heirs::Possible);
    const Data& data = evaluate(scope, i, nullptr);
    if (!entry.mesh) {
      meshes_.rules().checkFields(data);
    } else if (heirs_ == Heirs::Checked && !data.find("position")) {
      meshOf(entry, evaluator_.store().withGap(data, table.gap));
    } else {
      drawEntry(ownerOf(scope, i), i);
    }
  }
  // A sub-asset that it only inherits is checked with the asset that declares it.
  for (const auto& [position, child] : table.children.changes()) {
    const Node* declared = child->node;
    if (declared->document == table.node->document && declared > table.node &&
        declared < table.node + table.node->subtree().size()) {
      checkScope(scopes_.childOf(scope, position), isBase);
    }
  }
}

Chosen<std::optional<Matrix>> AssetDrawer::transformOf(Scope& scope) {
  Chosen<std::optional<Matrix>> transform = meshes_.transformOf(scope.table->transform);
  if (const auto position = scope.table->entries.find("_postTransform")) {
    if (const auto post =
            MeshResolver::matrixIn(evaluate(scope, *position, nullptr), "transform")) {
      transform.value = meshes_.finite(*post * transform.value.value_or(Matrix()),
                                       scope.table->entries[*position].layer->place());
    }
  }
  return transform;
}

/// `scope` is the entry's owner.
const DrawnMesh& AssetDrawer::drawEntry(Scope& scope, std::size_t position) {
  const Data& data = evaluate(scope, position, nullptr);
  std::optional<DrawnMesh>& mesh = scope.results[position].mesh;
  if (!mesh) {
    const std::string_view gap = scope.table->gap;
    mesh = meshOf(scope.table->entries[position],
                  gap.empty() ? data : evaluator_.store().withGap(data, gap));
  }
  return *mesh;
}

DrawnMesh AssetDrawer::meshOf(const Entry& entry, const Data& data) {
  const bool mayLackPosition = heirs_ != Heirs::None || entry.mesh->appearance->hidden;
  DrawnMesh mesh = meshes_.meshOf(*entry.mesh, data, mayLackPosition ? Reach::Unused : Reach::Used);
  mesh.name = entry.name;
  mesh.material = meshes_.materialOf(entry.material);
  mesh.transform = meshes_.transformOf(entry.mesh);
  mesh.hidden = entry.mesh->appearance->hidden;
  meshes_.applyMeshTransform(*entry.mesh, mesh);
  return mesh;
}

const Data& AssetDrawer::evaluate(Scope& scope, std::size_t position, const Token* via) {
  Scope& owner = ownerOf(scope, position);
  std::optional<Data>& result = owner.results[position].data;
  if (result) {
    return *result;
  }
  const Entry& entry = owner.table->entries[position];
  const Session::Descent descent(session_, &result, *entry.layer, via);
  if (descent.isCycle()) {
    return evaluator_.store().gapFor("a cycle");
  }
  return result.emplace(combine(owner, entry.layers()));
}

/// All layers are merged before any compute or filter runs, so a base's sees what heirs override.
Data AssetDrawer::combine(Scope& scope, const std::vector<const Node*>& layers) {
  Data data;
  const auto merge = [&](const Data& later) {
    evaluator_.store().merge(data, later);
    session_.spend(kStepsPerLayer + data.fields.size());
  };
  for (const Node* layer : layers) {
    for (const Token& path : layer->declaration->includes) {
      merge(include(scope, path));
    }
    merge(evaluator_.contentOf(*layer));
  }
  for (std::size_t i = 0; i < layers.size(); ++i) {
    evaluator_.applyCompute(*layers[i], data);
    checkKeep(layers, i, data, session_);
    Evaluator::applyFilter(*layers[i], data);
  }
  return data;
}

const Data& AssetDrawer::include(Scope& scope, const Token& path) {
  const auto refuse = [&](const Token& step, std::string message, std::string help) {
    session_.reportInherited(
        step.finding(Code::UnknownInclude, std::move(message), std::move(help)));
  };
  Scope* here = &scope;
  std::vector<Scope*> trail;  // A shared scope does not know its parent, so this is the way back.
  std::string_view rest = path.text;
  for (std::size_t dot = rest.find('.'); dot != std::string_view::npos; dot = rest.find('.')) {
    const Token step = path.with(rest.substr(0, dot));
    rest.remove_prefix(dot + 1);
    if (step.text != "parent") {
      const auto position = here->table->children.find(step.text);
      if (!position) {
        if (isNewFault(*here, step)) {
          refuse(step, fmt::format("there is no sub-asset {} to include from", quote(step.text)),
                 suggestName(step.text, here->table->children, session_));
        }
        return evaluator_.store().gapFor(step.text);
      }
      trail.push_back(std::exchange(here, &scopes_.childOf(*here, *position)));
    } else if (!trail.empty()) {
      here = trail.back();
      trail.pop_back();
    } else if (here->parent) {
      here = here->parent;
    } else if (heirs_ != Heirs::None) {
      return evaluator_.store().gapFor(path.text);
    } else {
      if (isNewFault(*here, step)) {
        refuse(step,
               fmt::format("{} refers to the parent of the outermost asset", quote(path.text)), "");
      }
      return evaluator_.store().gapFor(step.text);
    }
  }
  if (const auto position = here->table->entries.find(rest)) {
    return evaluate(*here, *position, &path);
  }
  if (const Token step = path.with(rest); isNewFault(*here, step)) {
    const bool inParent = here->parent && here->parent->table->entries.find(rest);
    refuse(step, fmt::format("there is no entry {} to include", quote(rest)),
           inParent ? fmt::format("did you mean 'parent.{}'?", rest)
                    : suggestName(rest, here->table->entries, session_));
  }
  return evaluator_.store().gapFor(rest);
}

/// Whether a step of an include that leads nowhere is to be reported now.
bool AssetDrawer::isNewFault(const Scope& scope, const Token& step) {
  return scope.table->gap.empty() && heirs_ != Heirs::Checked &&
         refusedSteps_.insert(step.text.data()).second;
}

}  // namespace worldc::xml3d
