#include "worldc/compiler/files/sources.h"

#include <fmt/core.h>

#include "worldc/format/support/text.h"

namespace worldc {

Source* Sources::add(std::string name, std::optional<std::string> bytes) {
  Source& source = sources_.emplace_back(Source{std::move(name)});
  if (!bytes || bytes->size() > context_.limits.sourceBytes) {
    context_.findings.report({Code::LimitExceeded,
                              {&source},
                              fmt::format("the file is larger than the limit of {}",
                                          byteSize(context_.limits.sourceBytes)),
                              "raise it with --max-source-size"});
    return nullptr;
  }
  source.text = std::move(*bytes);
  return &source;
}

Source* Sources::read(std::string name, const std::filesystem::path& file) {
  filesRead_.push_back(file);
  const FileSystem::Bytes bytes = files_.read(file, context_.limits.sourceBytes);
  return add(std::move(name), bytes ? std::optional(*bytes) : std::nullopt);
}

}  // namespace worldc
