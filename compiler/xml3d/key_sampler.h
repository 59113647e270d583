#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "worldc/compiler/xml3d/operators.h"

namespace worldc::xml3d {

/// Runs the operators behind a field again, as a page's script does when it changes their key.
/// Everything here throws `BadArgument`.
class KeySampler {
 public:
  /// Those of every sequence that the field is blended from, rising. None if it has only one.
  const std::vector<float>& keysOf(const Channel& channel);

  /// It has as many tuples as at the authored key.
  Values valuesAt(const Channel& channel, float key);

 private:
  /// What has been worked out for one key.
  struct Sample {
    float key;
    DataStore store;
    std::map<const Channel*, const Channel*> channels;
  };

  const Channel& channelIn(Sample& sample, const Channel& channel);

  std::map<const Channel*, std::vector<float>> keys_;
  std::uint64_t numbersComputed_ = 0;
};

}  // namespace worldc::xml3d
