#include "worldc/compiler/report/sarif.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "worldc/compiler/report/code_pages.h"
#include "worldc/compiler/report/finding_identity.h"
#include "worldc/compiler/tools/json_writer.h"
#include "worldc/format/support/text.h"
#include "worldc/format/support/url.h"
#include "worldc/validator/diagnostics/explanations.h"
#include "worldc/validator/diagnostics/policy.h"

namespace worldc {
namespace {

constexpr std::string_view kSarifSchema =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

std::string uriOf(const std::string& name) {
  return (name.starts_with('/') ? "file://" : "") + percentEncode(name, [](char c) {
           return !isLetter(c) && !isDigit(c) &&
                  std::string_view("/-._~").find(c) == std::string_view::npos;
         });
}

/// In a SARIF message, `{0}` would be a placeholder and `[text](target)` a link.
std::string literalMessage(std::string_view text) {
  const bool likeLink = text.find("](") != std::string_view::npos;
  std::string literal;
  for (const char c : text) {
    if (c == '{' || c == '}') {
      literal += c;
    } else if (likeLink && (c == '[' || c == ']' || c == '\\')) {
      literal += '\\';
    }
    literal += c;
  }
  return literal;
}

class SarifWriter {
 public:
  explicit SarifWriter(Sink& sink) : json_(sink) {}

  void write(std::span<const Diagnostic* const> diagnostics,
             std::span<const std::string> failures) {
    for (const Diagnostic* diagnostic : diagnostics) {
      rules_.insert(diagnostic->code);
    }
    const std::vector<std::string> fingerprints = fingerprintsOf(diagnostics);
    json_.beginObject();
    json_.key("$schema").string(kSarifSchema);
    json_.key("version").string("2.1.0");
    onlyItem("runs", [&] {
      object("tool", [&] { object("driver", [&] { writeDriver(); }); });
      onlyItem("invocations", [&] { writeInvocation(failures); });
      json_.key("columnKind").string("unicodeCodePoints");
      auto fingerprint = fingerprints.begin();
      items("results", diagnostics,
            [&](const Diagnostic* one) { writeResult(*one, *fingerprint++); });
    });
    json_.end();
  }

 private:
  template <class Fill>
  void object(std::string_view key, Fill fill) {
    json_.key(key).beginObject();
    fill();
    json_.end();
  }

  /// An array with an object for each item.
  template <class Items, class Fill>
  void items(std::string_view key, const Items& all, Fill fill) {
    json_.key(key).beginArray();
    for (const auto& item : all) {
      json_.beginObject();
      fill(item);
      json_.end();
    }
    json_.end();
  }

  template <class Fill>
  void onlyItem(std::string_view key, Fill fill) {
    items(key, std::array{0}, [&](int /*item*/) { fill(); });
  }

  void writeMessage(std::string_view key, std::string_view text) {
    object(key, [&] { json_.key("text").string(literalMessage(text)); });
  }

  void writeDriver() {
    json_.key("name").string("worldc");
    json_.key("version").string(WORLDC_VERSION);
    items("rules", rules_, [&](Code code) {
      json_.key("id").string(infoOf(code).name);
      writeMessage("shortDescription", infoOf(code).meaning);
      writeMessage("fullDescription", explain(code).reason);
      object("help", [&] {
        json_.key("text").string(literalMessage(codePage(code, Palette())));
        json_.key("markdown").string(literalMessage(codePageInMarkdown(code)));
      });
      object("defaultConfiguration",
             [&] { json_.key("level").string(wordFor(*Policy().severityOf(code))); });
    });
  }

  void writeInvocation(std::span<const std::string> failures) {
    json_.key("executionSuccessful").boolean(failures.empty());
    items("toolExecutionNotifications", failures, [&](const std::string& failure) {
      json_.key("level").string("error");
      writeMessage("message", sanitizeLine(failure));
    });
  }

  void writeArtifact(const Location& at) {
    object("artifactLocation", [&] { json_.key("uri").string(uriOf(at.file)); });
  }

  void writeRegion(std::string_view key, const Region& at) {
    json_.key(key).beginObject(JsonWriter::Layout::Inline);
    json_.key("startLine").number(at.line);
    json_.key("startColumn").number(at.column);
    json_.key("endLine").number(at.endLine);
    json_.key("endColumn").number(at.endColumn);
    json_.end();
  }

  void writePhysicalLocation(const Location& at) {
    object("physicalLocation", [&] {
      writeArtifact(at);
      writeRegion("region", at);
    });
  }

  void writeResult(const Diagnostic& diagnostic, const std::string& fingerprint) {
    json_.key("ruleId").string(infoOf(diagnostic.code).name);
    json_.key("ruleIndex").number(std::distance(rules_.begin(), rules_.find(diagnostic.code)));
    json_.key("level").string(wordFor(diagnostic.severity));
    writeMessage("message", fullMessage(diagnostic));
    onlyItem("locations", [&] { writePhysicalLocation(diagnostic.location); });
    object("partialFingerprints", [&] { json_.key("worldc/v1").string(fingerprint); });
    if (!diagnostic.related.empty()) {
      int id = 0;
      items("relatedLocations", diagnostic.related, [&](const RelatedLocation& related) {
        json_.key("id").number(++id);
        writeMessage("message", sanitizeLine(related.message));
        writePhysicalLocation(related.location);
      });
    }
    if (!diagnostic.fix.empty()) {
      onlyItem("fixes", [&] { writeFix(diagnostic); });
    }
  }

  void writeFix(const Diagnostic& diagnostic) {
    writeMessage("description",
                 diagnostic.help.empty() ? "Repair it" : sanitizeLine(diagnostic.help));
    onlyItem("artifactChanges", [&] {
      writeArtifact(diagnostic.location);
      items("replacements", diagnostic.fix, [&](const TextChange& step) {
        writeRegion("deletedRegion", step.region);
        object("insertedContent", [&] { json_.key("text").string(step.text); });
      });
    });
  }

  JsonWriter json_;
  std::set<Code> rules_;
};

}  // namespace

void writeSarifReport(const Report& report, std::span<const std::string> failures, Sink& sink) {
  SarifWriter(sink).write(report.shown(), failures);
}

}  // namespace worldc
