#pragma once

#include <cstdint>
#include <string>

#include "worldc/format/model/record.h"
#include "worldc/validator/schema/grammar.h"

namespace worldc::veml {

enum class Version : std::uint8_t { V10, V11, V12, V13, V20, V21, V22, V23, V24, V30 };
constexpr auto wordsOf(Version /*tag*/) {
  return words("1.0", "1.1", "1.2", "1.3", "2.0", "2.1", "2.2", "2.3", "2.4", "3.0");
}

inline constexpr Version kLatestVersion = Version::V30;
inline constexpr std::string_view kNamespaceStem = "http://www.fivesqd.com/schemas/veml/";
/// Before 3.0, the name of each entity type ends in this.
inline constexpr std::string_view kOldTypeSuffix = "entity";

inline std::string namespaceOf(Version version) {
  return std::string(kNamespaceStem).append(wordFor(version));
}

inline const schema::Grammar& grammarOf(Version version) {
  return schema::Grammar::named(std::string("veml-").append(wordFor(version)).append(".xsd"));
}

/// An entity type's name as VEML 3.0 has it.
constexpr std::string_view shortTypeName(std::string_view name) {
  return name.ends_with(kOldTypeSuffix) ? name.substr(0, name.size() - kOldTypeSuffix.size())
                                        : name;
}

}  // namespace worldc::veml
