#pragma once

#include <optional>
#include <span>

#include "worldc/cli/lsp/uris.h"
#include "worldc/compiler/editor/actions.h"
#include "worldc/compiler/editor/completion.h"
#include "worldc/compiler/editor/hover.h"
#include "worldc/compiler/editor/navigation.h"
#include "worldc/compiler/editor/outline.h"
#include "worldc/compiler/tools/json_writer.h"

namespace worldc::lsp {

inline constexpr std::string_view kQuickFix = "quickfix";
inline constexpr std::string_view kFixAll = "source.fixAll.worldc";

/// What the editor has said that it understands.
struct ClientCapabilities {
  bool snippets = false;
  bool nestedSymbols = false;
};

/// Writes the values that the server sends, as the protocol has them.
class ResultWriter {
 public:
  ResultWriter(JsonWriter& json, const Uris& uris, const ClientCapabilities& client)
      : json_(json), uris_(uris), client_(client) {}

  void null() { json_.null(); }
  void capabilities();
  /// `version` is absent for a file that is not open.
  void diagnostics(const editor::Path& file, std::optional<std::int64_t> version,
                   std::span<const editor::Problem> problems);
  void actions(const editor::Path& file, std::span<const editor::Action> all);
  void completions(const editor::Text& text, std::size_t offset,
                   std::span<const editor::Completion> all);
  void hover(const editor::Hover& shown);
  void locations(std::span<const editor::FileRange> all);
  void renameRange(const editor::TextEdit& name);
  void workspaceEdit(const editor::FileEdits& edits);
  void outline(const editor::Path& file, std::span<const editor::OutlineItem> items);

 private:
  template <class Items, class Write>
  void array(const Items& items, const Write& write) {
    json_.beginArray();
    for (const auto& item : items) {
      write(item);
    }
    json_.end();
  }

  void range(std::string_view key, const editor::Range& value);
  void location(const editor::FileRange& place);
  void edit(const editor::TextEdit& change);
  void markdown(std::string_view key, std::string_view text);
  void diagnostic(const editor::Problem& problem);
  void flatSymbols(const editor::Path& file, std::span<const editor::OutlineItem> items,
                   std::string_view container);

  JsonWriter& json_;
  const Uris& uris_;
  const ClientCapabilities& client_;
};

}  // namespace worldc::lsp
