#include "worldc/format/media/child_process.h"

#include <csignal>
#include <stdexcept>

#include <sys/mman.h>

#include "worldc/tests/support/catch.h"

using namespace worldc;

TEST_CASE("a child process answers with more than a pipe holds") {
  const auto answer = [] { return std::string(1 << 20, 'x'); };
  CHECK((runInChildProcess(answer, 1 << 21) == answer()));
  CHECK_FALSE(runInChildProcess(answer, 1 << 19));
}

TEST_CASE("a child process that dies or throws gives nothing") {
  CHECK_FALSE(runInChildProcess([] { return std::to_string(std::raise(SIGKILL)); }, 100));
  CHECK_FALSE(runInChildProcess([]() -> std::string { throw std::runtime_error("no"); }, 100));
}

TEST_CASE("a child process cannot map much more memory than it is allowed") {
  const auto mapGibibyte = []() -> std::string {
    const void* block = ::mmap(nullptr, 1 << 30, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return block == MAP_FAILED ? "refused" : "mapped";
  };
  CHECK(runInChildProcess(mapGibibyte, 1 << 20).value() == "refused");
  CHECK(runInChildProcess(mapGibibyte, std::uint64_t{1} << 31).value() == "mapped");
}
