#include "worldc/cli/lsp/results.h"

#include <array>

#include <fmt/core.h>

namespace worldc::lsp {
namespace {

/// The protocol's numbers, in the order of our own enumerations.
constexpr auto kSeverities = std::to_array({3, 2, 1});
constexpr auto kCompletionKinds = std::to_array({7, 10, 22, 20, 18, 3, 17, 19});
constexpr auto kSymbolKinds = std::to_array({3, 19, 5, 8, 24, 12});

template <class Table, class Enumeration>
int numberIn(const Table& table, Enumeration value) {
  return table.at(static_cast<std::size_t>(value));
}

}  // namespace

void ResultWriter::capabilities() {
  constexpr int kIncrementalSync = 2;
  const auto strings = [&](std::string_view key, std::initializer_list<std::string_view> all) {
    json_.key(key);
    array(all, [&](std::string_view text) { json_.string(text); });
  };
  json_.beginObject();
  json_.key("serverInfo").beginObject();
  json_.key("name").string("worldc");
  json_.key("version").string(WORLDC_VERSION);
  json_.end();
  json_.key("capabilities").beginObject();
  json_.key("positionEncoding").string("utf-16");
  json_.key("textDocumentSync").beginObject();
  json_.key("openClose").boolean(true);
  json_.key("change").number(kIncrementalSync);
  json_.key("save").boolean(true);
  json_.end();
  json_.key("codeActionProvider").beginObject();
  strings("codeActionKinds", {kQuickFix, kFixAll});
  json_.end();
  json_.key("completionProvider").beginObject();
  strings("triggerCharacters", {"<", "/", "\"", "'", "#", ":"});
  json_.end();
  json_.key("renameProvider").beginObject();
  json_.key("prepareProvider").boolean(true);
  json_.end();
  for (const char* feature : {"hover", "definition", "references", "documentSymbol"}) {
    json_.key(fmt::format("{}Provider", feature)).boolean(true);
  }
  json_.end();
  json_.end();
}

void ResultWriter::range(std::string_view key, const editor::Range& value) {
  json_.key(key).verbatim(
      fmt::format(R"({{"start":{{"line":{},"character":{}}},"end":{{"line":{},"character":{}}}}})",
                  value.start.line, value.start.character, value.end.line, value.end.character));
}

void ResultWriter::location(const editor::FileRange& place) {
  json_.beginObject();
  json_.key("uri").string(uris_.uriOf(place.file));
  range("range", place.range);
  json_.end();
}

void ResultWriter::edit(const editor::TextEdit& change) {
  json_.beginObject();
  range("range", change.range);
  json_.key("newText").string(change.text);
  json_.end();
}

void ResultWriter::markdown(std::string_view key, std::string_view text) {
  json_.key(key).beginObject();
  json_.key("kind").string("markdown");
  json_.key("value").string(text);
  json_.end();
}

void ResultWriter::diagnostic(const editor::Problem& problem) {
  json_.beginObject();
  range("range", problem.range);
  json_.key("severity").number(numberIn(kSeverities, problem.severity));
  if (problem.code) {
    json_.key("code").string(infoOf(*problem.code).name);
  }
  json_.key("source").string("worldc");
  json_.key("message").string(printable(problem.message) +
                              (problem.help.empty() ? "" : "\nhelp: " + printable(problem.help)));
  if (!problem.related.empty()) {
    json_.key("relatedInformation");
    array(problem.related, [&](const editor::Problem::Related& related) {
      json_.beginObject();
      json_.key("location");
      location(related.place);
      json_.key("message").string(printable(related.message));
      json_.end();
    });
  }
  json_.end();
}

void ResultWriter::diagnostics(const editor::Path& file, std::optional<std::int64_t> version,
                               std::span<const editor::Problem> problems) {
  json_.beginObject();
  json_.key("uri").string(uris_.uriOf(file));
  if (version) {
    json_.key("version").number(*version);
  }
  json_.key("diagnostics");
  array(problems, [&](const editor::Problem& problem) { diagnostic(problem); });
  json_.end();
}

void ResultWriter::actions(const editor::Path& file, std::span<const editor::Action> all) {
  array(all, [&](const editor::Action& action) {
    json_.beginObject();
    json_.key("title").string(printable(action.title));
    json_.key("kind").string(action.kind == editor::ActionKind::FixAll ? kFixAll : kQuickFix);
    json_.key("isPreferred").boolean(action.kind == editor::ActionKind::Fix);
    if (action.problem) {
      json_.key("diagnostics").beginArray();
      diagnostic(*action.problem);
      json_.end();
    }
    json_.key("edit");
    workspaceEdit({{file, action.edits}});
    json_.end();
  });
}

void ResultWriter::completions(const editor::Text& text, std::size_t offset,
                               std::span<const editor::Completion> all) {
  constexpr int kSnippetFormat = 2;
  array(all, [&](const editor::Completion& item) {
    json_.beginObject();
    json_.key("label").string(item.label);
    json_.key("kind").number(numberIn(kCompletionKinds, item.kind));
    json_.key("sortText").string(fmt::format("{:07}", &item - all.data()));
    if (!item.detail.empty()) {
      json_.key("detail").string(item.detail);
    }
    if (!item.documentation.empty()) {
      markdown("documentation", item.documentation);
    }
    const bool isSnippet = item.takesValue && client_.snippets;
    if (isSnippet) {
      json_.key("insertTextFormat").number(kSnippetFormat);
    }
    json_.key("textEdit");
    edit({text.rangeOf(editor::Span{offset - item.replaced, item.replaced}),
          isSnippet ? item.text + R"(="$1")" : item.text});
    if (item.declaration) {
      json_.key("additionalTextEdits").beginArray();
      edit(*item.declaration);
      json_.end();
    }
    json_.end();
  });
}

void ResultWriter::hover(const editor::Hover& shown) {
  json_.beginObject();
  markdown("contents", shown.markdown);
  range("range", shown.range);
  json_.end();
}

void ResultWriter::locations(std::span<const editor::FileRange> all) {
  array(all, [&](const editor::FileRange& place) { location(place); });
}

void ResultWriter::renameRange(const editor::TextEdit& name) {
  json_.beginObject();
  range("range", name.range);
  json_.key("placeholder").string(name.text);
  json_.end();
}

void ResultWriter::workspaceEdit(const editor::FileEdits& edits) {
  json_.beginObject();
  json_.key("changes").beginObject();
  for (const auto& [file, changes] : edits) {
    json_.key(uris_.uriOf(file));
    array(changes, [&](const editor::TextEdit& change) { edit(change); });
  }
  json_.end();
  json_.end();
}

void ResultWriter::outline(const editor::Path& file, std::span<const editor::OutlineItem> items) {
  if (!client_.nestedSymbols) {
    json_.beginArray();
    flatSymbols(file, items, "");
    return json_.end();
  }
  array(items, [&](const editor::OutlineItem& item) {
    json_.beginObject();
    json_.key("name").string(item.name);
    json_.key("detail").string(item.detail);
    json_.key("kind").number(numberIn(kSymbolKinds, item.kind));
    range("range", item.whole);
    range("selectionRange", item.head);
    json_.key("children");
    outline(file, item.children);
    json_.end();
  });
}

void ResultWriter::flatSymbols(const editor::Path& file, std::span<const editor::OutlineItem> items,
                               std::string_view container) {
  for (const editor::OutlineItem& item : items) {
    json_.beginObject();
    json_.key("name").string(item.name);
    json_.key("kind").number(numberIn(kSymbolKinds, item.kind));
    json_.key("containerName").string(container);
    json_.key("location");
    location({file, item.whole});
    json_.end();
    flatSymbols(file, item.children, item.name);
  }
}

}  // namespace worldc::lsp
