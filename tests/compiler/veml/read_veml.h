#pragma once

#include <optional>
#include <string>
#include <vector>

#include "worldc/compiler/veml/world.h"
#include "worldc/tests/support/catch.h"
#include "worldc/tests/support/findings_text.h"
#include "worldc/tests/support/veml_text.h"
#include "worldc/validator/language.h"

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
  Faults faults;
  const bool parsed = parseSource(source, limits, faults).has_value();
  findings.reportAll(std::move(faults));
  std::optional<veml::AuthoredWorld> authored =
      parsed ? veml::readWorld(source, ReadContext(findings, {limits, threads})) : std::nullopt;
  return {authored ? std::move(authored->lowered.world) : World(), findings.takeDiagnostics()};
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
