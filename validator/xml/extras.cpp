#include "worldc/validator/xml/extras.h"

#include <algorithm>
#include <map>
#include <string>

#include <fmt/core.h>

#include "worldc/format/support/text.h"

namespace worldc::xml {
namespace {

class ExtrasCollector {
 public:
  explicit ExtrasCollector(bool (*ownsItsExtras)(const Element&)) : ownsItsExtras_(ownsItsExtras) {}

  /// The usual answer is no, and it comes without building any path.
  bool hasExtras(const Element& element) const {
    if (!element.claimed || !std::ranges::all_of(element.attributes(), &Attribute::claimed)) {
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
      if (!attribute.claimed) {
        extras.push_back(
            {fmt::format("{}@{}", prefix, attribute.name), std::string(attribute.value)});
      }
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
        extras.push_back({path, std::string(trim(child.text))});
      }
      collect(child, path + "/", extras);
    }
  }

 private:
  bool belongsToOwner(const Element& child) const {
    return child.space != Namespace::Sim && !(child.claimed && ownsItsExtras_(child));
  }

  bool (*ownsItsExtras_)(const Element&);
};

}  // namespace

std::vector<Extra> collectExtras(const Element& owner, bool (*ownsItsExtras)(const Element&)) {
  const ExtrasCollector collector(ownsItsExtras);
  std::vector<Extra> extras;
  if (collector.hasExtras(owner)) {
    collector.collect(owner, "", extras);
    std::ranges::sort(extras, {}, &Extra::path);
  }
  return extras;
}

}  // namespace worldc::xml
