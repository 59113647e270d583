#pragma once

// The parts that caches shared by threads are made of.

#include <atomic>
#include <functional>
#include <mutex>
#include <shared_mutex>
#include <string>
#include <string_view>
#include <unordered_map>

namespace worldc {

/// A value that the first caller computes while the others wait. If `make` throws, the next caller
/// tries again.
template <class T>
class Lazy {
 public:
  template <class Make>
  const T& get(const Make& make) {
    if (!ready_.load(std::memory_order_acquire)) {
      const std::lock_guard lock(mutex_);
      if (!ready_.load(std::memory_order_relaxed)) {
        value_ = make();
        ready_.store(true, std::memory_order_release);
      }
    }
    return value_;
  }

 private:
  std::atomic<bool> ready_ = false;
  std::mutex mutex_;
  T value_{};
};

/// Entries are created on first use, and keep their address until they are erased.
template <class T>
class ConcurrentMap {
 public:
  T& operator[](std::string_view key) {
    {
      const std::shared_lock lock(mutex_);
      if (const auto found = entries_.find(key); found != entries_.end()) {
        return found->second;
      }
    }
    const std::lock_guard lock(mutex_);
    return entries_[std::string(key)];
  }

  void erase(const std::string& key) {
    const std::lock_guard lock(mutex_);
    entries_.erase(key);
  }

  void clear() {
    const std::lock_guard lock(mutex_);
    entries_.clear();
  }

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  std::shared_mutex mutex_;
  std::unordered_map<std::string, T, Hash, std::equal_to<>> entries_;
};

}  // namespace worldc
