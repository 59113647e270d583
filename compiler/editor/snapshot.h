#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "worldc/compiler/editor/parsed_file.h"
#include "worldc/compiler/editor/session.h"
#include "worldc/compiler/project/projects.h"

namespace worldc::editor {

/// The open documents and the disk at one moment, and how their files belong together. Each
/// request has its own, so nothing in it can go stale.
class Snapshot {
 public:
  explicit Snapshot(const Session& session);

  const Session& session() const { return session_; }
  const std::shared_ptr<FileSystem>& files() const { return files_; }

  /// The flags alone if the project's `worldc.toml` is faulty.
  const CompileOptions& optionsFor(const Path& file);

  /// The real path that references in the file may not leave; empty if there is none.
  Path rootOf(const Path& file);

  /// Null if the file cannot be read.
  const ParsedFile* parse(const Path& file);

  /// The path that a URL in that file stands for, as its language reads it.
  std::string resolve(const ParsedFile& from, std::string_view url);
  /// The real path of the file that the URL names, if references may use it.
  std::optional<Path> locate(const ParsedFile& from, std::string_view url);
  /// Null unless the URL leads to XML3D. One that starts with `#` leads to its own file.
  const ParsedFile* follow(const ParsedFile& from, std::string_view url);

  /// Without those in its subfolders.
  std::vector<Path> sourcesIn(const Path& folder);
  /// The sources of the file's project whose text may have the name in it.
  std::vector<const ParsedFile*> sourcesMentioning(std::string_view name, const Path& near);

  /// The scripts that a VEML world lists, or the style sheets that a page links.
  std::vector<const ParsedFile*> filesLinkedBy(const ParsedFile& world);
  /// The reverse.
  std::vector<const ParsedFile*> worldsLinking(const Path& real);

  /// The world beside the scenario whose name starts the scenario's, or else the one there that
  /// has most of its entities. Null if none has any.
  const ParsedFile* worldOf(const ParsedFile& scenario);
  std::vector<const ParsedFile*> scenariosOf(const ParsedFile& world);

 private:
  std::vector<Path> sourcesOfProject(const Path& near);

  const Session& session_;
  std::shared_ptr<FileSystem> files_;
  Projects projects_;
  std::map<Path, std::unique_ptr<const ParsedFile>> parsed_;
  std::map<const ParsedFile*, const ParsedFile*> worldsOfScenarios_;
};

/// Whether the text of a VEML `<script>` is the name of a file rather than code.
bool namesScriptFile(std::string_view text);

}  // namespace worldc::editor
