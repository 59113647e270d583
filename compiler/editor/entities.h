#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "worldc/compiler/editor/parsed_file.h"
#include "worldc/format/behaviours/references.h"

namespace worldc::editor {

bool isEntityElement(const ParsedFile& world, const Element& element);

/// The attribute that gives an entity of that world its name.
inline std::string_view nameAttributeOf(const ParsedFile& world) {
  return world.kind == FileKind::Veml ? "tag" : "id";
}

/// The entities of a world's markup, for finding them as behaviours do.
class EntityFinder {
 public:
  explicit EntityFinder(const ParsedFile& world);
  EntityFinder(const EntityFinder&) = delete;
  EntityFinder& operator=(const EntityFinder&) = delete;

  /// `behaviour` is the element that has the reference, if that is in the world's own file.
  std::vector<const Element*> find(std::string_view reference, const Element* behaviour) const;

  struct Reference {
    std::string text;
    std::string path;
  };

  /// For each entity that has a name: that name, or its path if the name would not find it.
  std::vector<Reference> referencesFrom(const Element* behaviour) const;

 private:
  std::vector<Entity> readEntities();
  EntityIndex indexAround(const Element* element) const;

  const ParsedFile& world_;
  std::vector<const Element*> elements_;
  std::vector<Entity> entities_ = readEntities();
  behaviour::Outline outline_{entities_};
  behaviour::ReferenceFinder finder_{outline_};
};

}  // namespace worldc::editor
