#pragma once

// Lossless rearrangements of 32-bit values that let zstd find more. Each keeps the length.
//
// Prediction halves smooth data, yet doubles meshes whose vertices repeat, as it hides the repeats.
// So no filter is a default: each array is tried.

#include <cstddef>
#include <cstdint>
#include <span>

#include "worldc/format/model/array.h"

namespace worldc {

enum class Predictor : std::uint8_t {
  None,     ///< The bytes stay as they are.
  Earlier,  ///< From the value `stride` back.
  Plane,    ///< From three neighbours, in a grid whose rows are `stride` long.
};

enum class Numbers : std::uint8_t {
  Bits,
  Decimals,  ///< Floats that are whole numbers over ten to the power of `places`.
};

/// As it lies in the file.
struct ArrayFilter {
  Predictor predictor = Predictor::None;
  Numbers numbers = Numbers::Bits;
  std::uint16_t places = 0;
  std::uint32_t stride = 0;
};

/// The values in one tuple, or in one row of a grid.
struct ArrayShape {
  std::uint32_t stride = 1;
  bool grid = false;
};

/// Fills `filtered`, which is as long as the array's bytes, in whichever way packs a sample best.
ArrayFilter applyBestFilter(const Array& array, ArrayShape shape, std::span<std::byte> filtered);

/// Whether a stored filter is one that `undoFilter` knows, for an array of this scalar.
bool isSound(const ArrayFilter& filter, Scalar scalar);

/// The filter must be sound, and have a predictor.
void undoFilter(const ArrayFilter& filter, std::span<const std::byte> filtered,
                std::span<std::uint32_t> words);

}  // namespace worldc
