#include "worldc/cli/arguments.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include <CLI/CLI.hpp>
#include <fmt/ranges.h>

#include "worldc/cli/command.h"
#include "worldc/cli/project_defaults.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/diagnostics/findings.h"

namespace worldc::cli {
namespace {

constexpr std::size_t kHelpColumn = 30;

CLI::Option* addOption(CLI::App& command, const Option& option, Arguments::Handler handler) {
  const std::string longName = option.names.substr(option.names.rfind(',') + 1);
  const auto named = [longName, handler = std::move(handler)](const std::string& value) {
    try {
      handler(value);
    } catch (const Failure& refusal) {
      throw Failure(fmt::format("{}: {}", longName, refusal.what()));
    }
  };
  return command.add_option_function<std::string>(option.names, named, option.help)
      ->type_name(option.value)
      ->trigger_on_parse();
}

ParameterSyntax syntaxOfOption(const CLI::Option* option) {
  ParameterSyntax syntax{.help = option->get_description()};
  for (const std::string& name : option->get_snames()) {
    syntax.names.push_back("-" + name);
  }
  for (const std::string& name : option->get_lnames()) {
    syntax.names.push_back("--" + name);
  }
  if (option->get_positional()) {
    syntax.value = option->get_name();
  } else if (option->get_expected_min() > 0) {
    syntax.value = option->get_type_name();
  }
  return syntax;
}

/// Names the first word that the command, or worldc itself, has no use for.
void refuseLeftovers(const CLI::App& app) {
  const std::vector<std::string> leftovers = app.remaining();
  const auto word = std::ranges::find_if(leftovers, [](const auto& one) { return one != "--"; });
  if (word == leftovers.end()) {
    return;
  }
  std::vector<std::string> known;
  for (const CLI::Option* option : app.get_options()) {
    known.push_back(option->get_name());
  }
  for (const CLI::App* command : app.get_subcommands({})) {
    known.push_back(command->get_name());
  }
  const bool topLevel = app.get_parent() == nullptr;
  const std::string_view name = std::string_view(*word).substr(0, word->find('='));
  const std::string guess =
      didYouMean(name, std::vector<std::string_view>(known.begin(), known.end()));
  const std::string_view what = name.starts_with('-') ? "unknown option"
                                : topLevel            ? "unknown command"
                                                      : "unexpected argument";
  throw Failure(fmt::format(
      "{} {}; {}", what, quote(name),
      guess.empty() ? fmt::format("see 'worldc {}--help'", topLevel ? "" : app.get_name() + " ")
                    : guess));
}

void refuseAllLeftovers(const CLI::App& app) {
  refuseLeftovers(app);
  for (const CLI::App* command : app.get_subcommands()) {
    refuseLeftovers(*command);
  }
}

/// Gives each flag that was not written the value that the project has for it.
void applyProjectDefaults(CLI::App& command) {
  std::vector<std::string> paths;
  for (const CLI::Option* option : std::as_const(command).get_options()) {
    if (option->get_positional() || option->check_lname("source-path")) {
      paths.insert(option->get_positional() ? paths.end() : paths.begin(),
                   option->results().begin(), option->results().end());
    }
  }
  // Only a command that reads sources has this flag.
  if (command.get_option_no_throw("--root") == nullptr) {
    return;
  }
  for (const FlagDefault& given : flagDefaultsNear(paths)) {
    CLI::Option* option = command.get_option_no_throw(given.flag);
    if (option != nullptr && option->count() == 0 &&
        (given.command.empty() || given.command == command.get_name())) {
      try {
        option->add_result(given.value.value_or("true"))->run_callback();
      } catch (const Failure& refusal) {
        throw Failure(fmt::format("{}: {}", given.place, refusal.what()));
      }
    }
  }
}

}  // namespace

void Arguments::positional(const std::string& name, const std::string& help,
                           std::string& value) const {
  command_.add_option(name, value, help)->type_name("")->required();
}

void Arguments::positionals(const std::string& name, const std::string& help,
                            std::vector<std::string>& values) const {
  command_.add_option(name, values, help)->type_name("")->required();
}

void Arguments::optionalPositionals(const std::string& name, const std::string& help,
                                    std::vector<std::string>& values) const {
  command_.add_option(name, values, help)->type_name("");
}

void Arguments::optionalPositional(const std::string& name, const std::string& help,
                                   std::optional<std::string>& value) const {
  command_
      .add_option_function<std::string>(
          name, [&value](const std::string& text) { value = text; }, help)
      ->type_name("");
}

void Arguments::flag(const std::string& names, const std::string& help,
                     std::function<void()> handler) const {
  command_.add_flag_callback(names, std::move(handler), help)->group(group_);
}

void Arguments::option(const Option& option, Handler handler) const {
  addOption(command_, option, std::move(handler))->group(group_);
}

void Arguments::requiredOption(const Option& option, Handler handler) const {
  addOption(command_, option, std::move(handler))->group(group_)->required();
}

void Arguments::choice(const std::string& names, const std::string& help,
                       std::span<const std::string_view> words,
                       std::function<void(std::size_t)> handler) const {
  option({names, fmt::format("{}", fmt::join(words, "|")), help},
         [words, handler = std::move(handler)](const std::string& word) {
           const auto found = std::ranges::find(words, word);
           if (found == words.end()) {
             throw Failure(fmt::format("{} is not {}", quote(word), listWords(words)));
           }
           handler(static_cast<std::size_t>(found - words.begin()));
         });
}

void Arguments::example(const std::string& commandLine) const {
  command_.footer("Example:\n  " + commandLine);
}

CommandSyntax syntaxOf(const NamedCommand& named) {
  CLI::App app;
  const std::unique_ptr<Command> command = named.make();
  command->declare(Arguments(app));
  CommandSyntax syntax{std::string(named.name), std::string(named.summary)};
  std::ranges::transform(std::as_const(app).get_options(), std::back_inserter(syntax.parameters),
                         syntaxOfOption);
  return syntax;
}

ExitStatus dispatch(std::span<const NamedCommand> commands, std::span<char* const> commandLine) {
  CLI::App app("Checks, compiles and simulates 3D worlds.", "worldc");
  app.get_formatter()->column_width(kHelpColumn);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.set_version_flag("--version", "worldc " WORLDC_VERSION);
  app.allow_extras()->require_subcommand(0, 1);
  std::unique_ptr<Command> command;
  for (const NamedCommand& named : commands) {
    CLI::App* subcommand = app.add_subcommand(std::string(named.name), std::string(named.summary));
    // Declaring every command's flags would take a good part of the time that a small file needs.
    subcommand->group("Commands")
        ->preparse_callback([&command, &named, subcommand](std::size_t /*left*/) {
          command = named.make();
          command->declare(Arguments(*subcommand));
        });
  }

  try {
    app.parse(static_cast<int>(commandLine.size()), commandLine.data());
  } catch (const CLI::Success& request) {
    app.exit(request);
    return ExitStatus::Success;
  } catch (const CLI::ParseError& error) {
    refuseAllLeftovers(app);
    const auto chosen = app.get_subcommands();
    throw Failure(fmt::format("{}; see 'worldc {}--help'", error.what(),
                              chosen.empty() ? "" : chosen.front()->get_name() + " "));
  }
  refuseAllLeftovers(app);
  if (!command) {
    throw Failure("a command is required; see 'worldc --help'");
  }
  applyProjectDefaults(*app.get_subcommands().front());
  return command->run();
}

}  // namespace worldc::cli
