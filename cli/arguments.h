#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/format/model/record.h"

namespace CLI {  // NOLINT(readability-identifier-naming): not ours to name.
class App;
}

namespace worldc::cli {

/// How an option appears in `--help`.
struct Option {
  std::string names;  ///< `-o,--output`
  std::string value;  ///< `FILE`
  std::string help;
};

/// What a command declares its arguments to. It keeps CLI11, which is slow to compile, in one file.
class Arguments {
 public:
  /// Called for each use, in the order of the command line. Throw `Failure` to refuse the value.
  using Handler = std::function<void(const std::string&)>;

  explicit Arguments(CLI::App& command, std::string group = "Options")
      : command_(command), group_(std::move(group)) {}

  /// Options declared through the result are listed under a heading of their own.
  Arguments group(std::string heading) const { return Arguments(command_, std::move(heading)); }

  /// Both must be given.
  void positional(const std::string& name, const std::string& help, std::string& value) const;
  void positionals(const std::string& name, const std::string& help,
                   std::vector<std::string>& values) const;
  /// Leaves `values` as they are if none is given.
  void optionalPositionals(const std::string& name, const std::string& help,
                           std::vector<std::string>& values) const;
  void optionalPositional(const std::string& name, const std::string& help,
                          std::optional<std::string>& value) const;

  void flag(const std::string& names, const std::string& help, std::function<void()> handler) const;
  void option(const Option& option, Handler handler) const;
  void requiredOption(const Option& option, Handler handler) const;

  /// An option that takes one word of a vocabulary.
  template <Vocabulary Word>
  void choice(const std::string& names, const std::string& help, Word& target) const {
    choice<Word>(names, help, [&target](Word word) { target = word; });
  }

  template <Vocabulary Word>
  void choice(const std::string& names, const std::string& help,
              std::function<void(Word)> handler) const {
    static constexpr auto kWords = wordsOf(Word{});
    choice(names, help, kWords, [handler = std::move(handler)](std::size_t index) {
      handler(static_cast<Word>(index));
    });
  }

  /// Shown at the end of `--help`.
  void example(const std::string& commandLine) const;

 private:
  void choice(const std::string& names, const std::string& help,
              std::span<const std::string_view> words,
              std::function<void(std::size_t)> handler) const;

  CLI::App& command_;
  std::string group_;
};

}  // namespace worldc::cli
