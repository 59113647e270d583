#pragma once

#include "worldc/compiler/project/source_list.h"

namespace worldc {

/// Renames the files as CI services know them: from the top of their git repository. A file that
/// is in none is named from the working folder, if it lies below that.
void nameFromRepositoryTop(CheckedSources& checked, FileSystem& files);

}  // namespace worldc
