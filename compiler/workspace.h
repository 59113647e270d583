#pragma once

#include "worldc/compiler/options.h"
#include "worldc/compiler/request.h"
#include "worldc/compiler/resources.h"
#include "worldc/compiler/sources.h"
#include "worldc/validator/read_context.h"

namespace worldc {

/// What the steps of one compilation share.
struct Workspace {
  const CompileOptions& options;
  const ReadContext& context;
  Sources& sources;
  const ResourceLocator& locator;
  Request request;
};

}  // namespace worldc
