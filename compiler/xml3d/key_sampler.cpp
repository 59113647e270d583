#include "worldc/compiler/xml3d/key_sampler.h"

#include <algorithm>
#include <cmath>

namespace worldc::xml3d {
namespace {

constexpr std::size_t kMostOperatorsInChain = 200;
/// Bounds the time and the memory that all of a world's keyframes take.
constexpr std::uint64_t kMostNumbersSampled = std::uint64_t{1} << 28;
constexpr std::uint64_t kNumbersPerCall = 256;

}  // namespace

const std::vector<float>& KeySampler::keysOf(const Channel& channel) {
  if (const auto known = keys_.find(&channel); known != keys_.end()) {
    return known->second;
  }
  std::vector<float> keys;
  if (const Derivation* derivation = channel.derivation) {
    if (derivation->depth > kMostOperatorsInChain) {
      throw BadArgument("it has too long a chain of operators");
    }
    keys = derivation->op->keys ? derivation->op->keys(derivation->call) : std::vector<float>();
    std::erase_if(keys, [](float key) { return !std::isfinite(key); });
    for (const Channel* argument : derivation->call.arguments) {
      if (argument) {
        std::ranges::copy(keysOf(*argument), std::back_inserter(keys));
      }
    }
  }
  std::ranges::sort(keys);
  keys.erase(std::ranges::unique(keys).begin(), keys.end());
  return keys_[&channel] = keys.size() > 1 ? std::move(keys) : std::vector<float>();
}

Values KeySampler::valuesAt(const Channel& channel, float key) {
  Sample sample{key};
  return channelIn(sample, channel).first();
}

const Channel& KeySampler::channelIn(Sample& sample, const Channel& channel) {
  if (keysOf(channel).empty()) {
    return channel;
  }
  const Channel*& known = sample.channels[&channel];
  if (known) {
    return *known;
  }
  const auto keep = [&](FieldType type, Array values) {
    return &sample.store.channelOf(
        sample.store.keep(Values{.type = type, .frame = {.values = std::move(values)}}));
  };
  const Derivation& derivation = *channel.derivation;
  std::vector<const Channel*> arguments;
  for (const Channel* argument : derivation.call.arguments) {
    arguments.push_back(argument ? &channelIn(sample, *argument) : nullptr);
  }
  if (derivation.op->keys) {
    arguments.back() = keep(FieldType::Float, Array(std::vector{sample.key}));
  }
  numbersComputed_ += kNumbersPerCall + channel.first().frame.values.size();
  if (numbersComputed_ > kMostNumbersSampled) {
    throw BadArgument("the world has too many");
  }
  Result result = derivation.op->run({arguments, derivation.call.count})[derivation.output];
  if (result.values.size() != channel.first().frame.values.size()) {
    throw BadArgument("they differ in length");
  }
  known = keep(result.type, std::move(result.values));
  return *known;
}

}  // namespace worldc::xml3d
