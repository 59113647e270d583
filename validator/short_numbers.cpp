#include "worldc/validator/short_numbers.h"

namespace worldc {
namespace {

/// A sum rather than `||`, which GCC would turn into branches and not vectorise.
[[gnu::always_inline]] inline bool hasOnlyCharactersOfNumbers(std::string_view text) {
  std::uint8_t foreign = 0;
  for (const char character : text) {
    const auto c = static_cast<std::uint8_t>(character);
    std::uint8_t allowed = 0;
    const auto allow = [&allowed](bool holds) {
      allowed = static_cast<std::uint8_t>(allowed + static_cast<std::uint8_t>(holds));
    };
    allow(static_cast<std::uint8_t>(c - '+') <= ';' - '+');  // Digits, and their punctuation.
    allow((c | 0x20) == 'e');
    allow(c == '|');
    allow(c == ' ');
    allow(c == '\n');
    allow(c == '\r');
    allow(c == '\t');
    foreign |= static_cast<std::uint8_t>(allowed ^ 1);
  }
  return foreign == 0;
}

}  // namespace
}  // namespace worldc

#ifdef __x86_64__

#include <array>
#include <bit>

#include <immintrin.h>

// NOLINTBEGIN(portability-simd-intrinsics): other processors take the callers' plain loops.
#define WORLDC_AVX2 __attribute__((target("avx2,bmi,bmi2")))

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

/// A bit for each of 32 characters.
WORLDC_AVX2 std::uint64_t separatorsAt(const void* from, Separators separators) {
  const __m256i text = _mm256_loadu_si256(static_cast<const __m256i*>(from));
  __m256i found = placesOf(text, ',');
  if (separators == Separators::Any) {
    found |= placesOf(text, ';') | placesOf(text, ' ') | placesOf(text, '\n') |
             placesOf(text, '\r') | placesOf(text, '\t');
  }
  return static_cast<std::uint32_t>(_mm256_movemask_epi8(found));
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

/// It looks at the 17 characters from `start`, wherever `end` is.
template <class Number>
WORLDC_AVX2 inline bool readOne(const char* start, const char* end, Number& number) {
  // Masks are mostly long runs of 0 and 1.
  if (std::is_floating_point_v<Number> && end - start == 1) {
    number = static_cast<Number>(*start - '0');
    return *start >= '0' && *start <= '9';
  }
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

template <class Number>
WORLDC_AVX2 std::size_t readWithAvx2(std::string_view& text, Separators separators,
                                     std::span<Number> numbers) {
  const char* const end = text.data() + text.size();
  const char* start = text.data();
  std::size_t count = 0;
  bool goesOn = true;
  for (const char* block = start; goesOn && end - block > std::ptrdiff_t{kBlockBytes + kLanes};
       block += kBlockBytes) {
    for (std::uint64_t stops =
             separatorsAt(block, separators) | separatorsAt(block + 32, separators) << 32;
         stops != 0; stops &= stops - 1) {
      const char* const stop = block + std::countr_zero(stops);
      if (stop != start || separators == Separators::OneComma) {
        goesOn = count < numbers.size() && readOne(start, stop, numbers[count]);
        if (!goesOn) {
          break;
        }
        ++count;
      }
      start = stop + 1;
    }
  }
  text = {start, end};
  return count;
}

WORLDC_AVX2 bool holdsOnlyNumbersWithAvx2(std::string_view text) {
  return hasOnlyCharactersOfNumbers(text);
}

bool hasAvx2() { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"); }

template <class Number>
std::size_t readIfAble(std::string_view& text, Separators separators, std::span<Number> numbers) {
  return hasAvx2() ? readWithAvx2(text, separators, numbers) : 0;
}

}  // namespace

bool holdsOnlyNumbers(std::string_view text) {
  return hasAvx2() ? holdsOnlyNumbersWithAvx2(text) : hasOnlyCharactersOfNumbers(text);
}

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

bool holdsOnlyNumbers(std::string_view text) { return hasOnlyCharactersOfNumbers(text); }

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
