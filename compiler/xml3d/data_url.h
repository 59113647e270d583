#pragma once

#include <optional>
#include <string>

#include "worldc/compiler/xml3d/session.h"

namespace worldc::xml3d {

/// The bytes in a `data:` URL. Reports it, and gives nothing, if it is faulty.
std::optional<std::string> decodeDataUrl(const ResourceUse& use, Session& session);

/// What findings call its content.
std::string nameOfDataUrl(const ResourceUse& use);

}  // namespace worldc::xml3d
