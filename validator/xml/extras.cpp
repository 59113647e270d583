#include "worldc/validator/xml/extras.h"

#include <algorithm>
#include <map>
#include <string>

#include <fmt/core.h>

#include "worldc/format/support/text.h"
#include "worldc/validator/xml/places.h"

namespace worldc::xml {
namespace {

bool isExtra(const Element& element, const Attribute& attribute) {
  return !attribute.claimed && !(element.claimed && attribute.name == "xsi:type");
}

/// Long lists and stray text come straight from the source, with their line ends as they were
/// saved.
std::string withLineEnds(std::string_view text, char lineEnd) {
  std::string normal;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (!text.substr(i).starts_with("\r\n")) {
      normal += text[i] == '\r' || text[i] == '\n' ? lineEnd : text[i];
    }
  }
  return normal;
}

class ExtrasCollector {
 public:
  ExtrasCollector(const Source& source, const OwnsItsExtras& ownsItsExtras)
      : source_(source), ownsItsExtras_(ownsItsExtras) {}

  /// The usual answer is no, and it comes without building any path.
  bool hasExtras(const Element& element) const {
    if (!element.claimed || element.strayText ||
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
        extras.push_back({fmt::format("{}@{}", prefix, attribute.name), valueOf(attribute)});
      }
    }
    for (const Place& stray :
         element.strayText ? placesOfStrayText(source_, element) : std::vector<Place>()) {
      extras.push_back({prefix + "text()", withLineEnds(stray.text(), '\n')});
    }
    std::map<std::string_view, std::size_t> seen;
    for (const Element& child : element.children()) {
      if (!belongsToOwner(child)) {
        continue;
      }
      const std::size_t ordinal = ++seen[child.name];
      const std::string path = ordinal == 1 ? fmt::format("{}{}", prefix, child.name)
                                            : fmt::format("{}{}[{}]", prefix, child.name, ordinal);
      if (!child.claimed) {
        extras.push_back({path, withLineEnds(trim(child.text), '\n')});
      }
      collect(child, path + "/", extras);
    }
  }

 private:
  /// XML reads white space in an attribute as spaces, unless it is written as a reference.
  std::string valueOf(const Attribute& attribute) const {
    const std::string_view text = source_.text;
    const std::less_equal<> noLater;
    if (!noLater(text.data(), attribute.value.data()) ||
        !noLater(attribute.value.data(), text.data() + text.size())) {
      return std::string(attribute.value);
    }
    std::string value = withLineEnds(attribute.value, ' ');
    std::ranges::replace(value, '\t', ' ');
    return value;
  }

  bool belongsToOwner(const Element& child) const {
    return child.space != Namespace::Sim && !ownsItsExtras_(child);
  }

  const Source& source_;
  const OwnsItsExtras& ownsItsExtras_;
};

}  // namespace

std::vector<Extra> collectExtras(const Source& source, const Element& owner,
                                 const OwnsItsExtras& ownsItsExtras) {
  const ExtrasCollector collector(source, ownsItsExtras);
  std::vector<Extra> extras;
  if (collector.hasExtras(owner)) {
    collector.collect(owner, "", extras);
    std::ranges::stable_sort(extras, {}, &Extra::path);
  }
  return extras;
}

}  // namespace worldc::xml
