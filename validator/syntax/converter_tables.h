#pragma once

namespace worldc::syntax {

/// Call it before opening one of ICU's converters. It does nothing where ICU's data library is
/// linked; the portable program links converter_tables.cpp in place of that library's 30 MB.
void loadConverterTables();

}  // namespace worldc::syntax
