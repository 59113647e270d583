#include "worldc/compiler/xml3d/lights_and_views.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "worldc/validator/xml3d/element_reader.h"

namespace worldc::xml3d {
namespace {

void reportAll(Faults& faults, Session& session) {
  for (Finding& fault : faults) {
    session.report(std::move(fault));
  }
}

template <Vocabulary Word>
void readModel(const Node& node, const ElementReader& reader, Word& model) {
  if (node.type) {
    reader.word(node.type->with(node.shortModelName()), model);
  }
}

}  // namespace

SceneLight lowerLight(const Node& node, Resolver& resolver) {
  Faults faults;
  const ElementReader reader(*node.document->source, *node.element,
                             resolver.session.claimedIn(*node.document), faults);
  SceneLight light{.global = reader.flag("global")};
  const Node* definition = &node;
  if (node.document->rules == Rules::Version4) {
    light.intensityScale = reader.number("intensity", 1);
    if (const std::optional<Token>& url = node.appearance->material) {
      definition =
          resolver.documents.followTo(*url, node, std::array{Tag::LightShader}, "a <lightshader>");
    }
  }
  if (definition) {
    readModel(*definition, reader, light.model);
    light.fields = resolver.library.add(resolver.evaluator.dataOf(*definition));
  }
  reportAll(faults, resolver.session);
  return light;
}

View lowerView(const Node& node, Resolver& resolver) {
  Faults faults;
  const ElementReader reader(*node.document->source, *node.element,
                             resolver.session.claimedIn(*node.document), faults);
  View view;
  readModel(node, reader, view.model);
  Data data = resolver.evaluator.dataOf(node);
  if (node.document->rules == Rules::Version4 && findAttribute(*node.element, "fieldOfView")) {
    constexpr float kDefaultRadians = 0.785398F;
    DataStore& store = resolver.evaluator.store();
    const Array angle(std::vector{reader.number("fieldOfView", kDefaultRadians)});
    data.set(
        "fovVertical",
        store.channelOf(store.keep(Values{.frame = {.values = angle}, .place = node.place()})));
  }
  view.fields = resolver.library.add(data);
  reportAll(faults, resolver.session);
  return view;
}

const Node* activeViewOf(const Node& scene, Resolver& resolver) {
  Faults none;
  const ElementReader reader(*scene.document->source, *scene.element,
                             resolver.session.claimedIn(*scene.document), none);
  const auto named = reader.token(scene.document->rules == Rules::Version4 ? "activeView" : "view");
  const auto isView = [](const Node& node) { return node.tag == Tag::View; };
  if (named && named->text.starts_with('#')) {
    const auto& ids = scene.document->ids;
    if (const auto found = ids.find(named->text.substr(1));
        found != ids.end() && isView(*found->second)) {
      return found->second;
    }
    Finding finding = named->finding(
        Code::UnknownReference,
        fmt::format("{} is not a <view>, so the first view is used", quote(named->text)));
    finding.reach = Reach::Unused;
    resolver.session.report(std::move(finding));
  }
  if (named) {
    reader.release(*named);
  }
  const auto first = std::ranges::find_if(scene.subtree(), isView);
  return first == scene.subtree().end() ? nullptr : &*first;
}

}  // namespace worldc::xml3d
