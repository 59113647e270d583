#pragma once

// The formats that CI services read. In each, an author's text is only ever text.

#include "worldc/compiler/project/source_list.h"
#include "worldc/compiler/report/report.h"

namespace worldc {

/// The workflow commands of GitHub Actions, which annotate a pull request.
void writeGithubReport(const Report& report, Sink& sink);

/// For the summary of a job, since GitHub shows only ten annotations of each severity. It has all
/// findings that fit GitHub's limit on size, errors first, and the `failures` to read a path.
void writeGithubSummary(const Report& report, std::span<const std::string> failures, Sink& sink);

/// GitLab's Code Quality report.
void writeGitlabReport(const Report& report, Sink& sink);

/// A suite for each file, and a case for each finding. Only errors fail.
void writeJunitReport(const Report& report, const CheckedSources& checked, Sink& sink);

}  // namespace worldc
