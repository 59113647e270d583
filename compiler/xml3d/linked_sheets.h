#pragma once

#include <map>

#include "worldc/compiler/xml3d/session.h"

namespace worldc::xml3d {

/// The `css::SheetLoader` of the input. It reads each file once.
class LinkedSheets {
 public:
  explicit LinkedSheets(Session& session) : session_(&session) {}

  const Source* operator()(const ResourceUse& use);

 private:
  const Source* decoded(Source* sheet) const;

  Session* session_;
  std::map<std::filesystem::path, const Source*> sheets_;
  std::map<const Source*, std::string> folders_;  ///< As URLs from the input.
};

}  // namespace worldc::xml3d
