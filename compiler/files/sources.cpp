#include "worldc/compiler/files/sources.h"

#include <fmt/core.h>

#include "worldc/format/support/text.h"

namespace worldc {

Finding sourceTooLarge(const Source& source, const Limits& limits) {
  return {Code::LimitExceeded,
          {&source},
          fmt::format("the file is larger than the limit of {}", byteSize(limits.sourceBytes)),
          "raise it with --max-source-size"};
}

Source* Sources::add(std::string name, Bytes bytes) {
  if (bytes && bytes->size() <= context_.limits.sourceBytes) {
    return &sources_.emplace_back(std::move(name), std::move(bytes));
  }
  context_.findings.report(
      sourceTooLarge(sources_.emplace_back(std::move(name), ""), context_.limits));
  return nullptr;
}

Source* Sources::read(std::string name, const std::filesystem::path& file) {
  filesRead_.push_back(file);
  return add(std::move(name), files_.read(file, context_.limits.sourceBytes));
}

}  // namespace worldc
