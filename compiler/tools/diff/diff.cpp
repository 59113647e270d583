#include "worldc/compiler/tools/diff/diff.h"

#include <algorithm>
#include <iterator>
#include <map>

#include "worldc/compiler/tools/diff/library_edits.h"
#include "worldc/format/support/text.h"
#include "worldc/format/support/url.h"

namespace worldc::diff {
namespace {

/// Gives each branch that has no partner, by its top, with the count of such entities below it.
template <class HasPartner>
std::map<EntityIndex, std::uint64_t> branchesWithout(const IndexedWorld& side,
                                                     HasPartner hasPartner) {
  std::map<EntityIndex, std::uint64_t> branches;
  std::vector<EntityIndex> topOf(side.size());
  for (std::size_t offset = 0; offset < side.size(); ++offset) {
    const EntityIndex entity = entityAt(offset);
    if (const EntityIndex parent = side[entity].parent; !hasPartner(entity)) {
      topOf[offset] = hasPartner(parent) ? entity : topOf[offsetOf(parent)];
      branches[topOf[offset]] += topOf[offset] == entity ? 0U : 1U;
    }
  }
  return branches;
}

Value pathsValue(const IndexedWorld& side, std::span<const EntityIndex> siblings) {
  std::vector<Value> steps(siblings.size());
  std::ranges::transform(siblings, steps.begin(), [&](EntityIndex sibling) {
    return Value{Value::Form::Authored, side.paths().step(sibling)};
  });
  return listValue(steps);
}

class Differ {
 public:
  explicit Differ(const Comparison& comparison)
      : comparison_(comparison),
        before_(comparison.before),
        after_(comparison.after),
        matching_(comparison.matching) {}

  Diff run() && {
    compareFields();
    LibraryEdits::Sorted library = library_.sort();
    for (auto& [entity, change] : library.ofOneEntity) {
      modified_[entity].push_back(std::move(change));
    }
    listModified(EntityIndex::None);
    listEntities();
    std::ranges::move(library.shared, std::back_inserter(diff_.changes));
    listFiles();
    return std::move(diff_);
  }

 private:
  void compareFields() {
    keep(EntityIndex::None, editsOfWorld(comparison_));
    compareOrder(EntityIndex::None, EntityIndex::None);
    for (std::size_t offset = 0; offset < after_.size(); ++offset) {
      const EntityIndex entity = entityAt(offset);
      if (const std::optional<EntityIndex> old = matching_.oldOf(entity)) {
        keep(entity, editsOfEntity(comparison_, *old, entity));
        compareOrder(*old, entity);
      }
    }
  }

  void keep(EntityIndex entity, Edits edits) {
    for (const Link& link : edits.links) {
      library_.follow(entity, link);
    }
    std::ranges::move(edits.grids, std::back_inserter(diff_.grids));
    if (!edits.ofModelFile.empty()) {
      files_[fileNameOfUrl(meshFilesOf(after_[entity].kind)->main.text)].fields =
          std::move(edits.ofModelFile);
    }
    if (!edits.fields.empty()) {
      modified_[entity] = std::move(edits.fields);
    }
  }

  /// Shows the children that stayed, from the first that is out of place to the last. Both lists
  /// have the old names, so that a shifted `[n]` cannot hide the change.
  void compareOrder(EntityIndex oldParent, EntityIndex newParent) {
    std::vector<EntityIndex> newOrder;
    for (const EntityIndex child : after_.childrenOf(newParent)) {
      if (const auto old = matching_.oldOf(child); old && before_[*old].parent == oldParent) {
        newOrder.push_back(*old);
      }
    }
    if (std::ranges::is_sorted(newOrder)) {
      return;
    }
    std::vector<EntityIndex> oldOrder = newOrder;
    std::ranges::sort(oldOrder);
    const auto [oldFirst, newFirst] = std::ranges::mismatch(oldOrder, newOrder);
    const auto [oldLast, newLast] =
        std::mismatch(oldOrder.rbegin(), oldOrder.rend(), newOrder.rbegin());
    modified_[newParent].push_back({"children", pathsValue(before_, {oldFirst, oldLast.base()}),
                                    pathsValue(before_, {newFirst, newLast.base()})});
  }

  void listEntities() {
    for (const auto& [top, descendants] : branchesWithout(
             before_, [this](EntityIndex e) { return matching_.newOf(e).has_value(); })) {
      listBranch(ChangeKind::Removed, before_, top, descendants);
    }
    const auto added =
        branchesWithout(after_, [this](EntityIndex e) { return matching_.oldOf(e).has_value(); });
    for (std::size_t offset = 0; offset < after_.size(); ++offset) {
      const EntityIndex entity = entityAt(offset);
      if (const std::optional<EntityIndex> old = matching_.oldOf(entity)) {
        listPlace(*old, entity);
        listModified(entity);
      } else if (const auto branch = added.find(entity); branch != added.end()) {
        listBranch(ChangeKind::Added, after_, entity, branch->second);
      }
    }
  }

  void listBranch(ChangeKind kind, const IndexedWorld& side, EntityIndex top,
                  std::uint64_t descendants) {
    FieldChange what{.field = "kind",
                     .after = {Value::Form::Summary, std::string(kindName(side[top].kind))}};
    EntityPair pair{.after = top};
    if (kind == ChangeKind::Removed) {
      std::swap(what.before, what.after);
      std::swap(pair.before, pair.after);
    }
    diff_.changes.push_back({.kind = kind,
                             .path = side.paths().path(top),
                             .descendants = descendants,
                             .fields = {std::move(what)},
                             .entities = {pair}});
  }

  void listPlace(EntityIndex oldEntity, EntityIndex newEntity) {
    const Entity& a = before_[oldEntity];
    const Entity& b = after_[newEntity];
    const auto list = [&](ChangeKind kind, FieldChange what) {
      diff_.changes.push_back({.kind = kind,
                               .path = after_.paths().path(newEntity),
                               .oldPath = before_.paths().path(oldEntity),
                               .fields = {std::move(what)},
                               .entities = {{oldEntity, newEntity}}});
    };
    if (matching_.newOf(a.parent) != b.parent) {
      list(ChangeKind::Moved, {"parent",
                               {Value::Form::Summary, pathOf(before_, a.parent)},
                               {Value::Form::Summary, pathOf(after_, b.parent)}});
    }
    if (a.name != b.name) {
      list(ChangeKind::Renamed,
           {"name", {Value::Form::Authored, a.name}, {Value::Form::Authored, b.name}});
    }
  }

  void listModified(EntityIndex entity) {
    if (auto edits = modified_.extract(entity)) {
      diff_.changes.push_back(
          {.subject = entity == EntityIndex::None ? Subject::World : Subject::Entity,
           .path = pathOf(after_, entity),
           .fields = std::move(edits.mapped())});
      if (entity != EntityIndex::None) {
        diff_.changes.back().entities = {{matching_.oldOf(entity).value(), entity}};
      }
    }
  }

  void listFiles() {
    const Describer describe(after_.world().library, after_.paths());
    std::map<std::string, FieldChange> files;
    for (const EmbeddedFile& file : before_.world().files) {
      files[file.name].before = describe(file);
    }
    for (const EmbeddedFile& file : after_.world().files) {
      files[file.name].after = describe(file);
    }
    for (auto& [name, content] : files) {
      if (content.before != content.after) {
        Change& change = files_[name];
        change.kind = content.before == Value()  ? ChangeKind::Added
                      : content.after == Value() ? ChangeKind::Removed
                                                 : ChangeKind::Modified;
        content.field = "content";
        change.fields.insert(change.fields.begin(), std::move(content));
      }
    }
    listUsersOfModels();
    for (auto& [name, change] : files_) {
      change.subject = Subject::File;
      change.path = name;
      diff_.changes.push_back(std::move(change));
    }
  }

  void listUsersOfModels() {
    for (std::size_t offset = 0; offset < after_.size() && !files_.empty(); ++offset) {
      const EntityIndex entity = entityAt(offset);
      const MeshFiles* mesh = meshFilesOf(after_[entity].kind);
      const auto file = mesh ? files_.find(fileNameOfUrl(mesh->main.text)) : files_.end();
      if (const std::optional<EntityIndex> old = matching_.oldOf(entity);
          old && file != files_.end() && file->second.kind == ChangeKind::Modified) {
        file->second.instances.push_back(after_.paths().path(entity));
        file->second.entities.push_back({*old, entity});
      }
    }
  }

  static std::string pathOf(const IndexedWorld& side, EntityIndex entity) {
    return entity == EntityIndex::None ? "/" : side.paths().path(entity);
  }

  const Comparison& comparison_;
  const IndexedWorld& before_;
  const IndexedWorld& after_;
  const Matching& matching_;
  LibraryEdits library_{comparison_};
  std::map<EntityIndex, std::vector<FieldChange>> modified_;  ///< None stands for the world.
  std::map<std::string, Change> files_;
  Diff diff_;
};

std::optional<Origin> originAt(const SourceLines& lines, std::size_t line) {
  return line == 0 ? std::nullopt : std::optional(Origin{lines.file, line});
}

std::optional<Origin> originOf(const SourceLines& lines, EntityIndex entity) {
  return originAt(lines,
                  offsetOf(entity) < lines.entities.size() ? lines.entities[offsetOf(entity)] : 0);
}

std::optional<Origin> originOf(const std::map<std::string, Origin>& byName, std::string_view path) {
  const auto found = byName.find(percentDecode(path.substr(1)));
  return found == byName.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Origin> originOf(const Change& change, const SourceLines& before,
                               const SourceLines& after) {
  switch (change.subject) {
    case Subject::World:
      return originAt(after, change.fields.front().field.starts_with("metadata")
                                 ? after.metadata
                                 : after.environment);
    case Subject::Asset: return originOf(after.assets, change.path);
    case Subject::Material: return originOf(after.materials, change.path);
    case Subject::File: return std::nullopt;
    case Subject::Entity:
    case Subject::Data: break;
  }
  return change.kind == ChangeKind::Removed ? originOf(before, change.entities.front().before)
                                            : originOf(after, change.entities.front().after);
}

}  // namespace

Change changeOfWhole(ChangeKind kind, std::uint64_t entities) {
  const Value count{Value::Form::Summary, countOf(entities, "entity")};
  return {.kind = kind,
          .subject = Subject::World,
          .path = "/",
          .fields = {{"entities", kind == ChangeKind::Added ? Value() : count,
                      kind == ChangeKind::Added ? count : Value()}}};
}

void unifyLineEnds(World& world) {
  for (EmbeddedFile& file : world.files) {
    const std::string_view bytes = file.content.chars();
    if (bytes.find('\0') != std::string_view::npos) {
      continue;
    }
    std::vector<std::uint8_t> text;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      if (!bytes.substr(i).starts_with("\r\n")) {
        text.push_back(static_cast<std::uint8_t>(bytes[i]));
      }
    }
    file.content = Array(std::move(text));
  }
}

void locate(Diff& diff, const SourceLines& before, const SourceLines& after) {
  for (Change& change : diff.changes) {
    change.source = originOf(change, before, after);
  }
}

Diff compare(const World& before, const World& after, Tolerance tolerance) {
  const IndexedWorld oldSide(before);
  const IndexedWorld newSide(after);
  const Matching matching(oldSide, newSide);
  return Differ({oldSide, newSide, matching, tolerance}).run();
}

}  // namespace worldc::diff
