#pragma once

// Tables of named fields. They point to values and never copy them, so merging is cheap.

#include <deque>
#include <map>
#include <string_view>
#include <vector>

#include "worldc/validator/xml3d/values.h"

namespace worldc::xml3d {

struct Derivation;

/// The frames of one field, or what stands in for a field that could not be worked out.
struct Channel {
  std::vector<const Values*> frames;  ///< Of one type, by rising key. Empty if unresolved.
  std::string_view unresolved;
  const Derivation* derivation = nullptr;  ///< Null unless an operator gave it.
  std::size_t serial = 0;

  bool isResolved() const { return !frames.empty(); }
  const Values& first() const { return *frames.front(); }
};

struct NamedChannel {
  std::string_view name;
  const Channel* channel;
};

struct Data {
  std::vector<NamedChannel> fields;  ///< In order of name.
  /// What could not be read or run, and may have given any fields at all.
  std::vector<std::string_view> gaps;

  const Channel* find(std::string_view name) const;
  std::vector<std::string_view> names() const;

  /// Replaces the whole field.
  void set(std::string_view name, const Channel& channel);
  void remove(std::string_view name);
  void addGap(std::string_view what);
};

/// Owns channels and tables, whose addresses then serve as their identities.
class DataStore {
 public:
  const Channel& channelOf(const Values& values, const Derivation* derivation = nullptr) {
    return newChannel({{&values}, {}, derivation});
  }
  const Channel& unresolvedChannel(std::string_view why) { return newChannel({{}, why}); }
  const Values& keep(Values values) { return values_.emplace_back(std::move(values)); }
  const Data& keep(Data data) { return tables_.emplace_back(std::move(data)); }
  /// No fields, as `what` could not be had.
  const Data& gapFor(std::string_view what);
  const Data& withGap(Data data, std::string_view what);

  /// Merges as xml3d.js does: later frames replace those of an equal key, and join the others.
  void merge(Data& into, const Data& later);
  void merge(Data& into, std::string_view name, const Channel& later);
  /// Merges values in order, with one new channel for each name however many keys it has.
  void merge(Data& into, std::vector<const Values*> later);

 private:
  Channel& newChannel(Channel channel = {}) {
    channel.serial = channels_.size();
    return channels_.emplace_back(std::move(channel));
  }

  std::deque<Values> values_;
  std::deque<Channel> channels_;
  std::deque<Data> tables_;
  std::map<std::string_view, Data> gaps_;
  /// The same inputs give the same channel, so that operators know what they have computed.
  std::map<std::pair<const Channel*, const Channel*>, const Channel*> joins_;
};

}  // namespace worldc::xml3d
