#pragma once

// Start-up and text conversion for the few files that call Xerces.

#include <string>
#include <string_view>
#include <type_traits>

#include <xercesc/util/XercesDefs.hpp>

namespace worldc {

static_assert(std::is_same_v<XMLCh, char16_t>, "Xerces must be built with char16_t characters");

/// Call it before anything else of Xerces, from any thread.
void startXerces();

/// A null pointer is empty.
std::string toUtf8(const XMLCh* text);
std::u16string toUtf16(std::string_view text);

}  // namespace worldc
