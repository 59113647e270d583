#include "worldc/compiler/report/finding_identity.h"

#include <map>

#include <fmt/core.h>

#include "worldc/format/support/digest.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

/// These are reported once for a whole file, in whichever element happens to come first.
bool foldsAcrossFile(Code code) {
  return code == Code::MissingResource || code == Code::OutsideRoot || code == Code::BadResource ||
         code == Code::MisnamedResource || infoOf(code).grade == Grade::Note;
}

}  // namespace

FindingIdentity identityOf(const Diagnostic& diagnostic, const std::string& file) {
  const Location& at = diagnostic.location;
  return {printable(file), std::string(infoOf(diagnostic.code).name),
          foldsAcrossFile(diagnostic.code) ? "" : printable(diagnostic.owner),
          printable(trim(at.excerpt.marked))};
}

std::vector<std::string> fingerprintsOf(std::span<const Diagnostic* const> diagnostics) {
  std::map<FindingIdentity, std::size_t> seen;
  std::vector<std::string> fingerprints;
  for (const Diagnostic* diagnostic : diagnostics) {
    const FindingIdentity identity = identityOf(*diagnostic, diagnostic->location.file);
    const std::string text = fmt::format("{}\n{}\n{}\n{}\n{}", identity.file, identity.code,
                                         identity.within, identity.text, seen[identity]++);
    fingerprints.push_back(digestOf(std::as_bytes(std::span(text))).hex());
  }
  return fingerprints;
}

}  // namespace worldc
