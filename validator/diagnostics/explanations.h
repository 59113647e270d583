#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "worldc/validator/diagnostics/codes.h"

namespace worldc {

struct ExampleFile {
  std::string_view name;
  std::string_view text;
};

/// Why a code exists, with a whole source that has the finding and the same source without it.
struct Explanation {
  std::string_view reason;
  std::string_view command;  ///< What stands between `worldc` and the file's name.
  std::string_view fileName;
  std::string faulty;  ///< Both are empty if no source is known to have the finding.
  std::string mended;
  std::vector<ExampleFile> neighbours;  ///< The files beside it that either form names.
};

Explanation explain(Code code);

}  // namespace worldc
