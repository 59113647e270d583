#include "worldc/runtime/state/hash_log.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/format/model/values.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/files.h"
#include "worldc/format/support/numbers.h"
#include "worldc/format/support/text.h"

namespace worldc::sim {
namespace {

constexpr std::string_view kHashLogMagic = "worldc-hashes";
constexpr std::uint32_t kHashLogFormat = 1;

/// Each line that is not blank holds two words.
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
    if (const auto format = number<std::uint32_t>(kHashLogMagic); format > kHashLogFormat) {
      fail(fmt::format("this worldc reads format versions up to {}, not {}", kHashLogFormat,
                       format));
    }
    HashLog log{.simulationVersion = number<std::uint32_t>("simulation"),
                .seed = number<std::uint64_t>("seed"),
                .rate = number<std::uint32_t>("rate")};
    if (!Clock{.rate = log.rate}.valid()) {
      fail("the rate is out of range");
    }
    do {
      readTick(log);
    } while (!trim(rest_).empty());
    return log;
  }

 private:
  std::vector<std::string_view> nextLine() {
    std::vector<std::string_view> words;
    do {
      const std::size_t end = std::min(rest_.find('\n'), rest_.size());
      words = splitWords(rest_.substr(0, end));
      rest_.remove_prefix(std::min(end + 1, rest_.size()));
      ++line_;
    } while (words.empty() && !rest_.empty());
    return words.size() == 2 ? words : std::vector<std::string_view>(2);
  }

  template <class Number>
  Number number(std::string_view label) {
    const std::vector<std::string_view> words = nextLine();
    const std::optional<Number> value = parseNumber<Number>(words[1]);
    if (words[0] != label || !value) {
      fail(fmt::format("expected '{}' and a number", label));
    }
    return *value;
  }

  void readTick(HashLog& log) {
    const std::vector<std::string_view> words = nextLine();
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

void writeHashLogHeader(Sink& sink, std::uint64_t seed, std::uint32_t rate) {
  sink.write(fmt::format("{} {}\nsimulation {}\nseed {}\nrate {}\n", kHashLogMagic, kHashLogFormat,
                         kSimulationVersion, seed, rate));
}

void writeHashLogLine(Sink& sink, std::uint64_t tick, const Digest& hash) {
  sink.write(fmt::format("{} {}\n", tick, hash.hex()));
}

HashLog readHashLog(std::string_view text, std::string_view name) {
  return HashLogReader(text, name).read();
}

}  // namespace worldc::sim
