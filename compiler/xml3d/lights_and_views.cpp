#include "worldc/compiler/xml3d/lights_and_views.h"

#include <array>

#include "worldc/compiler/xml3d/parameters.h"
#include "worldc/validator/xml3d/element_reader.h"

namespace worldc::xml3d {
namespace {

void reportAll(Faults& faults, Session& session) {
  for (Finding& fault : faults) {
    session.report(std::move(fault));
  }
}

const Data& parametersIn(const Node& node, Resolver& resolver) {
  return resolveParameters(node, resolver.evaluator.dataOf(node), resolver.evaluator.store(),
                           resolver.session);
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
    Data data = parametersIn(*definition, resolver);
    if (light.intensityScale != 1 &&
        scaleIntensity(data, light.intensityScale, node, resolver.evaluator.store())) {
      light.intensityScale = 1;
    }
    light.fields = resolver.library.add(data);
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
  Data data = parametersIn(node, resolver);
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

}  // namespace worldc::xml3d
