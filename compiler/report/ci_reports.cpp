#include "worldc/compiler/report/ci_reports.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "worldc/compiler/report/finding_identity.h"
#include "worldc/compiler/tools/json_writer.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

/// `byte` is formatted with each of the `special` characters.
std::string escapeEach(std::string_view text, std::string_view special,
                       fmt::format_string<int> byte) {
  std::string escaped;
  for (const char c : text) {
    escaped += special.find(c) == std::string_view::npos ? std::string(1, c)
                                                         : fmt::format(byte, static_cast<int>(c));
  }
  return escaped;
}

std::string githubData(std::string_view text) { return escapeEach(text, "%\r\n", "%{:02X}"); }

std::string githubProperty(std::string_view text) {
  return sanitizeLine(escapeEach(text, "%:,", "%{:02X}"));
}

std::string markupText(std::string_view text) {
  std::string escaped = escapeEach(text, "&<>\"\n", "&#{};");
  for (const std::string_view noCharacter : {"\xef\xbf\xbe", "\xef\xbf\xbf"}) {
    for (auto at = escaped.find(noCharacter); at != std::string::npos;
         at = escaped.find(noCharacter, at)) {
      escaped.replace(at, noCharacter.size(), "\ufffd");
    }
  }
  return escaped;
}

/// HTML, within which GitHub takes nothing for Markdown.
std::string summaryRow(const Diagnostic& diagnostic) {
  return fmt::format(
      "<tr><td>{}</td><td><code>{}</code></td><td><code>{}</code></td><td>{}</td></tr>\n",
      wordFor(diagnostic.severity), markupText(positionOf(diagnostic.location)),
      infoOf(diagnostic.code).name, markupText(fullMessage(diagnostic)));
}

std::string junitCase(const std::string& file, const Diagnostic& diagnostic) {
  const std::string_view code = infoOf(diagnostic.code).name;
  const std::string details =
      markupText(fmt::format("{}: {}: {}", positionOf(diagnostic.location),
                             wordFor(diagnostic.severity), fullMessage(diagnostic)));
  const std::string outcome =
      diagnostic.severity == Severity::Error
          ? fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", code,
                        markupText(sanitizeLine(diagnostic.message)), details)
          : fmt::format("<system-out>{}</system-out>", details);
  return fmt::format(
      "    <testcase classname=\"{0}\" name=\"{1} at {2}:{3}\" file=\"{0}\" "
      "line=\"{2}\">{4}</testcase>\n",
      file, code, diagnostic.location.line, diagnostic.location.column, outcome);
}

struct JunitSuite {
  std::string cases;
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t errors = 0;

  std::string counts() const {
    return fmt::format(R"(tests="{}" failures="{}" errors="{}")", tests, failures, errors);
  }
};

std::map<std::string, JunitSuite> junitSuites(const Report& report, const CheckedSources& checked) {
  std::map<std::string, JunitSuite> suites;
  const auto nameOf = [](const std::string& file) { return markupText(sanitizeLine(file)); };
  for (const Diagnostic* diagnostic : report.shown()) {
    const std::string name = nameOf(diagnostic->location.file);
    JunitSuite& suite = suites[name];
    suite.cases += junitCase(name, *diagnostic);
    ++suite.tests;
    suite.failures += diagnostic->severity == Severity::Error ? 1 : 0;
  }
  for (const std::string& file : checked.files) {
    const std::string name = nameOf(file);
    suites.try_emplace(
        name,
        JunitSuite{
            fmt::format("    <testcase classname=\"{0}\" name=\"check\" file=\"{0}\"/>\n", name),
            1});
  }
  for (const std::string& failure : checked.failures) {
    JunitSuite& suite = suites["worldc"];
    suite.cases += fmt::format(
        "    <testcase classname=\"worldc\" name=\"{0}\"><error message=\"{0}\"/></testcase>\n",
        markupText(sanitizeLine(failure)));
    ++suite.tests;
    ++suite.errors;
  }
  return suites;
}

}  // namespace

void writeGithubReport(const Report& report, Sink& sink) {
  constexpr auto kCommands = words("notice", "warning", "error");
  for (const Diagnostic* diagnostic : report.shown()) {
    const Location& at = diagnostic->location;
    // GitHub takes columns only within one line.
    const std::string extent = at.endLine == at.line
                                   ? fmt::format("col={},endColumn={}", at.column, at.endColumn)
                                   : fmt::format("endLine={}", at.endLine);
    // The log shows only the message, so that names the place too.
    sink.write(fmt::format("::{} file={},line={},{},title=worldc ({})::{}\n",
                           kCommands[static_cast<std::size_t>(diagnostic->severity)],
                           githubProperty(at.file), at.line, extent, infoOf(diagnostic->code).name,
                           githubData(positionOf(at) + ": " + fullMessage(*diagnostic))));
  }
}

void writeGithubSummary(const Report& report, std::span<const std::string> failures, Sink& sink) {
  constexpr std::size_t kMostBytes = 1'000'000;  // GitHub drops a summary of more than 1 MiB.
  std::vector<const Diagnostic*> findings;
  for (const Diagnostic& diagnostic : report.diagnostics) {
    findings.push_back(&diagnostic);
  }
  std::ranges::stable_sort(findings, std::greater(), &Diagnostic::severity);

  std::string rows;
  std::uint64_t omitted = 0;
  const auto addRow = [&](const std::string& row) {
    if (omitted == 0 && rows.size() + row.size() <= kMostBytes) {
      rows += row;
    } else {
      ++omitted;
    }
  };
  for (const std::string& failure : failures) {
    addRow(fmt::format("<tr><td>error</td><td colspan=\"3\">{}</td></tr>\n",
                       markupText(sanitizeLine(failure))));
  }
  for (const Diagnostic* finding : findings) {
    addRow(summaryRow(*finding));
  }

  sink.write("\n### worldc ");
  writeVerdict(report, Palette(), sink);
  if (!rows.empty()) {
    sink.write(fmt::format(
        "\n<table>\n<tr><th>Severity</th><th>Place</th><th>Code</th><th>Message</th></tr>\n"
        "{}</table>\n",
        rows));
  }
  if (omitted > 0) {
    sink.write(fmt::format("\n{} did not fit here.\n", countOf(omitted, "more finding")));
  }
  sink.write("\n");
}

void writeGitlabReport(const Report& report, Sink& sink) {
  constexpr auto kSeverities = words("info", "minor", "major");
  const std::vector<const Diagnostic*> shown = report.shown();
  const std::vector<std::string> fingerprints = fingerprintsOf(shown);
  JsonWriter json(sink);
  json.beginArray();
  for (std::size_t i = 0; i < shown.size(); ++i) {
    const Diagnostic& diagnostic = *shown[i];
    json.beginObject();
    json.key("check_name").string(infoOf(diagnostic.code).name);
    json.key("description").string(fullMessage(diagnostic));
    json.key("severity").string(kSeverities[static_cast<std::size_t>(diagnostic.severity)]);
    json.key("fingerprint").string(fingerprints[i]);
    json.key("location").beginObject(JsonWriter::Layout::Inline);
    json.key("path").string(diagnostic.location.file);
    json.key("lines").beginObject();
    json.key("begin").number(diagnostic.location.line);
    json.end();
    json.end();
    json.end();
  }
  json.end();
}

void writeJunitReport(const Report& report, const CheckedSources& checked, Sink& sink) {
  JunitSuite all;
  for (const auto& [name, suite] : junitSuites(report, checked)) {
    all.cases += fmt::format("  <testsuite name=\"{}\" {}>\n{}  </testsuite>\n", name,
                             suite.counts(), suite.cases);
    all.tests += suite.tests;
    all.failures += suite.failures;
    all.errors += suite.errors;
  }
  sink.write(
      fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"worldc\" "
                  "{}>\n{}</testsuites>\n",
                  all.counts(), all.cases));
}

}  // namespace worldc
