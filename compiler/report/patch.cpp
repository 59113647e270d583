#include "worldc/compiler/report/patch.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "worldc/compiler/report/text_style.h"

namespace worldc {
namespace {

constexpr std::size_t kContextLines = 3;

struct PatchLine {
  char sign;
  std::string_view text;  ///< With its line end, if it has one.
};

std::string_view takeLine(std::string_view& text) {
  const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
  text.remove_prefix(line.size());
  return line;
}

std::vector<std::string_view> linesIn(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(takeLine(text));
  }
  return lines;
}

/// Adds whole lines that an edit touched. Those at either end may yet be the same.
void addTouched(std::string_view before, std::string_view after, std::vector<PatchLine>& lines) {
  const std::vector<std::string_view> old = linesIn(before);
  const std::vector<std::string_view> fresh = linesIn(after);
  const auto [oldStart, freshStart] = std::ranges::mismatch(old, fresh);
  const auto [oldEnd, freshEnd] = std::mismatch(old.rbegin(), std::reverse_iterator(oldStart),
                                                fresh.rbegin(), std::reverse_iterator(freshStart));
  const auto add = [&](char sign, auto first, auto last) {
    std::for_each(first, last, [&](std::string_view line) { lines.push_back({sign, line}); });
  };
  add(' ', old.begin(), oldStart);
  add('-', oldStart, oldEnd.base());
  add('+', freshStart, freshEnd.base());
  add(' ', oldEnd.base(), old.end());
}

/// Every line of both texts.
std::vector<PatchLine> alignLines(const EditedText& text) {
  const std::string_view before = text.original();
  const std::string_view after = text.current();
  std::vector<PatchLine> lines;
  std::size_t beforeDone = 0;
  std::size_t afterDone = 0;
  for (const EditedText::Kept& kept : text.kept()) {
    const std::string_view stretch = before.substr(kept.originalOffset, kept.length);
    if (stretch.find('\n') == std::string_view::npos) {
      continue;
    }
    const std::size_t start = stretch.find('\n') + 1;
    const std::size_t end = stretch.rfind('\n') + 1;
    addTouched(before.substr(beforeDone, kept.originalOffset + start - beforeDone),
               after.substr(afterDone, kept.currentOffset + start - afterDone), lines);
    for (const std::string_view line : linesIn(stretch.substr(start, end - start))) {
      lines.push_back({' ', line});
    }
    beforeDone = kept.originalOffset + end;
    afterDone = kept.currentOffset + end;
  }
  addTouched(before.substr(beforeDone), after.substr(afterDone), lines);
  return lines;
}

std::vector<bool> nearChanges(const std::vector<PatchLine>& lines) {
  std::vector<bool> near(lines.size());
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::size_t end =
        lines[i].sign == ' ' ? 0 : std::min(i + kContextLines + 1, lines.size());
    for (std::size_t shown = i - std::min(i, kContextLines); shown < end; ++shown) {
      near[shown] = true;
    }
  }
  return near;
}

}  // namespace

std::string patchOf(const std::string& file, const EditedText& text) {
  const std::vector<PatchLine> lines = alignLines(text);
  const std::vector<bool> shown = nearChanges(lines);
  std::string hunks;
  std::size_t oldLine = 1;
  std::size_t newLine = 1;
  for (std::size_t i = 0; i < lines.size();) {
    const std::size_t oldStart = oldLine;
    const std::size_t newStart = newLine;
    std::string body;
    for (const bool inHunk = shown[i]; i < lines.size() && shown[i] == inHunk; ++i) {
      const auto& [sign, line] = lines[i];
      oldLine += sign == '+' ? 0 : 1;
      newLine += sign == '-' ? 0 : 1;
      if (inHunk) {
        body += fmt::format("{}{}{}", sign, line,
                            line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
      }
    }
    if (!body.empty()) {
      hunks += fmt::format("@@ -{},{} +{},{} @@\n{}", oldStart, oldLine - oldStart, newStart,
                           newLine - newStart, body);
    }
  }
  // The tab ends a name that has spaces in it.
  const std::string name = sanitizeLine(file) + (file.find(' ') == std::string::npos ? "" : "\t");
  return hunks.empty() ? "" : fmt::format("--- {0}\n+++ {0}\n{1}", name, hunks);
}

}  // namespace worldc
