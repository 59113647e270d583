#include "worldc/validator/script/handlers.h"

#include <algorithm>

namespace worldc::script {
namespace {

std::string_view placeholderOf(std::string_view input) {
  if (input == "move" || input == "look" || input.ends_with("valuechange")) {
    return "0.5, 1";
  }
  return std::ranges::count(words("key", "keycode", "endkey", "endkeycode"), input) != 0 ? R"("w")"
                                                                                         : "";
}

}  // namespace

std::vector<Handler> findHandlers(const syntax::Tree& tree, std::span<const Entity> entities,
                                  std::span<const syntax::Element* const> entityElements) {
  std::vector<Handler> handlers;
  const auto add = [&](const Handler& handler) {
    if (!trim(handler.text).empty()) {
      handlers.push_back(handler);
    }
  };
  if (const syntax::Element* metadata = tree.root().child("metadata")) {
    for (const syntax::Element& event : metadata->children()) {
      if (event.is("inputevent")) {
        add({event.attributeText("event"), Role::RepeatedCode, Origin::Handler,
             placeholderOf(lowerCase(trim(event.attributeText("input"))))});
      }
    }
  }
  for (std::size_t i = 0; i < entities.size(); ++i) {
    const Entity& entity = entities[i];
    if (std::holds_alternative<Button>(entity.kind)) {
      add({entityElements[i]->attributeText("on-click-event"), Role::RepeatedCode});
    } else if (std::holds_alternative<Html>(entity.kind)) {
      add({entityElements[i]->attributeText("on-message"), Role::FunctionName});
    }
    if (!entity.onLoadEvent.empty()) {
      add({entityElements[i]->attributeText("on-load-event"), Role::Code, Origin::IgnoredHandler,
           "0"});
    }
  }
  return handlers;
}

}  // namespace worldc::script
