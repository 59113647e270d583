// Takes the place of the one member of Xerces's static library that calls libcurl. It is no guard:
// xerces_reader.cpp makes Xerces refuse every entity. But Xerces starts libcurl whatever resolver
// it is given, and loading that with its 30 libraries takes longer than checking a file.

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
