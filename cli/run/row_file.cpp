#include "worldc/cli/run/row_file.h"

#include <cerrno>
#include <system_error>

#include <fmt/core.h>

#include "worldc/cli/terminal.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc::cli {
namespace {

constexpr std::string_view kPartialSuffix = ".partial";

}  // namespace

std::filesystem::path partialFileOf(const std::filesystem::path& file) {
  std::error_code absent;
  const bool linked =
      std::filesystem::is_symlink(file, absent) && std::filesystem::exists(file, absent);
  return (linked ? std::filesystem::canonical(file, absent) : file).string().append(kPartialSuffix);
}

AppendedFile::AppendedFile(std::filesystem::path file, std::uint64_t keptBytes)
    : file_(std::move(file)), stream_(file_, std::ios::binary | std::ios::app) {
  std::error_code error;
  if (stream_) {
    std::filesystem::resize_file(file_, keptBytes, error);
  }
  if (!stream_ || error) {
    fail();
  }
}

void AppendedFile::write(std::string_view bytes) {
  if (!(stream_ << bytes << std::flush)) {
    fail();
  }
}

void AppendedFile::fail() const {
  throw Failure(
      fmt::format("cannot write '{}': {}", file_.string(), std::generic_category().message(errno)));
}

RowFile::RowFile(const std::string& destination)
    : partial_(partialFileOf(destination)), whole_(std::make_unique<OutputFile>(destination)) {}

RowFile::RowFile(const std::string& destination, KeptRows kept)
    : partial_(partialFileOf(destination)) {
  std::error_code error;
  if (kept.areCommitted &&
      !std::filesystem::copy_file(destination, partial_,
                                  std::filesystem::copy_options::overwrite_existing, error)) {
    throw Failure(fmt::format("cannot write '{}': {}", partial_.string(), error.message()));
  }
  appended_ = std::make_unique<AppendedFile>(partial_, kept.bytes);
}

void RowFile::commit() {
  if (whole_) {
    return whole_->commit();
  }
  const auto destination = std::filesystem::path(partial_).replace_extension();
  std::error_code error;
  std::filesystem::rename(partial_, destination, error);
  if (error) {
    throw Failure(fmt::format("cannot write '{}': {}", destination.string(), error.message()));
  }
}

void RowFile::keepPartial(std::string_view what) {
  const bool isKept = keepsPartial();
  if (whole_) {
    whole_->commitWithSuffix(kPartialSuffix);
  }
  if (isKept) {
    log(fmt::format("worldc: note: interrupted; {} so far is in '{}'\n", what,
                    inert(partial_.string())));
  }
}

}  // namespace worldc::cli
