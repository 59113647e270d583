#include "worldc/compiler/extras.h"

#include <algorithm>
#include <map>
#include <string>

#include <fmt/core.h>

#include "worldc/format/support/text.h"
#include "worldc/validator/syntax/places.h"

namespace worldc {
namespace {

using syntax::Attribute;
using syntax::Element;

/// Stray text comes straight from the source, with its line ends as they were saved.
std::string withUnixLineEnds(std::string_view text) {
  std::string normal;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (!text.substr(i).starts_with("\r\n")) {
      normal += text[i] == '\r' ? '\n' : text[i];
    }
  }
  return normal;
}

class ExtrasCollector {
 public:
  ExtrasCollector(const Source& source, const syntax::NodeSet& claimed,
                  const OwnsItsExtras& ownsItsExtras)
      : source_(source), claimed_(claimed), ownsItsExtras_(ownsItsExtras) {}

  /// The usual answer is no, and it comes without building any path.
  bool hasExtras(const Element& element) const {
    if (!claimed_.contains(element) || element.strayText ||
        std::ranges::any_of(element.attributes(),
                            [&](const Attribute& one) { return isExtra(element, one); })) {
      return true;
    }
    for (const Element& child : element.children()) {
      if (belongsToOwner(child) && hasExtras(child)) {
        return true;
      }
    }
    return false;
  }

  void collect(const Element& element, const std::string& prefix,
               std::vector<Extra>& extras) const {
    for (const Attribute& attribute : element.attributes()) {
      if (isExtra(element, attribute)) {
        extras.push_back(
            {fmt::format("{}@{}", prefix, attribute.name()), std::string(attribute.value())});
      }
    }
    for (const Place& stray :
         element.strayText ? placesOfStrayText(source_, element) : std::vector<Place>()) {
      extras.push_back({prefix + "text()", withUnixLineEnds(stray.text())});
    }
    std::map<std::string_view, std::size_t> seen;
    for (const Element& child : element.children()) {
      if (!belongsToOwner(child)) {
        continue;
      }
      const std::size_t ordinal = ++seen[child.name()];
      const std::string path = ordinal == 1
                                   ? fmt::format("{}{}", prefix, child.name())
                                   : fmt::format("{}{}[{}]", prefix, child.name(), ordinal);
      if (!claimed_.contains(child)) {
        extras.push_back({path, withUnixLineEnds(trim(child.text))});
      }
      collect(child, path + "/", extras);
    }
  }

 private:
  bool isExtra(const Element& element, const Attribute& attribute) const {
    return !claimed_.contains(attribute) &&
           !(equalNames(attribute.name(), "xsi:type") && claimed_.contains(element));
  }

  bool belongsToOwner(const Element& child) const {
    return child.space() != syntax::Namespace::Sim && !ownsItsExtras_(child);
  }

  const Source& source_;
  const syntax::NodeSet& claimed_;
  const OwnsItsExtras& ownsItsExtras_;
};

}  // namespace

std::vector<Extra> collectExtras(const Source& source, const Element& owner,
                                 const syntax::NodeSet& claimed,
                                 const OwnsItsExtras& ownsItsExtras) {
  const ExtrasCollector collector(source, claimed, ownsItsExtras);
  std::vector<Extra> extras;
  if (collector.hasExtras(owner)) {
    collector.collect(owner, "", extras);
    std::ranges::stable_sort(extras, {}, &Extra::path);
  }
  return extras;
}

}  // namespace worldc
