#include "worldc/validator/xerces.h"

#include <mutex>

#include <utf8.h>
#include <xercesc/util/PlatformUtils.hpp>

namespace worldc {

void startXerces() {
  // It is never stopped: the cached grammars last as long as the process.
  static std::once_flag started;
  std::call_once(started, [] { xercesc::XMLPlatformUtils::Initialize(); });
}

std::string toUtf8(const XMLCh* text) {
  return text ? utf8::utf16to8(std::u16string_view(text)) : "";
}

std::u16string toUtf16(std::string_view text) { return utf8::utf8to16(text); }

}  // namespace worldc
