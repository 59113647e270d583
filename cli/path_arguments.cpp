#include "worldc/cli/path_arguments.h"

#include "worldc/cli/activity.h"

namespace worldc::cli {

void declarePathArguments(const Arguments& arguments, SourceSelection& selection) {
  const std::string help = "Files and folders; - is standard input";
  if (selection.paths.empty()) {
    arguments.positionals("PATH", help, selection.paths);
  } else {
    arguments.optionalPositionals("PATH", help + " (" + selection.paths.front() + ")",
                                  selection.paths);
  }
  arguments.flag("--force-exclude", "Skip excluded files and non-sources even if they are named",
                 [&selection] { selection.forceExclude = true; });
}

SourceList listSources(const SourceSelection& selection, const SourceFlags& flags) {
  return {selection, flags.options, flags.files, flags.jobs};
}

void forEachWithProgress(SourceList& sources, const SourceList::Work& work) {
  Activity activity("checking", sources.entries().size());
  sources.forEach(work, [&] { activity.finishStep(); });
}

CheckedGroups checkWithProgress(SourceList& sources) {
  Activity activity("checking", sources.entries().size());
  return sources.check([&] { activity.finishStep(); });
}

ExitStatus statusOf(const Report& report) {
  if (report.unreadableFiles > 0) {
    return ExitStatus::Fatal;
  }
  return report.valid() ? ExitStatus::Success : ExitStatus::Failed;
}

}  // namespace worldc::cli
