#pragma once

#include <string>

#include "worldc/compiler/compiler.h"

namespace worldc {

/// The bytes of a VEML source, in its own encoding, with the grids of one terrain replaced and all
/// else as it was. `world` is what `input`, which must have its bytes, compiles to. Throws
/// `Failure` unless the result compiles to the same world but for those grids.
std::string withGridsReplaced(SourceFile input, Compiler& compiler, const World& world,
                              EntityIndex entity, const Terrain& terrain, unsigned threads);

}  // namespace worldc
