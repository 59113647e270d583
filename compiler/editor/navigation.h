#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "worldc/compiler/editor/occurrences.h"

namespace worldc::editor {

/// By real path.
using FileEdits = std::map<Path, std::vector<TextEdit>>;

/// Answers questions about the name under the cursor, in all the files that can see it.
class Navigator {
 public:
  Navigator(Snapshot& snapshot, const ParsedFile& file, Position position);

  std::vector<FileRange> definitions();

  enum class Definitions : std::uint8_t { Include, Exclude };
  std::vector<FileRange> references(Definitions definitions);

  /// Nothing if there is no name. Both throw `Failure`, with the reason, rather than break a world.
  std::optional<TextEdit> prepareRename();
  FileEdits rename(const std::string& name);

 private:
  struct Found {
    const ParsedFile* file;
    const Occurrence* occurrence;
  };

  const FileNames& namesOf(const ParsedFile& file);
  /// The files that may have an occurrence of the symbol.
  std::vector<const ParsedFile*> filesInScope();
  std::vector<const ParsedFile*> filesOfVemlWorlds();
  std::vector<Found> findAll(const Symbol& symbol, std::span<const ParsedFile* const> files);
  std::vector<FileRange> definitionsByContext();
  void requireRenamable(std::span<const ParsedFile* const> files);
  void requireUnused(const std::string& name, std::span<const ParsedFile* const> files);

  Snapshot& snapshot_;
  const ParsedFile& file_;
  std::map<const ParsedFile*, FileNames> names_;
  const Occurrence* chosen_ = nullptr;
};

}  // namespace worldc::editor
