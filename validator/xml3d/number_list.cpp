#include "worldc/validator/xml3d/number_list.h"

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "worldc/format/support/numbers.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/decimal.h"
#include "worldc/validator/short_numbers.h"

namespace worldc::xml3d {
namespace {

constexpr bool partsWords(char c) { return c == ' ' || c == ',' || c == ';' || isSpace(c); }

const char* readQuickly(const char* next, const char* end, float& number) {
  const bool negative = *next == '-';
  const char* stop = readShortDecimal(next + (negative ? 1 : 0), end, number);
  number = negative ? 0 - number : number;
  return stop;
}

const char* readQuickly(const char* next, const char* end, std::int32_t& number) {
  constexpr std::ptrdiff_t kDigitsThatFit = 9;
  const char* const start = next;
  for (number = 0; next != end && next - start < kDigitsThatFit && isDigit(*next); ++next) {
    number = number * 10 + (*next - '0');
  }
  return next == start ? nullptr : next;
}

/// What a run of a number's characters becomes in a typed array, if it is no sound number.
template <class Number>
Number standIn(std::string_view run) {
  if constexpr (std::is_integral_v<Number>) {
    return static_cast<Number>(parseNumber<std::int64_t>(run).value_or(0));
  } else {
    const std::optional<double> huge = parseNumber<double>(run);
    constexpr Number kInfinity = std::numeric_limits<Number>::infinity();
    return huge ? (*huge < 0 ? -kInfinity : kInfinity) : std::numeric_limits<Number>::quiet_NaN();
  }
}

void noteOdd(std::string_view word, NumberList& list) {
  list.firstOddWord = list.oddWords++ == 0 ? word : list.firstOddWord;
}

template <class Number>
void readOddWord(std::string_view word, std::vector<Number>& values, NumberList& list) {
  constexpr std::string_view kCharacters =
      std::is_integral_v<Number> ? "0123456789+-" : "0123456789+-.eE";
  noteOdd(word, list);
  const std::size_t before = values.size();
  for (std::size_t start = word.find_first_of(kCharacters); start != std::string_view::npos;) {
    const std::size_t stop = word.find_first_not_of(kCharacters, start);
    const std::string_view run = word.substr(start, stop - start);
    values.push_back(parseNumber<Number>(run).value_or(standIn<Number>(run)));
    start = word.find_first_of(kCharacters, stop);
  }
  list.dropsNumbers =
      list.dropsNumbers || (values.size() == before && std::ranges::any_of(word, isLetter));
}

/// Takes what the vector unit can from the front of `text`.
template <class Number>
const char* readInBulk(std::string_view text, std::vector<Number>& values) {
  std::array<Number, 512>
      batch;  // NOLINT(*-member-init): clearing it would cost more than a short list.
  for (std::size_t count = batch.size(); count == batch.size();) {
    count = readShortNumbers(text, Separators::Any, batch);
    values.insert(values.end(), batch.data(), batch.data() + count);
  }
  return text.data();
}

/// Judges by a sample from the middle, and errs a little on the high side.
std::size_t guessCount(std::string_view text) {
  constexpr std::size_t kSampleBytes = 1024;
  const std::string_view sample =
      text.substr(text.size() > kSampleBytes ? (text.size() - kSampleBytes) / 2 : 0, kSampleBytes);
  std::size_t ends = 1;
  for (std::size_t i = 1; i < sample.size(); ++i) {
    ends += partsWords(sample[i]) && !partsWords(sample[i - 1]) ? 1U : 0U;
  }
  return sample.size() == text.size() ? ends : (ends + ends / 8) * (text.size() / kSampleBytes + 1);
}

template <class Number>
NumberList scanNumbers(std::string_view text) {
  NumberList list;
  std::vector<Number> values;
  values.reserve(guessCount(text));
  const char* const end = text.data() + text.size();
  for (const char* next = text.data(); next != end;) {
    next = readInBulk({next, end}, values);
    if (partsWords(*next)) {
      next = std::find_if_not(next, end, partsWords);
      continue;
    }
    Number number{};
    const char* stop = readQuickly(next, end, number);
    if (stop != nullptr && (stop == end || partsWords(*stop))) {
      values.push_back(number);
    } else {
      stop = std::find_if(next, end, partsWords);
      if (const std::optional<Number> parsed = parseNumber<Number>({next, stop})) {
        values.push_back(*parsed);
      } else {
        readOddWord({next, stop}, values, list);
      }
    }
    next = stop == end ? end : stop + 1;
  }
  list.values = Array(std::move(values));
  return list;
}

NumberList scanBooleans(std::string_view text) {
  constexpr auto kBooleans = words("false", "true", "0", "1");
  NumberList list;
  std::vector<std::uint8_t> values;
  for (const auto* next = text.begin();
       (next = std::find_if_not(next, text.end(), partsWords)) != text.end();) {
    const std::string_view word(next, std::find_if(next, text.end(), partsWords));
    const std::string lower = lowerCase(word);
    if (std::ranges::count(kBooleans, lower) == 0) {
      noteOdd(word, list);
    }
    for (std::size_t at = 0; at < lower.size(); ++at) {
      for (std::size_t i = 0; i < kBooleans.size(); ++i) {
        if (std::string_view(lower).substr(at).starts_with(kBooleans[i])) {
          values.push_back(i % 2 == 0 ? 0 : 1);
        }
      }
    }
    next = word.end();
  }
  list.values = Array(std::move(values));
  return list;
}

}  // namespace

NumberList scanNumberList(std::string_view text, FieldType type) {
  switch (scalarOf(type)) {
    case Scalar::Float32: return scanNumbers<float>(text);
    case Scalar::Int32: return scanNumbers<std::int32_t>(text);
    case Scalar::Byte: break;
  }
  return scanBooleans(text);
}

}  // namespace worldc::xml3d
