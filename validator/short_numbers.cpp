#include "worldc/validator/short_numbers.h"

#ifdef __x86_64__

#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include <immintrin.h>

#include "worldc/format/support/numbers.h"

// NOLINTBEGIN(portability-simd-intrinsics): other processors take the callers' plain loops.
#define WORLDC_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))

namespace worldc {
namespace {

constexpr std::size_t kLanes = 16;
constexpr std::size_t kBlockBytes = 64;

using Lanes = std::array<std::uint8_t, kLanes>;

/// By a number's length and the place of its point: the shuffle that drops the point and moves the
/// digits to the right.
constexpr auto kRightAlignments = [] {
  constexpr std::uint8_t kZero = 0x80;
  std::array<std::array<Lanes, kLanes>, kLanes> shuffles{};
  for (std::size_t length = 0; length < kLanes; ++length) {
    for (std::size_t point = 0; point <= length; ++point) {
      Lanes& lanes = shuffles[length][point];
      lanes.fill(kZero);
      for (std::size_t from = length, to = kLanes; from-- > 0;) {
        if (from != point) {
          lanes[--to] = static_cast<std::uint8_t>(from);
        }
      }
    }
  }
  return shuffles;
}();

/// By the characters from the point on.
constexpr std::array<double, kLanes> kDivisors{1,   1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,
                                               1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};

WORLDC_AVX2 __m128i loadLanes(const void* from) {
  return _mm_loadu_si128(static_cast<const __m128i*>(from));
}

WORLDC_AVX2 __m256i placesOf(__m256i text, char c) {
  return _mm256_cmpeq_epi8(text, _mm256_set1_epi8(c));
}

/// A bit for each of the 64 characters that is one of those given.
template <char... Wanted>
WORLDC_AVX2 inline std::uint64_t bitsOf(const char* block) {
  std::uint64_t bits = 0;
  for (std::size_t half = 0; half < kBlockBytes; half += sizeof(__m256i)) {
    __m256i text;
    std::memcpy(&text, block + half, sizeof text);
    bits |= std::uint64_t{static_cast<std::uint32_t>(
                _mm256_movemask_epi8((placesOf(text, Wanted) | ...)))}
            << half;
  }
  return bits;
}

/// Where the numbers of some blocks start and stop, from the start of the text.
struct Words {
  static constexpr std::size_t kMost = 256;

  std::array<std::uint32_t, kMost + 2 * kBlockBytes> starts;
  std::array<std::uint32_t, kMost + 2 * kBlockBytes> stops;
  std::size_t count = 0;
};

/// Writes eight at a time, whatever is left, so that the processor has few branches to guess.
WORLDC_AVX2 std::size_t listBits(std::uint64_t bits, std::size_t base, std::uint32_t* offsets) {
  const auto count = static_cast<std::size_t>(std::popcount(bits));
  for (; bits != 0; offsets += 8) {
    for (std::size_t i = 0; i < 8; ++i, bits = _blsr_u64(bits)) {
      offsets[i] = static_cast<std::uint32_t>(base + _tzcnt_u64(bits));
    }
  }
  return count;
}

/// Keeps far enough from the end of the text for any number's 17 characters to be loaded.
WORLDC_AVX2 void findWords(std::string_view text, Separators separators, Words& words) {
  constexpr std::size_t kLongestSearch = std::size_t{1} << 16;
  std::size_t started = 0;
  std::uint64_t followsSeparator = 1;
  words.count = 0;
  for (std::size_t block = 0; words.count < Words::kMost && block < kLongestSearch &&
                              block + kBlockBytes + kLanes < text.size();
       block += kBlockBytes) {
    const char* const start = &text[block];
    const bool any = separators == Separators::Any;
    const std::uint64_t found =
        any ? bitsOf<',', ';', ' ', '\n', '\r', '\t'>(start) : bitsOf<','>(start);
    const std::uint64_t follow = found << 1 | std::exchange(followsSeparator, found >> 63);
    // A space after a comma is skipped, unless the number would then start in the next block.
    const std::uint64_t padding = any ? 0 : follow & bitsOf<' '>(start) & (UINT64_MAX >> 1);
    started += listBits(any ? follow & ~found : follow + padding, block, &words.starts[started]);
    words.count += listBits(any ? found & ~follow : found, block, &words.stops[words.count]);
  }
}

/// Joins neighbours, and then their pairs, until two numbers of eight digits are left.
WORLDC_AVX2 std::int64_t wholeNumberOf(__m128i digits) {
  const __m128i twos = _mm_maddubs_epi16(digits, _mm_set1_epi16(1 << 8 | 10));
  const __m128i fours = _mm_madd_epi16(twos, _mm_set1_epi32(1 << 16 | 100));
  const __m128i eights =
      _mm_madd_epi16(_mm_packus_epi32(fours, fours), _mm_set1_epi32(1 << 16 | 10'000));
  const std::int64_t both = _mm_cvtsi128_si64(eights);
  return (both & 0xffff'ffff) * 100'000'000 + (both >> 32);
}

/// Both operands are exact, so the quotient is the nearest double. Its nearest float is then the
/// number's own, unless it lies halfway between two.
bool convert(std::int64_t digits, std::size_t fromPoint, float& number) {
  constexpr std::uint64_t kHalfway = std::uint64_t{1} << 28;
  const double nearest = static_cast<double>(digits) / kDivisors[fromPoint];
  number = static_cast<float>(nearest);
  return std::bit_cast<std::uint64_t>(nearest) % (2 * kHalfway) != kHalfway;
}

bool convert(std::int64_t digits, std::size_t fromPoint, std::int32_t& number) {
  number = static_cast<std::int32_t>(digits);
  return fromPoint == 0 && number == digits;
}

/// Reads a number of up to 15 characters. It looks at the 17 characters from `start`, wherever
/// `end` is.
template <class Number>
WORLDC_AVX2 inline bool readUpTo15(const char* start, const char* end, Number& number) {
  const std::int64_t negative = *start == '-' ? 1 : 0;
  start += negative;
  const auto length = static_cast<std::size_t>(end - start);
  if (length >= kLanes) {
    return false;
  }
  const __m128i digits = _mm_sub_epi8(loadLanes(start), _mm_set1_epi8('0'));
  const auto isDigit = static_cast<std::uint32_t>(
      _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_min_epu8(digits, _mm_set1_epi8(9)), digits)));
  const auto isPoint = static_cast<std::uint32_t>(
      _mm_movemask_epi8(_mm_cmpeq_epi8(digits, _mm_set1_epi8('.' - '0'))));
  const std::uint32_t within = (1U << length) - 1;
  const auto point = static_cast<std::size_t>(std::countr_zero(isPoint | ~within));
  if ((~isDigit & within & ~(1U << point)) != 0 || (isDigit & within) == 0) {
    return false;
  }
  const std::int64_t whole =
      wholeNumberOf(_mm_shuffle_epi8(digits, loadLanes(kRightAlignments[length][point].data())));
  return convert((whole ^ -negative) + negative, length - point, number);
}

template <class Word>
Word loadWord(const char* from) {
  Word word = 0;
  std::memcpy(&word, from, sizeof word);
  return word;
}

/// Four words on their way to being numbers. Each step is a loop of its own, as one long chain of
/// instructions would leave the processor waiting.
struct Quad {
  __m256i digits;  ///< Each word's last eight characters less '0', and 0 before its start.
  __m128i minus;
  unsigned skipped;  ///< A bit for each word that is no number of this form.
};

/// Before its last eight characters, a word may have only a minus and a zero.
WORLDC_AVX2 inline Quad loadQuad(const char* text, const std::uint32_t* starts,
                                 const std::uint32_t* stops) {
  const auto headOf = [&](std::size_t i) { return loadWord<std::int32_t>(text + starts[i]); };
  const auto tailOf = [&](std::size_t i) { return loadWord<long long>(text + stops[i] - 8); };
  const __m128i heads = _mm_setr_epi32(headOf(0), headOf(1), headOf(2), headOf(3));
  const __m128i firstByte = _mm_set1_epi32(0xff);
  const __m128i minus = _mm_cmpeq_epi32(heads & firstByte, _mm_set1_epi32('-'));
  const __m128i zero = _mm_cmpeq_epi32(_mm_srlv_epi32(heads, minus & _mm_set1_epi32(8)) & firstByte,
                                       _mm_set1_epi32('0'));
  const __m128i lengths =
      _mm_add_epi32(_mm_sub_epi32(loadLanes(stops), loadLanes(starts)), _mm_add_epi32(minus, zero));
  const __m256i tails =
      _mm256_setr_epi64x(tailOf(0), tailOf(1), tailOf(2), tailOf(3)) ^ _mm256_set1_epi8('0');
  const __m256i own =
      _mm256_sllv_epi64(_mm256_set1_epi8(-1), 64 - (_mm256_cvtepu32_epi64(lengths) << 3));
  // A word must end in a digit, even if that is the zero which is left out.
  const __m256i endsOddly = _mm256_adds_epu8(tails, _mm256_set1_epi8(0x7f - 9));
  const __m128i tooLong = _mm_cmpgt_epi32(lengths, _mm_set1_epi32(8));
  return {tails & own, minus,
          static_cast<unsigned>(_mm256_movemask_pd(_mm256_castsi256_pd(endsOddly)) |
                                _mm_movemask_ps(_mm_castsi128_ps(tooLong)))};
}

/// Leaves each word's whole number in its lower half, and its count of decimals in the upper.
template <class Number>
WORLDC_AVX2 inline void joinDigits(Quad& quad) {
  const __m256i none = _mm256_setzero_si256();
  const __m256i points = std::is_integral_v<Number> ? none : placesOf(quad.digits, '.' ^ '0');
  const __m256i pointless = _mm256_cmpeq_epi64(points, none);
  const __m256i upToPoint = ~pointless & (((points - 1) & ~points) << 8 | 0xff);
  const __m256i digits = _mm256_blendv_epi8(quad.digits, quad.digits << 8, upToPoint);
  const __m256i decimals = _mm256_sad_epu8(~(upToPoint | pointless) & _mm256_set1_epi8(1), none);
  const __m256i valid = _mm256_cmpeq_epi64(_mm256_subs_epu8(digits, _mm256_set1_epi8(9)), none);
  const __m256i fours =
      _mm256_madd_epi16(_mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10)),
                        _mm256_set1_epi32(1 << 16 | 100));
  quad.digits =
      (_mm256_mul_epu32(fours, _mm256_set1_epi64x(10'000)) + _mm256_srli_epi64(fours, 32)) |
      decimals << 32;
  quad.skipped |= static_cast<unsigned>(_mm256_movemask_pd(_mm256_castsi256_pd(valid)) ^ 0xf);
}

template <class Number>
WORLDC_AVX2 inline void storeQuad(const Quad& quad, Number* numbers) {
  const __m256i sorted =
      _mm256_permutevar8x32_epi32(quad.digits, _mm256_setr_epi32(1, 3, 5, 7, 0, 2, 4, 6));
  const __m128i wholes =
      _mm_sub_epi32(_mm256_extracti128_si256(sorted, 1) ^ quad.minus, quad.minus);
  if constexpr (std::is_integral_v<Number>) {
    std::memcpy(numbers, &wholes, sizeof wholes);
  } else {
    // With a point there are at most seven digits, so both operands are exact.
    const __m256 divisors = _mm256_permutevar8x32_ps(
        _mm256_setr_ps(1, 1e1F, 1e2F, 1e3F, 1e4F, 1e5F, 1e6F, 1e7F), sorted);
    _mm_storeu_ps(numbers, _mm_cvtepi32_ps(wholes) / _mm256_castps256_ps128(divisors));
  }
}

template <class Number>
WORLDC_AVX2 inline bool readWord(const char* text, const Words& words, std::size_t index,
                                 Number& number) {
  const std::string_view word(text + words.starts[index], text + words.stops[index]);
  if (readUpTo15(word.begin(), word.end(), number)) {
    return true;
  }
  const std::optional<Number> parsed = parseNumber<Number>(word);
  number = parsed.value_or(0);
  return parsed.has_value();
}

/// Returns how many of the words it read before one that is no number.
template <class Number>
WORLDC_AVX2 std::size_t readWords(const char* text, const Words& words, std::span<Number> numbers) {
  // Eight characters are loaded before each stop, which the first few words have no room for.
  std::size_t first = 0;
  for (; first < numbers.size() && (words.stops[first] < 8 || (numbers.size() - first) % 4 != 0);
       ++first) {
    if (!readWord(text, words, first, numbers[first])) {
      return first;
    }
  }
  std::array<Quad, Words::kMost / 4> room;
  const std::span quads = std::span(room).first((numbers.size() - first) / 4);
  for (std::size_t i = 0; i < quads.size(); ++i) {
    quads[i] = loadQuad(text, &words.starts[first + 4 * i], &words.stops[first + 4 * i]);
  }
  for (Quad& quad : quads) {
    joinDigits<Number>(quad);
  }
  for (const Quad& quad : quads) {
    storeQuad(quad, &numbers[first]);
    for (unsigned left = quad.skipped; left != 0; left &= left - 1) {
      const std::size_t index = first + static_cast<std::size_t>(std::countr_zero(left));
      if (!readWord(text, words, index, numbers[index])) {
        return index;
      }
    }
    first += 4;
  }
  return first;
}

template <class Number>
WORLDC_AVX2 std::size_t readWithAvx2(std::string_view& text, Separators separators,
                                     std::span<Number> numbers) {
  Words words;
  std::size_t count = 0;
  for (bool goesOn = true; goesOn;) {
    findWords(text, separators, words);
    const std::size_t wanted = std::min({words.count, Words::kMost, numbers.size() - count});
    const std::size_t done = readWords(text.data(), words, numbers.subspan(count, wanted));
    text.remove_prefix(done > 0 ? words.stops[done - 1] + 1 : 0);
    count += done;
    goesOn = done == Words::kMost && count < numbers.size();
  }
  return count;
}

bool hasAvx2() { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"); }

template <class Number>
std::size_t readIfAble(std::string_view& text, Separators separators, std::span<Number> numbers) {
  return hasAvx2() ? readWithAvx2(text, separators, numbers) : 0;
}

}  // namespace

}  // namespace worldc
// NOLINTEND(portability-simd-intrinsics)

#else

namespace worldc {
namespace {

template <class Number>
std::size_t readIfAble(std::string_view&, Separators, std::span<Number>) {
  return 0;
}

}  // namespace

}  // namespace worldc

#endif

namespace worldc {

std::size_t readShortNumbers(std::string_view& text, Separators separators,
                             std::span<float> numbers) {
  return readIfAble(text, separators, numbers);
}

std::size_t readShortNumbers(std::string_view& text, Separators separators,
                             std::span<std::int32_t> numbers) {
  return readIfAble(text, separators, numbers);
}

}  // namespace worldc
