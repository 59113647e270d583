#pragma once

// Cap'n Proto 0.9 relies on a reversed `==` that C++20 no longer finds since P2468, so newer
// compilers refuse its headers. The build includes this first, for that version alone.

#include <kj/string.h>

namespace kj {

inline bool operator==(const char* a, const StringPtr& b) { return b == StringPtr(a); }
inline bool operator!=(const char* a, const StringPtr& b) { return !(a == b); }

}  // namespace kj
