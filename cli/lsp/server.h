#pragma once

#include <cstdint>

#include "worldc/compiler/options.h"

namespace worldc::lsp {

enum class Ending : std::uint8_t { AfterShutdown, Abrupt };

/// Speaks the Language Server Protocol on two file descriptors, until the editor says `exit` or
/// closes the input.
Ending serve(int input, int output, const CompileOptions& flags, unsigned threads);

}  // namespace worldc::lsp
