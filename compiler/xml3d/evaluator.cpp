#include "worldc/compiler/xml3d/evaluator.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "worldc/format/support/text.h"

namespace worldc::xml3d {
namespace {

/// What gathering one element's data costs, in steps of the session's allowance.
constexpr std::uint64_t kStepsPerElement = 50;

bool isParameter(const Node& node) { return node.values && node.values->parameter; }

}  // namespace

const Data& Evaluator::dataOf(const Node& node, const Token* via) {
  if (const Data* known = results_[node]) {
    return *known;
  }
  const Session::Descent descent(session_, &node, node, via);
  if (descent.isCycle()) {
    return store_.gapFor("a cycle");
  }
  const Data& data =
      node.recipe->derivesNothing() ? contentOf(node) : store_.keep(evaluate(node, nullptr));
  return *(results_[node] = &data);
}

const Data& Evaluator::contentOf(const Node& node) {
  if (const Data* known = contents_[node]) {
    return *known;
  }
  // Many meshes only name their data. They then share one table.
  const bool onlyNames = node.recipe->source && node.element->descendantCount == 0;
  session_.reach(node);
  const Data& content = onlyNames ? sourceOf(node) : store_.keep(gather(node, nullptr));
  return *(contents_[node] = &content);
}

Data Evaluator::evaluate(const Node& node, const Bindings* bindings) {
  Data data = bindings ? gather(node, bindings) : contentOf(node);
  applyCompute(node, data);
  applyFilter(node, data);
  return data;
}

Data Evaluator::gather(const Node& node, const Bindings* bindings) {
  session_.reach(node);
  Data data = node.recipe->source ? sourceOf(node) : Data();
  if (node.recipe->source && node.document->rules == Rules::Version4) {
    return data;
  }
  std::vector<const Values*> values;
  std::vector<const Node*> bound;
  for (const Node& child : node.children()) {
    session_.spend(kStepsPerElement + data.fields.size());
    if (child.tag == Tag::Data && bindings && std::ranges::any_of(child.subtree(), isParameter)) {
      const Session::Descent descent(session_, &child, child, nullptr);
      store_.merge(data, descent.isCycle() ? Data() : evaluate(child, bindings));
    } else if (child.tag == Tag::Data) {
      store_.merge(data, dataOf(child));
    } else if (bindings && bindings->contains(&child)) {
      bound.push_back(&child);
    } else if (child.values) {
      const Values& own = valuesOf(child);
      if (!own.name.empty() && !(own.parameter && own.empty())) {
        values.push_back(&own);
      }
    }
  }
  bindings ? store_.merge(data, constantsOf(values)) : store_.merge(data, std::move(values));
  for (const Node* parameter : bound) {
    data.set(parameter->values->name, *bindings->at(parameter));
  }
  return data;
}

/// Every call of a dataflow gets the same channels, so its operators run once for equal arguments.
const Data& Evaluator::constantsOf(const std::vector<const Values*>& values) {
  const auto [known, added] = constants_.try_emplace(values);
  if (added) {
    store_.merge(known->second, values);
  }
  return known->second;
}

const Values& Evaluator::valuesOf(const Node& node) {
  session_.reach(node);
  if (!node.values->namesImage()) {
    return *node.values;
  }
  const Values*& texture = textures_[&node];
  if (!texture) {
    Values resolved = *node.values;
    resolved.frame.texture->source = documents_.noteResource(*resolved.text, node);
    texture = &store_.keep(std::move(resolved));
  }
  return *texture;
}

const Data& Evaluator::sourceOf(const Node& node) {
  const Token& url = *node.recipe->source;
  const Target target = documents_.follow(url, node);
  if (const auto* json = std::get_if<const JsonDocument*>(&target)) {
    return dataOfJson(**json);
  }
  if (const auto* unavailable = std::get_if<Unavailable>(&target)) {
    return store_.gapFor(unavailable->what);
  }
  const Node& source = *std::get<const Node*>(target);
  if (source.recipe) {
    return dataOf(source, &url);
  }
  Finding finding =
      url.finding(Code::WrongTarget,
                  fmt::format("{} is a <{}>, not data", quote(url.text), source.element->name()),
                  source.tag == Tag::Asset ? "an asset is drawn by <model>" : "");
  finding.related = {{source.place(), "defined here"}};
  session_.report(std::move(finding));
  return store_.gapFor(url.text);
}

const Data& Evaluator::dataOfJson(const JsonDocument& json) {
  const Data*& known = jsonResults_[&json];
  if (!known) {
    Data data;
    std::vector<const Values*> values;
    for (const JsonValues& frame : json.frames) {
      values.push_back(&frame.values);
    }
    store_.merge(data, std::move(values));
    if (json.faulty) {
      data.addGap("faulty xml3d-json");
    }
    known = &store_.keep(std::move(data));
  }
  return *known;
}

void Evaluator::applyCompute(const Node& node, Data& data) {
  if (node.recipe->unreadable) {
    data.addGap("an unreadable expression");
  }
  for (const Statement& statement : node.recipe->compute) {
    session_.spend(kStepsPerElement + data.fields.size());
    statement.callsDataflow ? callDataflow(statement, node, data) : calls_.run(statement, data);
  }
}

Evaluator::Bindings Evaluator::bindParameters(const Statement& statement, const Node& flow,
                                              const Data& given, Data& inner) {
  Bindings bindings;
  std::size_t position = 0;
  for (const Node& node : flow.subtree()) {
    if (!isParameter(node)) {
      continue;
    }
    const auto [field, written] = argumentFor(statement, node.values->name, position++);
    if (const Channel* channel = given.find(field)) {
      bindings[&node] = channel;
    } else if (written && given.gaps.empty() && node.values->empty()) {
      session_.reportInherited(written->finding(
          Code::MissingArgument,
          fmt::format("the dataflow needs {}, but there is no such field", quote(field)),
          didYouMean(field, given.names())));
      inner.addGap(field);
    }
  }
  return bindings;
}

void Evaluator::runDataflow(const Node& flow, const Bindings& bindings, Data& inner) {
  store_.merge(inner, gather(flow, &bindings));
  for (const Node& child : flow.children()) {
    if (child.tag == Tag::Compute) {
      session_.reach(child);
      applyCompute(child, inner);
    }
  }
  for (const Token& output : flow.recipe->outputs) {
    const bool declared = std::ranges::any_of(flow.subtree(), [&](const Node& node) {
      return node.values && node.values->name == output.text;
    });
    if (!inner.find(output.text) && inner.gaps.empty() && !declared) {
      session_.report(
          output.finding(Code::IgnoredValue,
                         fmt::format("the dataflow has no field {} to output", quote(output.text)),
                         didYouMean(output.text, inner.names())));
    }
  }
}

void Evaluator::checkDataflow(const Node& flow) {
  const Session::Descent descent(session_, flow.recipe.get(), flow, nullptr);
  Bindings bindings;
  for (const Node& node : flow.subtree()) {
    if (isParameter(node)) {
      bindings[&node] = &store_.unresolvedChannel(node.values->name);
    }
  }
  Data inner;
  runDataflow(flow, bindings, inner);
}

void Evaluator::callDataflow(const Statement& statement, const Node& caller, Data& data) {
  const Node* flow =
      documents_.followTo(statement.callee, caller, std::array{Tag::Dataflow}, "a <dataflow>");
  if (!flow) {
    calls_.giveUp(statement, statement.callee.text, data);
    return;
  }
  const Session::Descent descent(session_, flow->recipe.get(), *flow, &statement.callee);
  if (descent.isCycle()) {
    calls_.giveUp(statement, "a cycle", data);
    return;
  }
  Data inner{.gaps = data.gaps};
  runDataflow(*flow, bindParameters(statement, *flow, data, inner), inner);

  std::vector<std::string_view> outputs =
      flow->recipe->outputs.empty() ? inner.names() : std::vector<std::string_view>();
  for (const Token& output : flow->recipe->outputs) {
    outputs.push_back(output.text);
  }
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const Channel* channel = inner.find(outputs[i]);
    for (const std::string_view field : fieldsForOutput(statement, outputs[i], i)) {
      if (channel || !inner.gaps.empty()) {
        data.set(field, channel ? *channel : store_.unresolvedChannel(inner.gaps.front()));
      }
    }
  }
  if (flow->recipe->outputs.empty()) {
    store_.merge(data, Data{.gaps = inner.gaps});
  }
}

void Evaluator::applyFilter(const Node& node, Data& data) {
  if (!node.recipe->filter) {
    return;
  }
  const Filter& filter = *node.recipe->filter;
  const Data before = data;
  if (filter.kind == FilterKind::Keep) {
    data.fields.clear();
  }
  for (const Binding& binding : filter.names) {
    data.remove(binding.name.text);
  }
  if (filter.kind == FilterKind::Remove) {
    return;
  }
  for (const Binding& binding : filter.names) {
    if (const Channel* channel = before.find(binding.name.text)) {
      data.set(binding.key.empty() ? binding.name.text : binding.key, *channel);
    }
  }
}

}  // namespace worldc::xml3d
