// ICU's data for the portable program: only the tables of encodings, compressed until a source
// that is not UTF-8 needs them.

#include "worldc/validator/syntax/converter_tables.h"

#include <array>
#include <cstdint>
#include <mutex>
#include <new>

#include <unicode/udata.h>
#include <zstd.h>

asm(R"(
  .pushsection .rodata
  .balign 4
kPackedTablesSize: .long 1f - kPackedTables
kPackedTables: .incbin "converter_tables.zst"
1:
  .popsection
)");

extern "C" {
extern const std::uint32_t kPackedTablesSize;
extern const char kPackedTables;
/// The symbol where ICU looks for its data. Its pages cost nothing until they are written.
alignas(16) std::array<char, 8 << 20> U_ICUDATA_ENTRY_POINT;
}

namespace worldc::syntax {

void loadConverterTables() {
  static std::once_flag loaded;
  std::call_once(loaded, [] {
    auto& tables = U_ICUDATA_ENTRY_POINT;
    const std::size_t size =
        ZSTD_decompress(tables.data(), tables.size(), &kPackedTables, kPackedTablesSize);
    if (ZSTD_isError(size) != 0) {
      throw std::bad_alloc();
    }
    UErrorCode status = U_ZERO_ERROR;
    udata_setFileAccess(UDATA_NO_FILES, &status);
  });
}

}  // namespace worldc::syntax
