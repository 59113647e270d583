#include "worldc/compiler/report/diff_report.h"

#include <algorithm>
#include <array>

#include <fmt/ranges.h>

#include "worldc/compiler/tools/diff/wording.h"
#include "worldc/compiler/tools/json_writer.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

using diff::Detail;
using diff::Highlighter;
using diff::Role;

using Changes = std::span<const diff::Change>;

bool isOfWhole(const diff::Change& change) {
  return change.subject == diff::Subject::World && change.kind != diff::ChangeKind::Modified;
}

void writeDiffText(Changes changes, DiffDepth depth, const Palette& palette, Sink& sink) {
  constexpr std::array kInkOfKind{TextStyle::Green, TextStyle::Red, TextStyle::Cyan,
                                  TextStyle::Cyan, TextStyle::Yellow};
  constexpr std::array kInkOfRole{TextStyle::Bold, TextStyle::Red, TextStyle::Green,
                                  TextStyle::Blue};
  const Highlighter highlight = [&](Role role, std::string_view text) {
    return palette.paint(kInkOfRole.at(static_cast<std::size_t>(role)), inert(text));
  };
  for (const diff::Change& change : changes) {
    const std::string how = palette.paint(kInkOfKind.at(static_cast<std::size_t>(change.kind)),
                                          fmt::format("{:<8}", wordFor(change.kind)));
    sink.write(fmt::format("{} {}\n", how, headlineOf(change, highlight)));
    if (depth == DiffDepth::Everything) {
      for (const auto& [level, text] : detailsOf(change, highlight)) {
        sink.write(fmt::format("{:{}}{}\n", "", 4 * level, text));
      }
    }
  }
  if (!changes.empty() && !isOfWhole(changes.front())) {
    sink.write(fmt::format("{}\n", fmt::join(talliesOf(changes), ", ")));
  }
}

/// Nothing within a code span is markup, a link or a mention, and its fence is longer than any run
/// of backticks inside.
std::string codeSpanOf(std::string_view text) {
  const std::string line = inert(text);
  std::string fence = "`";
  while (line.find(fence) != std::string::npos) {
    fence += '`';
  }
  const std::string_view gap = fence.size() > 1 || line.empty() ? " " : "";
  return fmt::format("{0}{1}{2}{1}{0}", fence, gap, line);
}

/// GitHub takes 65,536 characters in a comment.
constexpr std::size_t kMostMarkdownBytes = 60'000;

std::string markdownOf(Changes changes, DiffDepth depth, std::size_t mostBytes) {
  const Highlighter highlight = [](Role, std::string_view text) { return codeSpanOf(text); };
  std::string page = changes.empty()
                         ? "No changes.\n"
                         : fmt::format("**{}:** {}\n\n", countOf(changes.size(), "change"),
                                       fmt::join(talliesOf(changes), ", "));
  for (; !changes.empty(); changes = changes.subspan(1)) {
    const diff::Change& change = changes.front();
    std::string item =
        fmt::format("- **{}** {}\n", wordFor(change.kind), headlineOf(change, highlight));
    if (depth == DiffDepth::Everything) {
      for (const auto& [level, text] : detailsOf(change, highlight)) {
        item += fmt::format("{:{}}- {}\n", "", 2 * level, text);
      }
    }
    if (page.size() + item.size() > mostBytes) {
      page += fmt::format("- and {}, omitted for length\n", countOf(changes.size(), "change"));
      break;
    }
    page += item;
  }
  return page;
}

void writeWorldsAsMarkdown(std::span<const WorldDiff> worlds, DiffDepth depth, Sink& sink) {
  std::string page = worlds.empty() ? markdownOf({}, depth, 0) : "";
  for (; !worlds.empty() && page.size() < kMostMarkdownBytes; worlds = worlds.subspan(1)) {
    const auto& [path, change, changes] = worlds.front();
    // What one world does not need is left for the others.
    const std::size_t share = (kMostMarkdownBytes - page.size()) / worlds.size();
    page += fmt::format("### {}\n\n{}\n", codeSpanOf(path),
                        change == WorldChange::Faulty ? "Not compared, as a version has errors.\n"
                                                      : markdownOf(changes, depth, share));
  }
  sink.write(worlds.empty() ? page
                            : page + fmt::format("And {}, omitted for length.\n",
                                                 countOf(worlds.size(), "world")));
}

void writeWorldsAsText(std::span<const WorldDiff> worlds, DiffDepth depth, const Palette& palette,
                       Sink& sink) {
  for (const WorldDiff& world : worlds) {
    sink.write(fmt::format("{}{}\n", &world == worlds.data() ? "" : "\n",
                           palette.paint(TextStyle::Bold, inert("world " + world.path))));
    sink.write(world.change == WorldChange::Faulty ? "not compared, as a version has errors\n"
                                                   : "");
    writeDiffText(world.changes, depth, palette, sink);
  }
}

void writeValue(const diff::Value& value, JsonWriter& json) {
  switch (value.form) {
    case diff::Value::Form::Absent: return json.null();
    case diff::Value::Form::Json: return json.verbatim(value.text);
    case diff::Value::Form::Authored:
    case diff::Value::Form::Summary: return json.string(value.text);
  }
}

void writeDelta(const diff::ArrayDelta& delta, JsonWriter& json) {
  json.key("count").number(delta.count);
  json.key("total").number(delta.total);
  json.key("largest").number(delta.largest);
  json.key("place").string(delta.place);
  json.key("regions").beginArray();
  for (const diff::Region& region : delta.regions) {
    json.beginObject();
    json.key("firstRow").number(region.rows.first);
    json.key("lastRow").number(region.rows.last);
    json.key("firstCell").number(region.cells.first);
    json.key("lastCell").number(region.cells.last);
    json.key("count").number(region.count);
    json.key("largest").number(region.largest);
    json.end();
  }
  json.end();
}

void writeChangeDetails(const diff::Change& change, JsonWriter& json) {
  json.key("fields").beginArray();
  for (const diff::FieldChange& field : change.fields) {
    json.beginObject(JsonWriter::Layout::Inline);
    json.key("field").string(field.field);
    writeValue(field.before, json.key("old"));
    writeValue(field.after, json.key("new"));
    if (field.delta) {
      writeDelta(*field.delta, json);
    }
    if (field.turn) {
      json.key("degrees").number(diff::degreesOf(field.turn->between()));
    }
    json.end();
  }
  json.end();
  for (const auto& [key, paths] :
       {std::pair("instances", &change.instances), std::pair("others", &change.others)}) {
    json.key(key).beginArray();
    std::ranges::for_each(*paths, [&](const std::string& path) { json.string(path); });
    json.end();
  }
}

void writeChangeMembers(const diff::Change& change, DiffDepth depth, JsonWriter& json) {
  json.key("change").string(wordFor(change.kind));
  json.key("subject").string(wordFor(change.subject));
  json.key("path").string(change.path);
  json.key("oldPath");
  change.oldPath.empty() ? json.null() : json.string(change.oldPath);
  json.key("descendants").number(change.descendants);
  if (change.source) {
    json.key("file").string(change.source->file);
    json.key("line").number(change.source->line);
  }
  if (depth == DiffDepth::Everything) {
    writeChangeDetails(change, json);
  }
}

void writeDiffJson(Changes changes, DiffDepth depth, Sink& sink) {
  JsonWriter json(sink);
  json.beginObject();
  json.key("changes").beginArray();
  for (const diff::Change& change : changes) {
    json.beginObject();
    writeChangeMembers(change, depth, json);
    json.end();
  }
  json.end();
  json.end();
}

void writeWorldsAsJson(std::span<const WorldDiff> worlds, DiffDepth depth, Sink& sink) {
  JsonWriter json(sink);
  json.beginObject();
  json.key("worlds").beginArray();
  for (const WorldDiff& world : worlds) {
    json.beginObject(JsonWriter::Layout::Inline);
    json.key("path").string(world.path);
    json.key("change").string(wordFor(world.change));
    json.end();
  }
  json.end();
  json.key("changes").beginArray();
  for (const WorldDiff& world : worlds) {
    for (const diff::Change& change : world.changes) {
      json.beginObject();
      json.key("world").string(world.path);
      writeChangeMembers(change, depth, json);
      json.end();
    }
  }
  json.end();
  json.end();
}

}  // namespace

void writeDiff(Changes changes, DiffFormat format, DiffDepth depth, const Palette& palette,
               Sink& sink) {
  switch (format) {
    case DiffFormat::Text: return writeDiffText(changes, depth, palette, sink);
    case DiffFormat::Json: return writeDiffJson(changes, depth, sink);
    case DiffFormat::Markdown: return sink.write(markdownOf(changes, depth, kMostMarkdownBytes));
  }
}

void writeDiffs(std::span<const WorldDiff> worlds, DiffFormat format, DiffDepth depth,
                const Palette& palette, Sink& sink) {
  switch (format) {
    case DiffFormat::Text: return writeWorldsAsText(worlds, depth, palette, sink);
    case DiffFormat::Json: return writeWorldsAsJson(worlds, depth, sink);
    case DiffFormat::Markdown: return writeWorldsAsMarkdown(worlds, depth, sink);
  }
}

}  // namespace worldc
