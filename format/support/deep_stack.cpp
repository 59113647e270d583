#include "worldc/format/support/deep_stack.h"

#include <exception>

#include <fmt/core.h>
#include <pthread.h>

#include "worldc/format/support/failure.h"

namespace worldc {
namespace {

/// Enough for the deepest chain of calls that one level takes, even under a sanitiser.
constexpr std::uint64_t kStackPerLevel = std::uint64_t{32} << 10;
constexpr std::uint64_t kStackBesides = std::uint64_t{1} << 20;

struct DeepWork {
  const std::function<void()>& work;
  std::exception_ptr failure;
};

void* doDeepWork(void* argument) {
  DeepWork& deep = *static_cast<DeepWork*>(argument);
  try {
    deep.work();
  } catch (...) {
    deep.failure = std::current_exception();
  }
  return nullptr;
}

}  // namespace

void runOnDeepStack(std::uint64_t levels, const std::function<void()>& work) {
  DeepWork deep{work};
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBesides + levels * kStackPerLevel);
  pthread_t thread{};
  const int refused = pthread_create(&thread, &attributes, doDeepWork, &deep);
  pthread_attr_destroy(&attributes);
  if (refused != 0) {
    throw Failure(
        fmt::format("there is not enough memory for {} levels of nesting (--max-depth)", levels));
  }
  pthread_join(thread, nullptr);
  if (deep.failure) {
    std::rethrow_exception(deep.failure);
  }
}

}  // namespace worldc
