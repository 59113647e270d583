#include "worldc/validator/script/check.h"

#include <algorithm>
#include <deque>
#include <iterator>
#include <map>
#include <unordered_map>

#include <utf8.h>

#include "worldc/format/support/parallel.h"
#include "worldc/validator/script/comments.h"
#include "worldc/validator/script/handlers.h"
#include "worldc/validator/syntax/encoding.h"
#include "worldc/validator/syntax/js/words.h"
#include "worldc/validator/syntax/parse.h"
#include "worldc/validator/syntax/places.h"

namespace worldc::script {
namespace {

js::ParseOptions parseOptionsOf(const ReadOptions& options) {
  return {options.limits.depth, options.threads};
}

/// As the code of a timeout does that sets itself again.
bool callsFunctionAround(Expression argument, std::string_view code) {
  constexpr int kMostLevels = 32;
  const js::Node* around = argument.node;
  for (int i = 0; i < kMostLevels && !around->isFunction(); ++i) {
    around = &around->parent();
  }
  const js::Node* name = around->isFunction() ? around->child(js::Field::Name) : nullptr;
  return name && std::ranges::count(js::wordsIn(code), argument.unit->textOf(*name)) != 0;
}

class Checker {
 public:
  Checker(const Subject& subject, const ResourceCheck& checkResource, const ReadContext& context)
      : subject_(subject),
        context_(context),
        globals_(subject.furtherGlobals),
        tags_(subject.source.tree, subject.world.entities),
        argumentRules_(evaluator_, checkResource, report_) {}

  LoadedFiles run() && {
    addScripts();
    std::ranges::for_each(
        findHandlers(subject_.source.tree, subject_.world.entities, subject_.entityElements),
        [&](const Handler& handler) { addHandler(handler); });
    addStringsOfCode();
    addSuppressions(all_, context_.findings);
    judge();
    std::move(report_).foldInto(context_.findings);
    judgeSuppressions();
    LoadedFiles files = argumentRules_.takeFiles();
    for (const Unit* unit : all_) {
      for (const std::string_view name : unit->program->fileNames) {
        files.urls.insert(urlOfResource(name));
      }
    }
    return files;
  }

 private:
  void addScripts() {
    const syntax::Element* metadata = subject_.source.tree.root().child("metadata");
    if (!metadata) {
      return;
    }
    std::map<const ScriptFile*, const Unit*> listed;
    std::size_t index = 0;
    for (const syntax::Element& element : metadata->children()) {
      if (!element.is("script")) {
        continue;
      }
      const bool isInline = subject_.world.metadata.scripts[index].url.text.empty();
      const ScriptFile* file = subject_.files[index++];
      if (const auto first = listed.find(file); first != listed.end()) {
        checkRepeatedScript(*first->second,
                            syntax::placeOf(subject_.source, syntax::Value(element)), report_);
      } else if (file) {
        listed[file] = &units_.emplace_back(Unit{.code = {file->source, file->source.text},
                                                 .origin = Origin::Script,
                                                 .order = index,
                                                 .program = &file->program});
      } else if (!isInline) {
        globals_.addUnknownCode();
      } else if (!trim(element.text).empty()) {
        units_.push_back(
            {.code = {subject_.source, element.text}, .origin = Origin::Script, .order = index});
      }
    }
  }

  void addHandler(const Handler& handler) {
    Unit unit{{subject_.source, handler.text}, handler.origin, handler.role};
    if (handler.role == Role::FunctionName) {
      functionNames_.push_back(std::move(unit));
    } else {
      add(std::move(unit), handler.placeholder);
    }
  }

  void add(Unit unit, std::string_view placeholder) {
    if (placeholder.empty() || unit.code.text().find('?') == std::string_view::npos) {
      units_.push_back(std::move(unit));
    } else {
      const CodeText& written = writtenTexts_.emplace_back(std::move(unit.code));
      units_.push_back({.code = written.withPlaceholders(placeholder),
                        .origin = unit.origin,
                        .role = unit.role,
                        .placeholder = placeholder,
                        .outer = unit.outer});
    }
  }

  /// Such a string may define globals, and hold strings of code itself.
  void addStringsOfCode() {
    constexpr int kDeepestString = 4;  // A string can pass itself on for ever.
    for (int depth = 0; all_.size() < units_.size(); ++depth) {
      const std::size_t first = all_.size();
      std::transform(units_.begin() + static_cast<std::ptrdiff_t>(first), units_.end(),
                     std::back_inserter(all_), [](const Unit& unit) { return &unit; });
      parseFrom(first);
      globals_.add(std::span(all_).subspan(first));
      for (const Unit* unit : std::span(all_).subspan(first)) {
        if (unit->isJudged() && depth < kDeepestString) {
          std::ranges::for_each(findCodeArguments(*unit, evaluator_),
                                [&](const Argument& argument) { addString(argument); });
        }
      }
    }
  }

  void addString(const Argument& argument) {
    for (const Expression& value : alternativesOf(argument, evaluator_, seenStrings_)) {
      std::optional<CodeText> text = evaluator_.textOf(value);
      if (!text && argument.role == Role::Script) {
        globals_.addUnknownCode();
      } else if (text && !trim(text->text()).empty()) {
        const bool loops =
            argument.role == Role::Code && callsFunctionAround(argument.value, text->text());
        add({.code = std::move(*text),
             .origin = Origin::String,
             .role = loops ? Role::RepeatedCode : argument.role,
             .outer = &value.unit->outermost()},
            argument.role == Role::EventCode ? "evt" : "");
      }
    }
  }

  /// Parses each text once, however many entities have it.
  void parseFrom(std::size_t first) {
    std::vector<std::pair<const std::string_view, Program>*> fresh;
    std::size_t bytes = 0;
    for (std::size_t i = first; i < units_.size(); ++i) {
      if (Unit& unit = units_[i]; !unit.program) {
        const auto [entry, isNew] = programs_.try_emplace(unit.code.text());
        unit.program = &entry->second;
        if (isNew) {
          fresh.push_back(&*entry);
          bytes += entry->first.size();
        }
      }
    }
    parallelFor(fresh.size(), threadsFor(bytes, context_), [&](std::size_t index) {
      fresh[index]->second = Program(fresh[index]->first, parseOptionsOf(context_));
    });
  }

  void judge() {
    std::vector<const Unit*> judged;
    for (const Unit* unit : all_) {
      if (const auto& error = unit->program->error;
          error && error->cause == js::SyntaxError::Cause::Nesting) {
        context_.findings.report(
            syntax::nestedTooDeeply(unit->code.placeOf(error->span), context_.limits));
        continue;
      }
      checkUnit(*unit, evaluator_, report_);
      if (unit->isJudged()) {
        judged.push_back(unit);
      }
    }
    checkNames(judged, globals_, report_);
    judgeApiUses(judged);
    for (const Unit& name : functionNames_) {
      argumentRules_.checkFunctionName(name, name.code);
    }
    argumentRules_.reportUnknownTags();
  }

  void judgeApiUses(std::span<const Unit* const> units) {
    constexpr std::size_t kNodesPerTask = std::size_t{1} << 15;
    struct Task {
      const Unit* unit;
      std::span<const js::Node> nodes;
      Report report;
      std::vector<Argument> arguments;
    };
    std::vector<Task> tasks;
    std::size_t bytes = 0;
    for (const Unit* unit : units) {
      const std::span<const js::Node> nodes = unit->tree().nodes;
      for (std::size_t at = 0; at < nodes.size(); at += kNodesPerTask) {
        tasks.push_back({unit, nodes.subspan(at, std::min(kNodesPerTask, nodes.size() - at))});
      }
      bytes += unit->code.text().size();
    }
    parallelFor(tasks.size(), threadsFor(bytes, context_), [&](std::size_t index) {
      Task& task = tasks[index];
      checkApiUses(*task.unit, task.nodes, evaluator_, task.report, task.arguments);
    });
    for (Task& task : tasks) {
      report_.add(std::move(task.report));
      for (const Argument& argument : task.arguments) {
        argumentRules_.check(argument);
      }
    }
  }

  void judgeSuppressions() const {
    const bool isWithheld = globals_.hasUnknownCode() || std::ranges::any_of(all_, [](auto* unit) {
                              return unit->origin == Origin::Script && unit->program->error;
                            });
    for (std::size_t i = 0; i < subject_.files.size(); ++i) {
      const std::string& url = subject_.world.metadata.scripts[i].url.text;
      if (const ScriptFile* file = subject_.files[i]) {
        context_.findings.reportBadSuppressions(file->source);
        // Another world may need the comments of a script from outside this one's folder.
        if (!isWithheld && !url.starts_with("../") && !isAbsoluteUrl(url)) {
          context_.findings.reportUnusedSuppressions(file->source);
        }
      }
    }
  }

  const Subject& subject_;
  const ReadContext& context_;
  std::deque<CodeText> writtenTexts_;  ///< Those whose `?` has been replaced.
  std::deque<Unit> units_;
  std::vector<const Unit*> all_;    ///< The units that have been parsed.
  std::deque<Unit> functionNames_;  ///< The handlers that are no code.
  std::unordered_map<std::string_view, Program> programs_;
  SeenValues seenStrings_;
  Globals globals_;
  EntityTags tags_;
  Evaluator evaluator_{globals_, tags_};
  Report report_;
  ArgumentRules argumentRules_;
};

}  // namespace

unsigned threadsFor(std::uint64_t bytes, const ReadOptions& options) {
  constexpr std::uint64_t kBytesWorthThread = std::uint64_t{16} << 10;
  return bytes < kBytesWorthThread ? 1 : options.threads;
}

ScriptFile::ScriptFile(std::string name, Bytes bytes, const ReadOptions& options)
    : source(std::move(name), std::move(bytes)) {
  Faults unreported;
  syntax::decode(source, unreported);
  if (!utf8::is_valid(source.text)) {
    source.replaceText(utf8::replace_invalid(source.text));
  }
  source.tree.text = source.text;
  program = Program(source.text, parseOptionsOf(options));
}

std::uint64_t ScriptFile::byteCount() const {
  return source.text.size() + 2 * program.tree.nodes.size() * sizeof(js::Node);
}

LoadedFiles check(const Subject& subject, const ResourceCheck& checkResource,
                  const ReadContext& context) {
  return Checker(subject, checkResource, context).run();
}

}  // namespace worldc::script
