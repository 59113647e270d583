#pragma once

#include <cstddef>

namespace worldc {

/// Asks for huge pages behind memory that is about to be filled. Faulting a large buffer in 4 KiB
/// at a time takes longer than reading a file into it.
void adviseHugePages(void* start, std::size_t bytes);

/// Has the system supply memory that is about to be filled, on several threads at once.
void prefault(void* start, std::size_t bytes, unsigned threads);

/// Gives the system back the whole pages of memory whose content no longer matters.
void releasePages(void* start, std::size_t bytes);

/// For a string or a vector.
template <class Buffer>
void reserveLarge(Buffer& buffer, std::size_t size) {
  buffer.reserve(size);
  adviseHugePages(buffer.data(), size * sizeof(*buffer.data()));
}

/// For a vector that is complete: its last huge page may be mostly unused.
template <class Buffer>
void releaseSpareCapacity(Buffer& buffer) {
  releasePages(buffer.data() + buffer.size(),
               (buffer.capacity() - buffer.size()) * sizeof(*buffer.data()));
}

}  // namespace worldc
