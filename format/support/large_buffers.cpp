#include "worldc/format/support/large_buffers.h"

#include <memory>

#include <sys/mman.h>
#include <unistd.h>

#include "worldc/format/support/parallel.h"

namespace worldc {

void adviseHugePages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  if (std::align(kHugePage, kHugePage, start, bytes)) {
    ::madvise(start, bytes - bytes % kHugePage, MADV_HUGEPAGE);
  }
#endif
}

void releasePages(void* start, std::size_t bytes) {
  constexpr std::size_t kWorthCall = std::size_t{1} << 20;
  const auto page = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
  if (bytes >= kWorthCall && std::align(page, page, start, bytes)) {
    ::madvise(start, bytes / page * page, MADV_DONTNEED);
  }
}

void prefault(void* start, std::size_t bytes, unsigned threads) {
  constexpr std::size_t kPage = 4096;
  constexpr std::size_t kBytesPerTask = std::size_t{4} << 20;
  parallelForRanges(bytes, kBytesPerTask, threads, [start](std::size_t first, std::size_t end) {
    for (std::size_t offset = first; offset < end; offset += kPage) {
      static_cast<volatile char*>(start)[offset] = 0;
    }
  });
}

}  // namespace worldc
