#pragma once

// What the commands that take files and folders share.

#include "worldc/cli/command.h"
#include "worldc/cli/source_flags.h"
#include "worldc/compiler/project/source_list.h"
#include "worldc/compiler/report/report.h"

namespace worldc::cli {

/// The paths that `selection` already has are the default. Without any, PATH is required.
void declarePathArguments(const Arguments& arguments, SourceSelection& selection);

SourceList listSources(const SourceSelection& selection, const SourceFlags& flags);

/// `SourceList::forEach` and `SourceList::check`, showing progress on a terminal.
void forEachWithProgress(SourceList& sources, const SourceList::Work& work);
CheckedGroups checkWithProgress(SourceList& sources);

ExitStatus statusOf(const Report& report);

}  // namespace worldc::cli
