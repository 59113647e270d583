#include "worldc/compiler/compiler.h"

#include <algorithm>
#include <iterator>

#include <fmt/core.h>

#include "worldc/compiler/behaviours.h"
#include "worldc/compiler/budget_rules.h"
#include "worldc/compiler/files/local_files.h"
#include "worldc/compiler/veml/lower.h"
#include "worldc/compiler/xml3d/lower.h"
#include "worldc/format/file/world_file.h"
#include "worldc/format/model/derived_ids.h"
#include "worldc/format/support/deep_stack.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/parallel.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/language.h"

namespace worldc {
namespace {

std::optional<Lowered> lower(Language language, Source& source, const Workspace& workspace) {
  switch (language) {
    case Language::Xml3d: return lowerXml3d(source, workspace);
    case Language::Veml: break;
  }
  if (!workspace.request.fragment.empty()) {
    workspace.context.findings.report(
        {Code::UnknownReference,
         {&source},
         fmt::format("{} cannot be selected: a VEML world is always built as a whole",
                     quote("#" + workspace.request.fragment))});
  }
  return lowerVeml(source, workspace);
}

/// Measuring a world takes its whole library, and no ordinary source comes near the default
/// limit.
bool mustBeMeasured(const Source& source, const CompileOptions& options) {
  constexpr std::uint64_t kMostGrowth = 64;
  const Limits& limits = options.limits;
  return options.embed || options.budget != Budget() || limits.worldBytes < Limits().worldBytes ||
         source.text.size() * kMostGrowth >= limits.worldBytes;
}

/// So that `check` refuses what could be built but never opened.
bool fitsLimit(std::uint64_t size, const Source& source, const ReadContext& context) {
  const std::uint64_t limit = context.limits.worldBytes;
  if (size > limit) {
    context.findings.report({Code::LimitExceeded,
                             {&source},
                             fmt::format("the world unpacks to {}, which exceeds the limit of {}",
                                         byteSize(size), byteSize(limit)),
                             "raise it with --max-world-size"});
  }
  return size <= limit;
}

std::vector<std::filesystem::path> pathsOf(const LocalFiles& files) {
  std::vector<std::filesystem::path> paths;
  for (const auto& [name, file] : files) {
    paths.push_back(file);
  }
  return paths;
}

void checkSize(Compilation& compilation, const Source& source, const CompileOptions& options,
               const ReadContext& context) {
  const World& world = *compilation.world;
  if (fitsLimit(unpackedSizeOf(world, options.format), source, context)) {
    if (options.budget.bytes) {
      compilation.packed =
          packWorld(world, options.format, context.threads, options.compressionLevel);
    }
    checkBudget(world, compilation.packed, options.budget, {&source}, context.findings);
  }
}

void addMatchingFiles(std::vector<std::string>& urls, const Source& source,
                      const Workspace& workspace) {
  Faults faults;
  for (const FilePattern& pattern : workspace.options.embedAlso) {
    std::ranges::move(workspace.locator.match(pattern, {&source}, faults),
                      std::back_inserter(urls));
  }
  if (workspace.options.embed) {
    workspace.context.findings.reportAll(std::move(faults));
  }
}

/// The steps that only a world without errors takes.
void bake(Compilation& compilation, const Source& source, const Workspace& workspace) {
  const CompileOptions& options = workspace.options;
  const ReadContext& context = workspace.context;
  World& world = *compilation.world;
  LocalFiles files;
  if (options.embed || options.budget.bytes || workspace.request.goal != Goal::Check) {
    addMatchingFiles(compilation.furtherUrls, source, workspace);
    files = localFilesOf(world, compilation.furtherUrls, workspace.locator);
    compilation.inputs = workspace.sources.filesRead();
    std::ranges::move(pathsOf(files), std::back_inserter(compilation.inputs));
    if (options.embed && fitsLimit(bytesIn(files, workspace.files), source, context)) {
      embedFiles(world, files, workspace.files, context.limits);
    }
  }
  if (workspace.measuresSize && !context.findings.hasErrors()) {
    checkSize(compilation, source, options, context);
  }
  if (compilation.packed && !options.embed) {
    checkReferencedBytes(*compilation.packed, bytesIn(files, workspace.files),
                         *options.budget.bytes, {&source}, context.findings);
  }
}

struct ParsedInput {
  Source* source = nullptr;          ///< Null if it is past the limit.
  std::optional<Language> language;  ///< Absent if it is no source of a world.
};

/// Starting Xerces takes about as long as reading ten megabytes, so a spare thread does it
/// meanwhile.
ParsedInput parseInput(SourceFile& input, const std::string& name, Sources& sources,
                       const ReadContext& context) {
  constexpr std::uint64_t kBytesWorthThread = std::uint64_t{1} << 20;
  constexpr std::size_t kBytesToTellBy = 4096;
  FileSystem& files = sources.files();
  const std::uint64_t size = input.bytes ? 0 : files.status(input.file).size;
  const bool preloads =
      context.threads > 1 && size > kBytesWorthThread && size <= context.limits.sourceBytes;
  ParsedInput parsed;
  Faults faults;
  parallelFor(preloads ? 2 : 1, context.threads, [&](std::size_t task) {
    if (task == 1) {
      return preloadGrammar([&] { return files.readStart(input.file, kBytesToTellBy); });
    }
    parsed.source = input.bytes ? sources.add(name, shareBytes(std::move(*input.bytes)))
                                : sources.read(name, input.file);
    parsed.language =
        parsed.source ? parseSource(*parsed.source, context.limits, faults) : std::nullopt;
  });
  context.findings.reportAll(std::move(faults));
  return parsed;
}

Compilation buildWorld(Source& source, std::optional<Language> language,
                       const Workspace& workspace) {
  Findings& findings = workspace.context.findings;
  std::optional<Lowered> lowered = language ? lower(*language, source, workspace) : std::nullopt;
  if (!lowered) {
    return {.recognised = language.has_value()};
  }
  // Neither can be at fault, so a check needs them only for behaviours to name, or to count them.
  const bool keepsWorld = workspace.request.goal != Goal::Check || workspace.measuresSize;
  if (keepsWorld || !lowered->behaviours.empty() || workspace.options.scenario) {
    deriveIds(lowered->world.entities);
  }
  if (keepsWorld) {
    measureModels(lowered->world, workspace.locator);
  }
  attachBehaviours(lowered->world, std::move(lowered->behaviours), workspace);
  findings.reportBadSuppressions(source);
  // Only a check judges all of a page.
  if (language == Language::Veml ||
      (workspace.request.goal == Goal::Check && workspace.request.fragment.empty())) {
    findings.reportUnusedSuppressions(source);
  }
  if (findings.hasErrors()) {
    return {};
  }
  Compilation compilation{.world = std::move(lowered->world),
                          .origins = std::move(lowered->origins),
                          .furtherUrls = std::move(lowered->furtherUrls),
                          .lines = std::move(lowered->lines),
                          .keyframes = std::move(lowered->keyframes)};
  bake(compilation, source, workspace);
  return findings.hasErrors() ? Compilation() : std::move(compilation);
}

}  // namespace

SourceFile SourceFile::named(const std::string& argument, Goal goal,
                             const std::shared_ptr<FileSystem>& files) {
  const std::size_t hash = argument.rfind('#');
  if (hash == std::string::npos || files->status(argument).type != FileType::Missing) {
    return {.file = argument, .request = {.goal = goal}};
  }
  return {.file = argument.substr(0, hash), .request = {argument.substr(hash + 1), goal}};
}

std::string nameInFindings(const std::filesystem::path& input, const CompileOptions& options) {
  const std::filesystem::path& home = options.sourcePath ? *options.sourcePath : input;
  return home == "-" ? "<stdin>" : home.string();
}

Compilation Compiler::compile(SourceFile input, unsigned threads) {
  // An ordinary stack holds the default depth, and saves starting a thread for each file.
  if (options_.limits.depth <= Limits().depth) {
    return compileOnThisStack(std::move(input), threads);
  }
  Compilation compilation;
  runOnDeepStack(options_.limits.depth,
                 [&] { compilation = compileOnThisStack(std::move(input), threads); });
  return compilation;
}

Compilation Compiler::applyScenario(World world) {
  Findings findings(options_.policy);
  const ReadContext context(findings, {options_.limits});
  Sources sources(*files_, context);
  const ResourceLocator locator(options_.scenario.value(), options_, *files_);
  attachBehaviours(world, {}, {options_, context, sources, locator});
  return {findings.hasErrors() ? std::nullopt : std::optional(std::move(world)),
          findings.takeDiagnostics()};
}

Compilation Compiler::rebake(World world, const std::string& name, unsigned threads) {
  Findings findings(options_.policy);
  const Source source(name, "");
  Compilation compilation{.world = std::move(world)};
  checkSize(compilation, source, options_, ReadContext(findings, {options_.limits, threads}));
  if (findings.hasErrors()) {
    compilation = {};
  }
  compilation.diagnostics = findings.takeDiagnostics();
  return compilation;
}

std::vector<std::filesystem::path> Compiler::filesNear(const World& world,
                                                       const std::filesystem::path& home) {
  return pathsOf(localFilesOf(world, {}, ResourceLocator(home, options_, *files_)));
}

std::vector<std::filesystem::path> Compiler::embedFilesNear(
    World& world, std::span<const std::string> furtherUrls, const std::filesystem::path& home) {
  LocalFiles files = localFilesOf(world, furtherUrls, ResourceLocator(home, options_, *files_));
  for (const EmbeddedFile& embedded : world.files) {
    files.erase(embedded.name);
  }
  if (bytesIn(files, *files_) > options_.limits.worldBytes) {
    throw Failure(
        fmt::format("the world's files are larger than the limit of {} (--max-world-size)",
                    byteSize(options_.limits.worldBytes)));
  }
  embedFiles(world, files, *files_, options_.limits);
  return pathsOf(files);
}

Compilation Compiler::compileOnThisStack(SourceFile input, unsigned threads) {
  const std::filesystem::path home = options_.sourcePath.value_or(input.file);
  const std::string name = nameInFindings(input.file, options_);

  Findings findings(options_.policy);
  const ReadContext context(findings, {options_.limits, threads, options_.shortcuts});
  Sources sources(*files_, context);
  const auto [source, language] = parseInput(input, name, sources, context);
  const ResourceLocator locator(home, options_, *files_);

  Compilation compilation = source ? buildWorld(*source, language,
                                                {options_, context, sources, locator, input.request,
                                                 mustBeMeasured(*source, options_)})
                                   : Compilation();
  compilation.diagnostics = findings.takeDiagnostics(threads);
  return compilation;
}

}  // namespace worldc
