#include <algorithm>
#include <iterator>
#include <set>

#include <fmt/core.h>

#include "worldc/format/support/numbers.h"
#include "worldc/validator/webverse/rules.h"

namespace worldc::webverse {
namespace {

constexpr Quirk kEarlyMetadata{Code::WebverseIgnores,
                               "WebVerse ignores capabilities and control flags before VEML 3.0",
                               "'worldc fix --upgrade' rewrites the file as 3.0"};
constexpr Quirk kCodeAsUrl{Code::WebverseDiffers,
                           "WebVerse treats code that ends in '.js' as a URL",
                           "add a line break at the end"};

/// Whether WebVerse gets past them.
bool checkOldControlFlags(const syntax::Element& flags, const Subject& subject,
                          const Reporter& reporter) {
  std::vector<std::string_view> missing;
  std::ranges::copy_if(words("left-vr-pointer", "right-vr-pointer", "turn-locomotion"),
                       std::back_inserter(missing),
                       [&](std::string_view name) { return !flags.child(name); });
  if (!missing.empty()) {
    reporter.report(Code::WebverseControlFlags, flags,
                    fmt::format("WebVerse fails on VEML {} control flags that have no {}",
                                wordFor(subject.version), listWords(missing)),
                    "write both pointers and turn-locomotion, or run 'worldc fix --upgrade'");
  }
  return missing.empty();
}

/// WebVerse splits what follows the prefix at each colon, and needs a host and an integer.
void checkVssAddress(const syntax::Value& address, bool used, const Reporter& reporter) {
  std::string_view rest = address.text();
  if (rest.starts_with("vss:") || rest.starts_with("vsss:")) {
    rest.remove_prefix(rest.find(':') + 1);
  }
  const std::vector<std::string_view> parts = split(rest, ':');
  const auto report = [&](std::string_view outcome, bool stopsLoading) {
    Finding finding = reporter.values().findingAt(
        Code::WebverseSynchronizer, address,
        fmt::format("the address {} is not host:port, so WebVerse {}", quote(address.text()),
                    outcome),
        "write host:port, vss:host:port or vsss:host:port, with no slashes");
    finding.reach = stopsLoading ? finding.reach : Reach::Unused;
    reporter.report(std::move(finding));
  };
  if (parts.size() != 2) {
    report(
        used ? "never finishes loading the entities that use this service" : "skips this service",
        used);
  } else if (!parseNumber<std::int32_t>(parts[1])) {
    report("stops loading", true);
  } else if (parts[0].empty() || parts[0].find('/') != std::string_view::npos) {
    report("cannot connect to it", false);
  }
}

void checkServices(const syntax::Element& metadata, const World& world, const Reporter& reporter) {
  std::set<std::string_view> used;
  for (const Entity& entity : world.entities) {
    if (!entity.synchronizer.empty()) {
      used.insert(entity.synchronizer);
    }
  }
  for (const syntax::Element& service : metadata.children()) {
    if (!service.is("synchronizationservice") ||
        !equalIgnoringCase(service.attributeText("type"), "vss")) {
      continue;
    }
    if (const auto address = syntax::attributeValue(service, "address")) {
      checkVssAddress(*address, used.contains(service.attributeText("id")), reporter);
    } else {
      reporter.report(Code::WebverseMissingValue, service,
                      "WebVerse stops loading at a vss service without 'address'",
                      "write host:port");
    }
  }
}

}  // namespace

bool isScriptUrl(const World& world, const syntax::Element& script) {
  return std::ranges::count(world.metadata.scripts, trim(script.text), &Script::code) == 0;
}

void checkMetadata(const Subject& subject, Reporter& reporter) {
  const syntax::Element* metadata = subject.source.tree.root().child("metadata");
  if (!metadata) {
    return;
  }
  checkServices(*metadata, subject.world, reporter);
  for (const syntax::Element& child : metadata->children()) {
    if (child.is("script") && child.text.ends_with(".js") && !isScriptUrl(subject.world, child)) {
      reporter.note(kCodeAsUrl, syntax::Value(child));
    }
    if (subject.version == veml::kLatestVersion || reporter.values().isUnexpected(child)) {
      continue;
    }
    if (child.is("capability") ||
        (child.is("controlflags") && checkOldControlFlags(child, subject, reporter))) {
      reporter.note(kEarlyMetadata, syntax::Value(child));
    }
  }
}

}  // namespace worldc::webverse
