#include "worldc/compiler/veml/metadata.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/validator/syntax/places.h"

namespace worldc::veml {
namespace {

constexpr auto kCapabilities = words(
    "buttonentity", "canvasentity", "characterentity", "containerentity", "htmlentity",
    "inputentity", "lightentity", "meshentity", "heightmapterrainentity", "hybridterrainentity",
    "textentity", "voxelentity", "gltfloading", "glbloading", "pngloading", "javascript",
    "localstorage", "worldstorage", "http", "mqtt", "websocket", "vossynchronization", "vss",
    "mediummemory", "highmemory", "veryhighmemory", "mediumgpu", "highgpu", "veryhighgpu");

std::vector<std::string> composeInputNames() {
  std::vector<std::string> names{"move",     "look",      "key",       "keycode",
                                 "left",     "middle",    "right",     "menu",
                                 "leftmenu", "rightmenu", "leftstick", "rightstick"};
  for (const std::string_view hand : {"", "left", "right"}) {
    names.push_back(fmt::format("{}grippress", hand));
    for (const std::string_view control : {"trigger", "touchpad", "primary", "secondary"}) {
      names.push_back(fmt::format("{}{}touch", hand, control));
      names.push_back(fmt::format("{}{}press", hand, control));
    }
  }
  for (std::size_t i = 0, starts = names.size(); i < starts; ++i) {
    names.push_back("end" + names[i]);
  }
  for (const std::string_view hand : {"left", "right"}) {
    names.push_back(fmt::format("{}touchpadvaluechange", hand));
    names.push_back(fmt::format("{}stickvaluechange", hand));
  }
  return names;
}

std::span<const std::string_view> inputNames() {
  static const std::vector<std::string> names = composeInputNames();
  static const std::vector<std::string_view> views(names.begin(), names.end());
  return views;
}

/// Players add to these vocabularies, so an unknown word is carried along with the known ones.
std::string readOpenWord(const syntax::Value& value, std::span<const std::string_view> known,
                         ValueReader& values, Player breaks = Player::None) {
  values.claim(value);
  std::string word = lowerCase(trim(value.text()));
  if (std::ranges::count(known, word) != 0) {
    return word;
  }
  values.reportUnknownWord(value, known, breaks);
  return std::string(trim(value.text()));
}

void requireAttributes(const syntax::Element& element, std::span<const std::string_view> names,
                       const ValueReader& values) {
  for (const std::string_view name : names) {
    if (!element.attribute(name)) {
      const bool fatal = name == "type";
      values.report(
          Finding{Code::IncompleteSetting, syntax::placeOf(values.source(), element),
                  fmt::format("<{}> has no '{}', so it cannot work", element.name(), name),
                  fatal ? "add it: WebVerse rejects the file without it" : ""}
              .breaking(fatal ? Player::Webverse : Player::None));
    }
  }
}

/// Whether the text is one name of a `.js` file, rather than code that happens to end like one.
bool namesScriptFile(std::string_view text) {
  const std::string_view path = pathOfUrl(text);
  // Code that only mentions a file has quotes or brackets round it.
  const std::string_view ofCode = path.size() == text.size() ? "\n;" : "\n;\"'`()";
  return lowerCase(path).ends_with(".js") && text.find_first_of(ofCode) == std::string_view::npos &&
         !text.starts_with("// ");
}

Script readScript(const syntax::Value& value, ValueReader& values) {
  const std::string_view text = trim(value.text());
  Script script;
  if (!namesScriptFile(text)) {
    values.read(value, script.code);
    return script;
  }
  if (!text.ends_with(".js")) {
    values.report(
        values
            .findingAt(
                Code::ScriptUrlSuffix, value,
                fmt::format("{} does not end in '.js', so WebVerse runs it as code", quote(text)),
                "end the URL in exactly '.js', with no query")
            .breaking(Player::Webverse));
  }
  values.read(value, script.url);
  return script;
}

InputEvent readInputEvent(const syntax::Element& element, ValueReader& values) {
  requireAttributes(element, words("input", "event"), values);
  InputEvent event;
  if (const auto input = syntax::attributeValue(element, "input")) {
    event.input = readOpenWord(*input, inputNames(), values);
  }
  values.readAttribute(element, "event", event.event);
  return event;
}

}  // namespace

std::span<const std::string_view> knownCapabilities() { return kCapabilities; }

Metadata readMetadata(const syntax::Element& element, Version version, ValueReader& values) {
  Metadata metadata;
  values.readChild(element, "title", metadata.title);
  values.requireText(syntax::childValue(element, "title"));
  values.readAttribute(element, "mode", metadata.mode);
  values.forEachChild(element, "capability", [&](const syntax::Element& child) {
    // WebVerse looks no further than the first that it supports, and before 3.0 not at all.
    const bool decisive = version == kLatestVersion && metadata.capabilities.empty();
    metadata.capabilities.push_back(readOpenWord(syntax::Value(child), kCapabilities, values,
                                                 decisive ? Player::Webverse : Player::None));
  });
  values.forEachChild(element, "script", [&](const syntax::Element& child) {
    metadata.scripts.push_back(readScript(syntax::Value(child), values));
  });
  values.forEachChild(element, "inputevent", [&](const syntax::Element& child) {
    metadata.inputEvents.push_back(readInputEvent(child, values));
  });
  if (const syntax::Element* flags = values.claimChild(element, "controlflags")) {
    values.readChildren(*flags, metadata.controlFlags);
  }
  values.forEachChild(element, "synchronizationservice", [&](const syntax::Element& child) {
    requireAttributes(child, words("type", "address"), values);
    values.readAttributes(child, metadata.synchronizationServices.emplace_back());
  });
  return metadata;
}

}  // namespace worldc::veml
