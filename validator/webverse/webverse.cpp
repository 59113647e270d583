#include "worldc/validator/webverse/webverse.h"

#include "worldc/validator/webverse/rules.h"

namespace worldc::webverse {

void Reporter::note(const Quirk& quirk, const syntax::Value& value) {
  if (Encounters& met = quirks_[&quirk]; met.count++ == 0) {
    met.first = syntax::placeOfName(values_.source(), value);
  }
}

void Reporter::noteIfPresent(const Quirk& quirk, const std::optional<syntax::Value>& value) {
  if (value && wasRead(*value) && !trim(value->text()).empty()) {
    note(quirk, *value);
  }
}

void Reporter::reportQuirks() const {
  for (const auto& [quirk, met] : quirks_) {
    report(Finding{quirk->code, met.first, std::string(quirk->message), std::string(quirk->help)}
               .repeated(met.count));
  }
}

const std::optional<ModelFile>& LoadedWorld::modelAt(const std::string& url) {
  const auto [known, added] = models_.try_emplace(url);
  if (added && !url.empty()) {
    known->second = files.modelAt(url);
  }
  return known->second;
}

void check(Subject subject, const veml::ValueReader& values) {
  subject.version = checkText(subject, values.context().findings);
  Reporter reporter(values);
  checkMetadata(subject, reporter);
  checkEntities(subject, reporter);
  checkColors(subject, reporter);
  checkUrls(subject, reporter);
  reporter.reportQuirks();
}

void checkWithFiles(const Source& source, const World& world,
                    std::span<const syntax::Element* const> entityElements, const NamedFiles& files,
                    Findings& findings) {
  LoadedWorld loaded(source, world, entityElements, files);
  checkModels(loaded, findings);
  checkPlacement(loaded, findings);
  checkSizes(loaded, findings);
  checkTerrainIsShown(loaded, findings);
}

}  // namespace worldc::webverse
