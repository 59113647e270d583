#include "worldc/compiler/tools/dump/tree.h"

#include <fmt/ranges.h>

#include "worldc/format/behaviours/outline.h"
#include "worldc/format/model/drawing.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

std::string remarksOn(const Entity& entity, const Library& library) {
  std::vector<std::string> remarks{std::string(kindName(entity.kind))};
  if (const MeshFiles* files = meshFilesOf(entity.kind)) {
    remarks.push_back(files->main.text);
  } else if (const Ref<Asset> asset = assetOf(entity.kind).asset) {
    remarks.push_back(library[asset].name);
  }
  for (const Behaviour& behaviour : entity.behaviours) {
    remarks.push_back(kebabCase(alternativeName(behaviour)));
  }
  remarks.emplace_back(entity.hidden ? "hidden" : "");
  std::erase(remarks, "");
  return fmt::format("{}", fmt::join(remarks, ", "));
}

}  // namespace

void writeTree(const World& world, Sink& sink) {
  const behaviour::Outline outline(world.entities);
  struct Level {
    EntityIndex entity;
    std::size_t indentBytes;
  };
  std::vector<Level> open{{EntityIndex::None, 0}};
  std::string indent;
  sink.write("/\n");
  for (std::size_t offset = 0; offset < world.entities.size(); ++offset) {
    const Entity& entity = world.entities[offset];
    while (open.back().entity != entity.parent) {
      open.pop_back();
    }
    indent.resize(open.back().indentBytes);
    const std::size_t next = offsetOf(outline.endOf(entityAt(offset)));
    const bool last = next == world.entities.size() || world.entities[next].parent != entity.parent;
    sink.write(fmt::format("{}{} {} ({})\n", indent, last ? "└──" : "├──",
                           inert(outline.paths().step(entityAt(offset))),
                           inert(remarksOn(entity, world.library))));
    indent += last ? "    " : "│   ";
    open.push_back({entityAt(offset), indent.size()});
  }
}

}  // namespace worldc
