#include "worldc/compiler/xml3d/data_url.h"

#include "worldc/format/media/media_format.h"
#include "worldc/format/support/text.h"

namespace worldc::xml3d {

std::optional<std::string> decodeDataUrl(const ResourceUse& use, Session& session) {
  const std::string_view url = use.url;
  const std::size_t comma = url.find(',');
  const std::string_view header = url.substr(0, comma);
  if (comma != std::string_view::npos &&
      !equalIgnoringCase(trim(header.substr(header.rfind(';') + 1)), "base64")) {
    return percentDecode(url.substr(comma + 1));
  }
  try {
    return std::string(contentOfDataUrl(url).value().chars());
  } catch (const BadMedia& bad) {
    session.report({Code::BadResource, use.place, bad.what()});
    return std::nullopt;
  }
}

std::string nameOfDataUrl(const ResourceUse& use) { return use.place.source->name + " (data URL)"; }

}  // namespace worldc::xml3d
