#pragma once

// The requests about a place in an open document.

#include <span>
#include <string_view>

#include "worldc/cli/lsp/message.h"
#include "worldc/cli/lsp/results.h"

namespace worldc::lsp {

struct Request {
  /// It is parsed on first use.
  const editor::ParsedFile& file() const { return *snapshot.parse(real); }

  Field params;
  editor::Snapshot& snapshot;
  const editor::Path& real;
  std::span<const editor::Problem> problems;  ///< Empty unless the method needs them.
};

struct Method {
  std::string_view name;
  void (*answer)(const Request& request, ResultWriter& result);
  bool needsProblems = false;
};

/// Null if the server has no such method.
const Method* findMethod(std::string_view name);

}  // namespace worldc::lsp
