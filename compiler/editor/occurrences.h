#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "worldc/compiler/editor/assets.h"
#include "worldc/compiler/editor/snapshot.h"

namespace worldc::editor {

enum class SymbolKind : std::uint8_t {
  File,
  Id,     ///< Of an XML3D element.
  Entry,  ///< Of an asset, shared by all the assets that have its furthest base.
  // These belong to a VEML world, its scripts and its scenarios.
  Tag,  ///< Shared by all the entities that have it.
  Uuid,
  Service,
  Global,
};

/// Something that has a name. Two that are equal are the same, within the files that can see them.
struct Symbol {
  SymbolKind kind;
  std::string name;   ///< A file's is its real path.
  Declaration owner;  ///< The file of an id, and the furthest base of an entry.

  bool operator==(const Symbol&) const = default;
};

enum class Use : std::uint8_t {
  Reference,
  Definition,
  Shorthand,  ///< In `{name}`, where it is the name of a property too.
};

struct Occurrence {
  Symbol symbol;
  Span span;
  Use use = Use::Reference;
  /// The asset that an entry is looked for in, or the behaviour that names an entity.
  Declaration context;
  std::string_view entityPath;  ///< A behaviour's reference, up to the end of this step.
};

/// All the names in one file.
struct FileNames {
  std::vector<Occurrence> occurrences;
  std::vector<std::string> localNames;  ///< Those that its JavaScript declares within functions.
  /// Some script of it has a syntax error, so its occurrences are only guesses.
  bool hasFaultyScript = false;
};

FileNames namesIn(Snapshot& snapshot, const ParsedFile& file);

}  // namespace worldc::editor
