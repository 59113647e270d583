#pragma once

#include "worldc/compiler/files/resources.h"
#include "worldc/compiler/files/sources.h"
#include "worldc/compiler/options.h"
#include "worldc/compiler/request.h"
#include "worldc/validator/read_context.h"

namespace worldc {

/// What the steps of one compilation share.
struct Workspace {
  const CompileOptions& options;
  const ReadContext& context;
  Sources& sources;
  const ResourceLocator& locator;
  Request request;
  bool measuresSize =
      false;  ///< The world may come near its limit, so even a check needs all of it.
  FileSystem& files = sources.files();
};

}  // namespace worldc
