#include "worldc/compiler/report/report.h"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "worldc/compiler/tools/json_writer.h"
#include "worldc/format/support/parallel.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

TextStyle styleOf(Severity severity) {
  switch (severity) {
    case Severity::Error: return TextStyle::Red;
    case Severity::Warning: return TextStyle::Yellow;
    case Severity::Note: break;
  }
  return TextStyle::Cyan;
}

void append(std::string& text, std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) {
    text += part;
  }
}

std::string paintLabel(const Diagnostic& diagnostic, const Palette& palette) {
  return palette.paint(
      styleOf(diagnostic.severity),
      fmt::format("{}[{}]", wordFor(diagnostic.severity), infoOf(diagnostic.code).name));
}

/// The columns that text takes on a terminal, as fmt reckons them when it pads.
std::size_t displayWidth(std::string_view text) {
  if (isPlainAscii(text)) {
    return text.size();
  }
  const std::size_t padded = 2 * text.size();
  return padded - (fmt::formatted_size("{:<{}}", text, padded) - text.size());
}

void renderLocation(const Location& location, const std::string& gutter, TextStyle style,
                    std::string_view label, const Palette& palette, std::string& text) {
  append(text, {gutter, palette.paint(TextStyle::Blue, "-->"), " ", positionOf(location), "\n"});
  const std::string before = sanitizeLine(location.excerpt.before);
  const std::string marked = sanitizeLine(location.excerpt.marked);
  const std::string line = sanitizeLine(before + marked + location.excerpt.after);
  if (line.empty()) {
    return;
  }
  const std::string number = std::to_string(location.line);
  const std::string carets(std::max<std::size_t>(displayWidth(marked), 1), '^');
  append(text,
         {palette.paint(TextStyle::Blue, gutter.substr(number.size()) + number + " |"), " ", line,
          "\n", palette.paint(TextStyle::Blue, gutter + " |"),
          std::string(1 + displayWidth(before), ' '),
          palette.paint(style, label.empty() ? carets : carets + " " + sanitizeLine(label)), "\n"});
}

void writeLocation(const Location& location, JsonWriter& json) {
  json.key("file").string(location.file);
  json.key("line").number(location.line);
  json.key("column").number(location.column);
}

void writeDiagnostic(const Diagnostic& diagnostic, JsonWriter& json) {
  json.beginObject();
  json.key("code").string(infoOf(diagnostic.code).name);
  json.key("severity").string(wordFor(diagnostic.severity));
  json.key("message").string(diagnostic.message);
  json.key("help");
  diagnostic.help.empty() ? json.null() : json.string(diagnostic.help);
  writeLocation(diagnostic.location, json);
  json.key("fixable").boolean(!diagnostic.fix.empty());
  json.key("related").beginArray();
  for (const RelatedLocation& related : diagnostic.related) {
    json.beginObject(JsonWriter::Layout::Inline);
    json.key("message").string(related.message);
    writeLocation(related.location, json);
    json.end();
  }
  json.end();
  json.end();
}

}  // namespace

std::uint64_t Report::count(Severity severity) const {
  return static_cast<std::uint64_t>(
      std::ranges::count(diagnostics, severity, &Diagnostic::severity));
}

std::vector<const Diagnostic*> Report::shown() const {
  std::vector<const Diagnostic*> chosen;
  for (const Diagnostic& diagnostic : diagnostics) {
    chosen.push_back(&diagnostic);
  }
  if (mostShown && chosen.size() > *mostShown) {
    std::ranges::stable_sort(chosen, std::greater(), &Diagnostic::severity);
    chosen.resize(*mostShown);
    std::ranges::sort(chosen);
  }
  return chosen;
}

std::string positionOf(const Location& location) {
  // A line that starts with `::`, even after blanks, is a command to GitHub Actions.
  const bool likeCommand =
      !location.file.starts_with('/') && location.file.find("::") != std::string::npos;
  return fmt::format("{}:{}:{}", inert((likeCommand ? "./" : "") + location.file), location.line,
                     location.column);
}

std::string fullMessage(const Diagnostic& diagnostic) {
  return sanitizeLine(diagnostic.help.empty() ? diagnostic.message
                                              : diagnostic.message + "; " + diagnostic.help);
}

std::string renderConcisely(const Diagnostic& diagnostic, const Palette& palette) {
  return fmt::format("{}: {}: {}\n",
                     palette.paint(TextStyle::Bold, positionOf(diagnostic.location)),
                     paintLabel(diagnostic, palette), fullMessage(diagnostic));
}

std::string renderDiagnostic(const Diagnostic& diagnostic, const Palette& palette) {
  std::size_t lastLine = diagnostic.location.line;
  for (const RelatedLocation& related : diagnostic.related) {
    lastLine = std::max(lastLine, related.location.line);
  }
  constexpr std::size_t kUsualSize = 512;
  const std::string gutter(std::to_string(lastLine).size() + 1, ' ');
  std::string text;
  text.reserve(kUsualSize);
  append(text, {paintLabel(diagnostic, palette), ": ",
                palette.paint(TextStyle::Bold, sanitizeLine(diagnostic.message)), "\n"});
  renderLocation(diagnostic.location, gutter, styleOf(diagnostic.severity), "", palette, text);
  for (const RelatedLocation& related : diagnostic.related) {
    renderLocation(related.location, gutter, TextStyle::Blue, related.message, palette, text);
  }
  if (!diagnostic.help.empty()) {
    append(text, {gutter, " ", palette.paint(TextStyle::Cyan, "= help:"), " ",
                  sanitizeLine(diagnostic.help), "\n"});
  }
  text += '\n';
  return text;
}

void writeFindings(const Report& report, const Palette& palette, Sink& sink, Renderer render) {
  constexpr std::size_t kPerTask = 512;
  constexpr std::size_t kPerBatch = 32 * kPerTask;
  const std::vector<const Diagnostic*> shown = report.shown();
  std::vector<std::string> texts(kPerBatch / kPerTask);
  for (std::size_t start = 0; start < shown.size(); start += kPerBatch) {
    parallelForRanges(std::min(kPerBatch, shown.size() - start), kPerTask, report.threads,
                      [&](std::size_t first, std::size_t end) {
                        for (std::size_t i = first; i < end; ++i) {
                          texts[first / kPerTask] += render(*shown[start + i], palette);
                        }
                      });
    for (std::string& text : texts) {
      sink.write(text);
      text.clear();
    }
  }
  if (const std::size_t hidden = report.diagnostics.size() - shown.size(); hidden > 0) {
    sink.write(fmt::format("{} not shown (--max-findings)\n", countOf(hidden, "more finding")));
  }
}

void writeFixHint(const Report& report, Sink& sink) {
  const auto fixable = std::ranges::count_if(
      report.diagnostics, [](const Diagnostic& one) { return !one.fix.empty(); });
  if (fixable > 0) {
    sink.write(fmt::format("{} can be repaired by 'worldc fix' with these flags\n",
                           countOf(static_cast<std::uint64_t>(fixable), "finding")));
  }
}

void writeVerdict(const Report& report, const Palette& palette, Sink& sink) {
  const std::string unreadable =
      report.unreadableFiles == 0
          ? ""
          : fmt::format("; {} could not be read", countOf(report.unreadableFiles, "more path"));
  const std::uint64_t notes = report.count(Severity::Note);
  const std::string known =
      report.inBaseline == 0
          ? ""
          : fmt::format("; {} in the baseline", countOf(report.inBaseline, "finding"));
  sink.write(fmt::format("{}: {} and {} in {}{}{}{}\n",
                         report.valid() ? palette.paint(TextStyle::Green, "passed")
                                        : palette.paint(TextStyle::Red, "failed"),
                         countOf(report.count(Severity::Error), "error"),
                         countOf(report.count(Severity::Warning), "warning"),
                         countOf(report.files, "file"),
                         notes == 0 ? "" : ", with " + countOf(notes, "note"), known, unreadable));
}

void writeJsonReport(const Report& report, Sink& sink) {
  JsonWriter json(sink);
  json.beginObject();
  json.key("valid").boolean(report.valid());
  json.key("files").number(report.files);
  json.key("errors").number(report.count(Severity::Error));
  json.key("warnings").number(report.count(Severity::Warning));
  json.key("notes").number(report.count(Severity::Note));
  json.key("inBaseline").number(report.inBaseline);
  json.key("diagnostics").beginArray();
  for (const Diagnostic* diagnostic : report.shown()) {
    writeDiagnostic(*diagnostic, json);
  }
  json.end();
  json.end();
}

}  // namespace worldc
