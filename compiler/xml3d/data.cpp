#include "worldc/compiler/xml3d/data.h"

#include <algorithm>
#include <iterator>

namespace worldc::xml3d {
namespace {

template <class Fields>
auto positionOf(Fields& fields, std::string_view name) {
  return std::ranges::lower_bound(fields, name, {}, &NamedChannel::name);
}

float keyOf(const Values* values) { return values->frame.key; }

}  // namespace

const Channel* Data::find(std::string_view name) const {
  const auto at = positionOf(fields, name);
  return at != fields.end() && at->name == name ? at->channel : nullptr;
}

std::vector<std::string_view> Data::names() const {
  std::vector<std::string_view> all(fields.size());
  std::ranges::transform(fields, all.begin(), &NamedChannel::name);
  return all;
}

void Data::set(std::string_view name, const Channel& channel) {
  const auto at = positionOf(fields, name);
  if (at != fields.end() && at->name == name) {
    at->channel = &channel;
  } else {
    fields.insert(at, {name, &channel});
  }
}

void Data::remove(std::string_view name) {
  if (find(name)) {
    fields.erase(positionOf(fields, name));
  }
}

void Data::addGap(std::string_view what) {
  if (std::ranges::count(gaps, what) == 0) {
    gaps.push_back(what);
  }
}

const Data& DataStore::gapFor(std::string_view what) {
  Data& data = gaps_[what];
  data.addGap(what);
  return data;
}

const Data& DataStore::withGap(Data data, std::string_view what) {
  data.addGap(what);
  return keep(std::move(data));
}

void DataStore::merge(Data& into, const Data& later) {
  if (into.fields.empty()) {
    into.fields = later.fields;
  } else {
    for (const auto& [name, channel] : later.fields) {
      merge(into, name, *channel);
    }
  }
  for (const std::string_view gap : later.gaps) {
    into.addGap(gap);
  }
}

void DataStore::merge(Data& into, std::string_view name, const Channel& later) {
  const Channel* earlier = into.find(name);
  const bool joins = earlier && earlier->isResolved() && later.isResolved() &&
                     earlier->first().type == later.first().type &&
                     !std::ranges::includes(later.frames, earlier->frames, {}, keyOf, keyOf);
  if (!joins) {
    into.set(name, later);
    return;
  }
  const Channel*& joined = joins_[{earlier, &later}];
  if (!joined) {
    Channel& channel = newChannel();
    std::ranges::set_union(later.frames, earlier->frames, std::back_inserter(channel.frames), {},
                           keyOf, keyOf);
    joined = &channel;
  }
  into.set(name, *joined);
}

void DataStore::merge(Data& into, std::vector<const Values*> later) {
  std::ranges::reverse(later);  // Of equal keys, the one that comes first now wins.
  std::ranges::stable_sort(later, {}, &Values::name);
  for (auto start = later.begin(); start != later.end();) {
    const Values& last = **start;
    const auto end =
        std::find_if(start, later.end(), [&](const Values* one) { return one->name != last.name; });
    Channel& channel = newChannel();
    channel.frames.assign(
        start, std::find_if(start, end, [&](const Values* one) { return one->type != last.type; }));
    std::ranges::stable_sort(channel.frames, {}, keyOf);
    channel.frames.erase(std::ranges::unique(channel.frames, {}, keyOf).begin(),
                         channel.frames.end());
    merge(into, last.name, channel);
    start = end;
  }
}

}  // namespace worldc::xml3d
