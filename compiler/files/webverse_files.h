#pragma once

#include "worldc/compiler/files/resources.h"
#include "worldc/validator/webverse/webverse.h"

namespace worldc {

/// Shows WebVerse's rules the local files of one input.
class WebverseFiles final : public webverse::NamedFiles {
 public:
  explicit WebverseFiles(const ResourceLocator& locator) : locator_(locator) {}

  std::optional<webverse::ModelFile> modelAt(const std::string& url) const override {
    const MediaInfo* media = locator_.contentAt(url);
    if (!media) {
      return std::nullopt;
    }
    if (!media->fault.empty() || !isModel(*media->format)) {
      const bool isBadResource = locator_.mediaAt(url) && !media->fault.empty();
      return isBadResource ? std::nullopt : std::optional(webverse::ModelFile());
    }
    webverse::ModelFile model{.encoding = media->format == MediaFormat::Glb
                                              ? webverse::ModelEncoding::BinaryGltf
                                              : webverse::ModelEncoding::TextGltf,
                              .namesScene = media->outline.namesScene,
                              .requiredExtensions = media->outline.requiredExtensions,
                              .rigidVertices = media->outline.rigidVertices};
    for (const GltfFile& named : media->files) {
      model.outsideFiles.push_back(named.url);
    }
    return model;
  }

  std::optional<std::string> textAt(const std::string& url) const override {
    const Bytes bytes = locator_.read(url);
    return bytes ? std::optional(std::string(*bytes)) : std::nullopt;
  }

 private:
  const ResourceLocator& locator_;
};

}  // namespace worldc
