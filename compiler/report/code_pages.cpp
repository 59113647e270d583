#include "worldc/compiler/report/code_pages.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "worldc/format/support/text.h"
#include "worldc/validator/diagnostics/explanations.h"

namespace worldc {
namespace {

constexpr std::size_t kPageColumns = 80;

std::string wrapped(std::string_view prose) {
  std::string text;
  std::size_t column = 0;
  for (const std::string_view word : splitWords(prose)) {
    if (column > 0) {
      const bool fits = column + 1 + word.size() <= kPageColumns;
      text += fits ? ' ' : '\n';
      column = fits ? column + 1 : 0;
    }
    text += word;
    column += word.size();
  }
  return text + '\n';
}

std::vector<std::string_view> exampleLines(std::string_view text) {
  return split(text.substr(0, text.find_last_not_of('\n') + 1), '\n');
}

/// The lines that `other` lacks stand out.
std::string listing(std::string_view text, std::string_view other, TextStyle style,
                    const Palette& palette) {
  const std::vector<std::string_view> shared = exampleLines(other);
  std::string shown;
  for (const std::string_view line : exampleLines(text)) {
    const bool differs = std::ranges::count(shared, line) == 0;
    shown += fmt::format("    {}\n", differs ? palette.paint(style, line) : std::string(line));
  }
  return shown;
}

std::string markdownProse(std::string_view prose) {
  std::string text;
  for (const char c : prose) {
    text += c == '<' ? "&lt;" : std::string(1, c);
  }
  return text;
}

}  // namespace

std::string_view levelNameOf(Code code) {
  switch (infoOf(code).grade) {
    case Grade::Note: return "note";
    case Grade::Warning: return "warning";
    case Grade::Irregular: return "strict";
    case Grade::Error: return "error";
    case Grade::Fatal: break;
  }
  return "fatal";
}

std::string codePage(Code code, const Palette& palette) {
  const CodeInfo& info = infoOf(code);
  const Explanation why = explain(code);
  std::string page = fmt::format(
      "{} ({})\n\n{}\n{}", palette.paint(TextStyle::Bold, info.name),
      info.grade == Grade::Irregular ? "warning; error under --strict" : levelNameOf(code),
      wrapped(info.meaning), wrapped(why.reason));
  if (!why.faulty.empty()) {
    page +=
        fmt::format("\nWith the problem, under 'worldc {} {}':\n\n{}\nFixed:\n\n{}", why.command,
                    why.fileName, listing(why.faulty, why.mended, TextStyle::Red, palette),
                    listing(why.mended, why.faulty, TextStyle::Green, palette));
  }
  for (const auto& [name, text] : why.neighbours) {
    page += fmt::format("\nIn the same folder, {}:\n\n{}", name,
                        listing(text, text, TextStyle::Bold, palette));
  }
  return page;
}

std::string codePageInMarkdown(Code code) {
  const CodeInfo& info = infoOf(code);
  const Explanation why = explain(code);
  std::string page = fmt::format("## {}\n\n{} {}\n", info.name, markdownProse(info.meaning),
                                 markdownProse(why.reason));
  if (!why.faulty.empty()) {
    page += fmt::format(
        "\nWith the problem, under `worldc {} {}`:\n\n```xml\n{}```\n\nFixed:\n\n```xml\n{}```\n",
        why.command, why.fileName, why.faulty, why.mended);
  }
  return page;
}

std::string codeTable(const Palette& palette) {
  std::string table;
  std::string_view topic;
  for (const CodeInfo& info : allCodes()) {
    if (std::exchange(topic, info.topic) != info.topic) {
      table +=
          fmt::format("{}{}\n", table.empty() ? "" : "\n", palette.paint(TextStyle::Bold, topic));
    }
    table += fmt::format("  {:27} {:8} {}\n", info.name, levelNameOf(info.code), info.meaning);
  }
  return table;
}

std::string codeTableInMarkdown() {
  std::string tables;
  std::string_view topic;
  for (const CodeInfo& info : allCodes()) {
    if (std::exchange(topic, info.topic) != info.topic) {
      tables += fmt::format("{}## {}\n\n| Code | Level | Meaning |\n|---|---|---|\n",
                            tables.empty() ? "" : "\n", topic);
    }
    tables += fmt::format("| `{}` | {} | {} |\n", info.name, levelNameOf(info.code),
                          markdownProse(info.meaning));
  }
  return tables;
}

}  // namespace worldc
