#include <algorithm>

#include <fmt/ranges.h>

#include "worldc/cli/command.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/files.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/diagnostics/codes.h"

namespace worldc::cli {
namespace {

enum class Shell : std::uint8_t { Bash, Fish, Zsh };
constexpr auto wordsOf(Shell /*tag*/) { return words("bash", "fish", "zsh"); }

/// What can be offered for a value.
struct Completion {
  enum class Sort : std::uint8_t { Nothing, Words, Files, Folders };

  Sort sort = Sort::Nothing;
  std::string words;  ///< Parted by spaces.
};

/// Goes by what `--help` calls the value.
Completion completionFor(const ParameterSyntax& parameter) {
  const std::string& value = parameter.value;
  std::vector<std::string_view> choices;
  if (value == "CODE") {
    std::ranges::transform(allCodes(), std::back_inserter(choices), &CodeInfo::name);
    choices.push_back(parameter.names.empty() ? "" : kAllWarnings);
  } else if (value == "SHELL") {
    std::ranges::copy(wordsOf(Shell{}), std::back_inserter(choices));
  } else if (value.find('|') != std::string::npos) {
    choices = split(value, '|');
  } else if (value == "DIR") {
    return {Completion::Sort::Folders};
  } else {
    const bool file = parameter.names.empty() || value.starts_with("FILE") || value == "PATH";
    return {file ? Completion::Sort::Files : Completion::Sort::Nothing};
  }
  return {Completion::Sort::Words, std::string(trim(fmt::format("{}", fmt::join(choices, " "))))};
}

/// Within single quotes, with a backslash before each `special` character.
std::string shellText(std::string_view text, std::string_view special = "") {
  std::string escaped;
  for (const char c : text) {
    escaped += special.find(c) == std::string_view::npos ? "" : "\\";
    escaped += c == '\'' ? R"('\'')" : std::string(1, c);
  }
  return escaped;
}

/// No reply makes bash offer files.
std::string bashReply(const Completion& completion) {
  switch (completion.sort) {
    case Completion::Sort::Nothing: return "compopt +o default";
    case Completion::Sort::Words: return fmt::format("_worldc_offer '{}'", completion.words);
    case Completion::Sort::Folders: return "compopt +o default -o dirnames";
    case Completion::Sort::Files: break;
  }
  return ":";
}

std::string bashCases(const CommandSyntax& command) {
  std::string cases;
  std::vector<std::string> names;
  Completion positional;
  for (const ParameterSyntax& parameter : command.parameters) {
    names.insert(names.end(), parameter.names.begin(), parameter.names.end());
    if (parameter.names.empty()) {
      positional = completionFor(parameter);
    } else if (!parameter.value.empty()) {
      cases += fmt::format("        {}:*) {} ;;\n", fmt::join(parameter.names, ":* | "),
                           bashReply(completionFor(parameter)));
    }
  }
  return cases + fmt::format("        *:-*) _worldc_offer '{}' ;;\n        *) {} ;;\n",
                             fmt::join(names, " "), bashReply(positional));
}

std::string bashScript(std::span<const CommandSyntax> commands) {
  std::string names;
  std::string cases;
  for (const CommandSyntax& command : commands) {
    names += command.name + ' ';
    cases += fmt::format("    {})\n      case $previous:$word in\n{}      esac ;;\n", command.name,
                         bashCases(command));
  }
  return fmt::format(R"(_worldc_offer() {{
  mapfile -t COMPREPLY < <(compgen -W "$1" -- "$word")
}}

_worldc() {{
  local word=$2 previous=$3
  if ((COMP_CWORD == 1)); then
    _worldc_offer '{}--help --version'
    return
  fi
  case ${{COMP_WORDS[1]}} in
{}  esac
}}

complete -o default -F _worldc worldc
)",
                     names, cases);
}

std::string zshAction(const Completion& completion) {
  switch (completion.sort) {
    case Completion::Sort::Nothing: return " ";
    case Completion::Sort::Words: return fmt::format("({})", completion.words);
    case Completion::Sort::Folders: return "_files -/";
    case Completion::Sort::Files: break;
  }
  return "_files";
}

std::string zshSpecifications(const CommandSyntax& command) {
  std::string specifications;
  std::string positional;
  for (const ParameterSyntax& parameter : command.parameters) {
    const std::string value = parameter.value.empty()
                                  ? ""
                                  : fmt::format(":{}:{}", shellText(parameter.value, ":"),
                                                zshAction(completionFor(parameter)));
    positional = parameter.names.empty() ? fmt::format(" \\\n      '*{}'", value) : positional;
    for (const std::string& name : parameter.names) {
      specifications +=
          fmt::format(" \\\n      '*{}[{}]{}'", name, shellText(parameter.help, "[]:"), value);
    }
  }
  return specifications + positional;
}

std::string zshScript(std::span<const CommandSyntax> commands) {
  std::string names;
  std::string cases;
  for (const CommandSyntax& command : commands) {
    names += fmt::format("    '{}:{}'\n", command.name, shellText(command.summary));
    cases += fmt::format("  {})\n    _arguments{} ;;\n", command.name, zshSpecifications(command));
  }
  return fmt::format(R"(#compdef worldc

if ((CURRENT == 2)); then
  local -a known=(
{}  )
  _describe command known
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     names, cases);
}

std::string fishCandidates(const Completion& completion) {
  switch (completion.sort) {
    case Completion::Sort::Nothing: return " -f";
    case Completion::Sort::Words: return fmt::format(" -f -a '{}'", completion.words);
    case Completion::Sort::Folders: return " -f -a '(__fish_complete_directories)'";
    case Completion::Sort::Files: break;
  }
  return " -F";
}

std::string fishScript(std::span<const CommandSyntax> commands) {
  std::string script;
  for (const CommandSyntax& command : commands) {
    script += fmt::format("complete -c worldc -n __fish_use_subcommand -f -a {} -d '{}'\n",
                          command.name, shellText(command.summary));
    for (const ParameterSyntax& parameter : command.parameters) {
      script += fmt::format("complete -c worldc -n '__fish_seen_subcommand_from {}'", command.name);
      for (const std::string& name : parameter.names) {
        script += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
      }
      if (!parameter.names.empty()) {
        script += fmt::format(" -d '{}'{}", shellText(parameter.help),
                              parameter.value.empty() ? "" : " -r");
      }
      script += (parameter.value.empty() ? "" : fishCandidates(completionFor(parameter))) + '\n';
    }
  }
  return script;
}

class CompletionsCommand final : public Command {
 public:
  void declare(const Arguments& arguments) override {
    arguments.positional("SHELL", listWords(wordsOf(Shell{})), shell_);
    arguments.example("source <(worldc completions bash)");
  }

  ExitStatus run() override {
    constexpr std::array kWriters{bashScript, fishScript, zshScript};
    const std::optional<Shell> shell = meaningOf<Shell>(shell_);
    if (!shell) {
      throw Failure(fmt::format("{} is not {}", quote(shell_), listWords(wordsOf(Shell{}))));
    }
    std::vector<CommandSyntax> commands;
    std::ranges::transform(allCommands(), std::back_inserter(commands), syntaxOf);
    updateFile("-", kWriters[static_cast<std::size_t>(*shell)](commands));
    return ExitStatus::Success;
  }

 private:
  std::string shell_;
};

}  // namespace

std::unique_ptr<Command> makeCompletionsCommand() { return std::make_unique<CompletionsCommand>(); }

}  // namespace worldc::cli
