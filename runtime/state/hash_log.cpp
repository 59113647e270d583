#include "worldc/runtime/state/hash_log.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "worldc/format/model/values.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/files.h"
#include "worldc/format/support/numbers.h"
#include "worldc/format/support/text.h"
#include "worldc/format/support/url.h"

namespace worldc::sim {
namespace {

constexpr std::string_view kHashLogMagic = "worldc-hashes";
constexpr std::uint32_t kOpenEndedFormat = 1;
constexpr std::uint32_t kLastTickFormat = 2;  ///< Its first line also states the last tick.
/// It also has settings. Only a run with some needs it.
constexpr std::uint32_t kHashLogFormat = 3;

/// As one word, in which `=` can part a key from its value.
std::string encodeWord(std::string_view text) {
  return percentEncode(
      text, [](char c) { return static_cast<unsigned char>(c) <= ' ' || c == '%' || c == '='; });
}

/// The text is pairs of words.
class HashLogReader {
 public:
  HashLogReader(std::string_view text, std::string_view name) : rest_(text), name_(name) {
    if (constexpr std::string_view kByteOrderMark = "\ufeff"; rest_.starts_with(kByteOrderMark)) {
      rest_.remove_prefix(kByteOrderMark.size());
    }
  }

  HashLog read() {
    if (!trim(rest_).starts_with(kHashLogMagic)) {
      throw Failure(fmt::format("'{}' is not a hash file; --hashes writes one", name_));
    }
    const auto format = number<std::uint32_t>(kHashLogMagic);
    if (format > kHashLogFormat) {
      fail(fmt::format("this worldc reads format versions up to {}, not {}", kHashLogFormat,
                       format));
    }
    const auto lastTick = format > kOpenEndedFormat
                              ? std::optional(number<std::uint64_t>("last-tick"))
                              : std::nullopt;
    HashLog log{.simulationVersion = number<std::uint32_t>("simulation"),
                .seed = number<std::uint64_t>("seed"),
                .rate = number<std::uint32_t>("rate"),
                .statedLastTick = lastTick};
    if (!Clock{log.rate, lastTick.value_or(0)}.valid()) {
      fail("the rate or the last tick is out of range");
    }
    auto words = nextPair();
    for (; format == kHashLogFormat && words[0] == "set"; words = nextPair()) {
      log.settings.push_back(readSetting(words[1]));
    }
    readTick(words, log);
    while (!words_.empty() || !trim(rest_).empty()) {
      readTick(nextPair(), log);
    }
    return log;
  }

 private:
  /// Both are empty if the line has no pair left.
  std::array<std::string_view, 2> nextPair() {
    while (words_.empty() && !rest_.empty()) {
      const std::size_t end = std::min(rest_.find('\n'), rest_.size());
      words_ = splitWords(rest_.substr(0, end));
      std::ranges::reverse(words_);
      rest_.remove_prefix(std::min(end + 1, rest_.size()));
      ++line_;
    }
    std::array<std::string_view, 2> pair;
    if (words_.size() >= pair.size()) {
      std::copy_n(words_.rbegin(), pair.size(), pair.begin());
      words_.resize(words_.size() - pair.size());
    }
    return pair;
  }

  template <class Number>
  Number number(std::string_view label) {
    const auto words = nextPair();
    const std::optional<Number> value = parseNumber<Number>(words[1]);
    if (words[0] != label || !value) {
      fail(fmt::format("expected '{}' and a number", label));
    }
    return *value;
  }

  Setting readSetting(std::string_view word) const {
    const std::vector<std::string_view> parts = split(word, '=');
    if (parts.size() != 2) {
      fail("expected 'set' and KEY=VALUE");
    }
    return {percentDecode(parts[0]), percentDecode(parts[1])};
  }

  void readTick(std::array<std::string_view, 2> words, HashLog& log) const {
    const auto tick = parseNumber<std::uint64_t>(words[0]);
    const std::optional<Uuid> digits = parseUuid(words[1]);  // Which is 32 hex digits too.
    if (!tick || !digits || !Clock{log.rate, *tick}.valid()) {
      fail("expected a tick and 32 hex digits");
    }
    if (log.hashes.empty()) {
      log.firstTick = *tick;
    } else if (*tick != log.lastTick() + 1) {
      fail(fmt::format("expected tick {}, not {}", log.lastTick() + 1, *tick));
    }
    log.hashes.push_back({digits->bytes});
  }

  [[noreturn]] void fail(std::string_view reason) const {
    throw Failure(fmt::format("cannot read line {} of '{}': {}", line_, name_, reason));
  }

  std::string_view rest_;
  std::string_view name_;
  std::size_t line_ = 0;
  std::vector<std::string_view> words_;  ///< What is left of that line, the last word first.
};

}  // namespace

std::optional<std::string> HashLog::differenceAt(std::uint64_t tick, const Digest& hash) const {
  if (tick > lastTick()) {
    return fmt::format("they end at tick {}", lastTick());
  }
  if (tick < firstTick || hashes[tick - firstTick] == hash) {
    return std::nullopt;
  }
  return fmt::format("the hash is {}, not {}", hash.hex(), hashes[tick - firstTick].hex());
}

void writeHashLogHeader(Sink& sink, std::uint64_t seed, std::uint32_t rate,
                        std::optional<std::uint64_t> lastTick, std::span<const Setting> settings,
                        std::uint32_t simulationVersion) {
  const std::uint32_t format = settings.empty() ? kLastTickFormat : kHashLogFormat;
  sink.write(lastTick ? fmt::format("{} {} last-tick {}\n", kHashLogMagic, format, *lastTick)
                      : fmt::format("{} {}\n", kHashLogMagic, kOpenEndedFormat));
  sink.write(fmt::format("simulation {}\nseed {}\nrate {}\n", simulationVersion, seed, rate));
  for (const auto& [key, value] : settings.first(lastTick ? settings.size() : 0)) {
    sink.write(fmt::format("set {}={}\n", encodeWord(key), encodeWord(value)));
  }
}

void writeHashLogLine(Sink& sink, std::uint64_t tick, const Digest& hash) {
  sink.write(fmt::format("{} {}\n", tick, hash.hex()));
}

HashLog readHashLog(std::string_view text, std::string_view name) {
  return HashLogReader(text, name).read();
}

}  // namespace worldc::sim
