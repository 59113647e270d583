#include "worldc/cli/terminal.h"

#include <cstdio>
#include <cstdlib>

#include <fmt/core.h>
#include <unistd.h>

#include "worldc/format/support/text.h"

namespace worldc::cli {
namespace {

std::string_view environmentValue(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

}  // namespace

bool isTerminal(Stream stream) {
  return ::isatty(static_cast<int>(stream)) != 0 && environmentValue("TERM") != "dumb";
}

Palette paletteFor(ColorChoice choice, Stream stream) {
  return Palette(
      choice == ColorChoice::Always ||
      (choice == ColorChoice::Auto && isTerminal(stream) && environmentValue("NO_COLOR").empty()));
}

void log(std::string_view text) {
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr));
}

void logError(std::string_view message) { log(fmt::format("worldc: error: {}\n", inert(message))); }

}  // namespace worldc::cli
