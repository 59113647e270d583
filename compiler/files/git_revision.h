#pragma once

#include <filesystem>
#include <memory>
#include <set>
#include <string>
#include <string_view>

#include "worldc/compiler/files/storage.h"

namespace worldc {

struct RevisionRange {
  std::shared_ptr<Storage> before;
  std::shared_ptr<Storage> after;
  std::filesystem::path top;  ///< Of the repository.
  std::set<std::filesystem::path>
      ignored;  ///< Files and folders of the working tree, if that is an end.
};

/// The disk as it would be with each end of `A`, `A..B` or `A...B` checked out, in the repository
/// that holds `folder`. The end of `A` alone is the working tree, and `A...B` starts where the two
/// parted. Throws `Failure` if there is no such repository or revision.
RevisionRange openRevisions(std::string_view range, const std::filesystem::path& folder);

}  // namespace worldc
