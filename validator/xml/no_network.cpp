// Takes the place of the one member of Xerces's static library that calls libcurl. worldc never
// fetches anything, and loading libcurl with its 30 libraries took longer than checking a file.

#include <xercesc/util/NetAccessors/Curl/CurlNetAccessor.hpp>

// NOLINTBEGIN(readability-identifier-naming,readability-make-member-function-const): not ours.
namespace XERCES_CPP_NAMESPACE {

const XMLCh CurlNetAccessor::fgMyName[] = u"NoNetwork";  // NOLINT(*-avoid-c-arrays)

CurlNetAccessor::CurlNetAccessor() = default;
CurlNetAccessor::~CurlNetAccessor() = default;
void CurlNetAccessor::initCurl() {}
void CurlNetAccessor::cleanupCurl() {}

BinInputStream* CurlNetAccessor::makeNew(const XMLURL& /*urlSource*/,
                                         const XMLNetHTTPInfo* /*httpInfo*/) {
  return nullptr;
}

}  // namespace XERCES_CPP_NAMESPACE
// NOLINTEND(readability-identifier-naming,readability-make-member-function-const)
