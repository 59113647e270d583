#pragma once

#include <optional>
#include <string>
#include <vector>

#include "worldc/tests/support/catch.h"
#include "worldc/tests/support/findings_text.h"
#include "worldc/tests/support/veml_text.h"
#include "worldc/validator/language.h"
#include "worldc/validator/veml/document.h"

namespace worldc::test {

struct VemlReading {
  World world;
  std::vector<Diagnostic> diagnostics;

  std::string codes() const { return codesOf(diagnostics); }
  std::string wording() const { return wordingOf(diagnostics); }
};

inline VemlReading readVeml(std::string bytes, const Limits& limits = {}, unsigned threads = 1) {
  const Policy policy;
  Findings findings(policy);
  Source source{"test.veml", std::move(bytes)};
  std::optional<veml::Document> document;
  if (decodeAndIdentify(source, findings)) {
    document = veml::readDocument(source, {findings, limits, threads});
  }
  return {document ? std::move(document->world) : World(), findings.diagnostics()};
}

inline VemlReading readEntities(std::string entities) {
  return readVeml(vemlText({std::move(entities)}));
}

/// A faulty source, every code that it must give, and some of the wording.
struct Fault {
  std::string source;
  std::string codes;
  std::string wording;
};

inline void checkFaults(const std::vector<Fault>& faults) {
  for (const Fault& fault : faults) {
    const VemlReading reading = readVeml(fault.source);
    INFO(fault.source << "\n" << reading.wording());
    CHECK(reading.codes() == fault.codes);
    CHECK_THAT(reading.wording(), ContainsSubstring(fault.wording));
  }
}

}  // namespace worldc::test
