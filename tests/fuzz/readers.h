#pragma once

// The readers of stored files. Checksums are made right first, so that a search gets behind them.
// A reader may refuse its input, but what it accepts must be of use.

#include "worldc/tests/fuzz/target.h"

namespace worldc::fuzz {

/// The input is a world file, or else the sections of one, uncompressed.
bool fuzzWorld(std::string_view input);
Inputs sampleWorlds();

/// The input is a snapshot of a sample, less its checksum.
bool fuzzSnapshot(std::string_view input);
Inputs sampleSnapshots();

}  // namespace worldc::fuzz
