#include "worldc/validator/xerces.h"

#include <functional>
#include <mutex>
#include <numeric>

#include <utf8.h>
#include <xercesc/util/PlatformUtils.hpp>

namespace worldc {

void startXerces() {
  // It is never stopped: the cached grammars last as long as the process.
  static std::once_flag started;
  std::call_once(started, [] { xercesc::XMLPlatformUtils::Initialize(); });
}

std::string toUtf8(const XMLCh* text) {
  const std::u16string_view wide = text ? text : u"";
  // Most of what Xerces gives is ASCII, and every start converts all of a grammar's names.
  const bool isAscii = std::reduce(wide.begin(), wide.end(), 0, std::bit_or()) < 0x80;
  return isAscii ? std::string(wide.begin(), wide.end()) : utf8::utf16to8(wide);
}

std::u16string toUtf16(std::string_view text) { return utf8::utf8to16(text); }

}  // namespace worldc
