#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "worldc/compiler/editor/text.h"
#include "worldc/compiler/files/file_system.h"
#include "worldc/compiler/options.h"
#include "worldc/validator/source.h"

namespace worldc::editor {

/// A file that is open in the editor, whose text replaces that on disk.
struct Document {
  Path file;  ///< With the links of its folder resolved.
  Text text;
  std::int64_t version = 0;
  /// How the file on disk starts, if that alone tells its encoding. An editor does not say.
  std::optional<Encoding> markedEncoding;

  /// What the file would hold if the editor saved it with that text.
  std::string bytesOf(std::string_view content) const;
  std::string bytes() const { return bytesOf(text.content()); }
};

/// All that the editor and the command line have said.
struct Session {
  CompileOptions flags;
  unsigned threads = 1;
  std::vector<Path> folders;           ///< Those that the editor has open, as real paths.
  std::map<Path, Document> documents;  ///< By real path.

  /// Null if the file is not open.
  const Document* find(const Path& real) const;

  /// That of the open document, or else of the file, decoded. Nothing if it cannot be read.
  std::optional<Text> textOf(const Path& real, FileSystem& files) const;
};

std::optional<Encoding> markedEncodingOnDisk(const Path& file);

}  // namespace worldc::editor
