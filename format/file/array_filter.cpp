#include "worldc/format/file/array_filter.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <optional>
#include <vector>

#include "worldc/format/file/container.h"

namespace worldc {
namespace {

using Word = std::uint32_t;
using Words = std::vector<Word>;

constexpr std::array<double, 10> kPowersOfTen{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
/// A shorter array packs best beside its neighbours, as it is.
constexpr std::size_t kFewestFiltered = 256;
constexpr std::size_t kSampleValues = 8192;

Word floatOfDecimal(Word whole, double scale) {
  return std::bit_cast<Word>(static_cast<float>(static_cast<std::int32_t>(whole) / scale));
}

/// Whether every value comes back with the same bits.
bool makeDecimals(std::span<const float> values, std::size_t places, Words& wholes) {
  // Adding this leaves the nearest whole number in the low bits, with no cast that could overflow.
  constexpr double kRounder = 0x1.8p52;
  const double scale = kPowersOfTen[places];
  wholes.resize(values.size());
  Word lostBits = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    wholes[i] = static_cast<Word>(std::bit_cast<std::uint64_t>(values[i] * scale + kRounder));
    lostBits |= floatOfDecimal(wholes[i], scale) ^ std::bit_cast<Word>(values[i]);
  }
  return lostBits == 0;
}

/// The array as the numbers that are predicted; `filter` learns which they are.
Words numbersOf(const Array& array, ArrayFilter& filter) {
  const std::span<const float> floats = array.floats();
  Words numbers;
  for (std::uint16_t places = 0; places < kPowersOfTen.size() && !floats.empty(); ++places) {
    if (makeDecimals(floats.first(kFewestFiltered), places, numbers) &&
        makeDecimals(floats, places, numbers)) {
      filter = {.numbers = Numbers::Decimals, .places = places};
      return numbers;
    }
  }
  numbers.resize(array.size());
  std::memcpy(numbers.data(), array.bytes().data(), array.byteCount());
  return numbers;
}

Word predict(const ArrayFilter& filter, std::span<const Word> numbers, std::size_t at) {
  const std::size_t stride = filter.stride;
  if (filter.predictor == Predictor::Earlier) {
    return at >= stride ? numbers[at - stride] : 0;
  }
  if (at > stride) {
    return numbers[at - 1] + numbers[at - stride] - numbers[at - stride - 1];
  }
  return at > 0 ? numbers[at - 1] : 0;
}

/// 0, -1, 1, -2 become 0, 1, 2, 3, so that a small miss has only low bytes.
constexpr Word zigzag(Word miss) { return (miss << 1) ^ (0 - (miss >> 31)); }
constexpr Word unzigzag(Word folded) { return (folded >> 1) ^ (0 - (folded & 1)); }

/// All the lowest bytes of the misses, then all the second ones, and so on.
void writeMisses(ArrayFilter filter, std::span<const Word> numbers, std::span<std::byte> planes) {
  const std::size_t count = numbers.size();
  for (std::size_t at = 0; at < count; ++at) {
    const Word miss = zigzag(numbers[at] - predict(filter, numbers, at));
    for (std::size_t plane = 0; plane < sizeof(Word); ++plane) {
      planes[plane * count + at] = static_cast<std::byte>(miss >> (8 * plane));
    }
  }
}

std::vector<ArrayFilter> candidatesFor(ArrayFilter filter, Scalar scalar, ArrayShape shape) {
  const auto with = [&](Predictor predictor, std::uint32_t stride) {
    return ArrayFilter{predictor, filter.numbers, filter.places, stride};
  };
  if (shape.grid) {
    return {with(Predictor::Earlier, 1), with(Predictor::Plane, shape.stride)};
  }
  if (scalar == Scalar::Int32 && shape.stride == 1) {
    // Indices repeat their pattern with each triangle, or each pair of them.
    return {with(Predictor::Earlier, 1), with(Predictor::Earlier, 3), with(Predictor::Earlier, 6)};
  }
  // Noise cannot be predicted, but still gains from having its exponents together.
  constexpr std::uint32_t kNeverReached = std::numeric_limits<std::uint32_t>::max();
  return {with(Predictor::Earlier, shape.stride), with(Predictor::Earlier, kNeverReached)};
}

std::optional<ArrayFilter> bestOnSample(std::span<const ArrayFilter> candidates,
                                        std::span<const Word> numbers,
                                        std::span<const std::byte> plain, ArrayShape shape) {
  constexpr std::size_t kSampleRows = 8;
  const std::size_t count =
      std::min(numbers.size(), std::max(kSampleValues, kSampleRows * shape.stride));
  const std::size_t start = (numbers.size() - count) / 2;
  std::vector<std::byte> trial(count * sizeof(Word));
  // A sample misses distant repeats, which only plain bytes keep, so a filter must win clearly.
  std::size_t least = quickPackedSize(plain.subspan(start * sizeof(Word), trial.size())) * 15 / 16;
  std::optional<ArrayFilter> best;
  for (const ArrayFilter& candidate : candidates) {
    writeMisses(candidate, numbers.subspan(start, count), trial);
    if (const std::size_t size = quickPackedSize(trial); size < least) {
      least = size;
      best = candidate;
    }
  }
  return best;
}

}  // namespace

ArrayFilter applyBestFilter(const Array& array, ArrayShape shape, std::span<std::byte> filtered) {
  if (array.scalar() != Scalar::Byte && array.size() >= kFewestFiltered) {
    ArrayFilter unpredicted;
    const Words numbers = numbersOf(array, unpredicted);
    if (const auto best = bestOnSample(candidatesFor(unpredicted, array.scalar(), shape), numbers,
                                       array.bytes(), shape)) {
      writeMisses(*best, numbers, filtered);
      return *best;
    }
  }
  std::ranges::copy(array.bytes(), filtered.begin());
  return {};
}

bool isSound(const ArrayFilter& filter, Scalar scalar) {
  return filter.predictor == Predictor::None ||
         (filter.predictor <= Predictor::Plane && filter.numbers <= Numbers::Decimals &&
          filter.places < kPowersOfTen.size() && filter.stride > 0 && scalar != Scalar::Byte);
}

void undoFilter(const ArrayFilter& filter, std::span<const std::byte> filtered,
                std::span<std::uint32_t> words) {
  const std::size_t count = words.size();
  for (std::size_t at = 0; at < count; ++at) {
    Word miss = 0;
    for (std::size_t plane = 0; plane < sizeof(Word); ++plane) {
      miss |= std::to_integer<Word>(filtered[plane * count + at]) << (8 * plane);
    }
    words[at] = predict(filter, words, at) + unzigzag(miss);
  }
  if (filter.numbers == Numbers::Decimals) {
    for (Word& word : words) {
      word = floatOfDecimal(word, kPowersOfTen[filter.places]);
    }
  }
}

}  // namespace worldc
