#pragma once

#include <map>
#include <unordered_map>

#include "worldc/compiler/xml3d/data.h"
#include "worldc/compiler/xml3d/documents.h"
#include "worldc/compiler/xml3d/operator_calls.h"

namespace worldc::xml3d {

/// Works out the table of fields that an element gives, once for each element.
class Evaluator {
 public:
  Evaluator(Session& session, Documents& documents)
      : session_(session), documents_(documents), calls_(session, store_) {}

  DataStore& store() { return store_; }
  OperatorCalls& calls() { return calls_; }

  /// Its content, and then its compute and its filter. The node has a recipe.
  const Data& dataOf(const Node& node, const Token* via = nullptr);

  /// Weakest first: its `src`, its child `data`, its child values.
  const Data& contentOf(const Node& node);

  /// Finds the faults that a dataflow has whatever it is given.
  void checkDataflow(const Node& flow);

  void applyCompute(const Node& node, Data& data);
  static void applyFilter(const Node& node, Data& data);

 private:
  /// What a caller gives the parameters of a dataflow.
  using Bindings = std::unordered_map<const Node*, const Channel*>;

  Data gather(const Node& node, const Bindings* bindings);
  Data evaluate(const Node& node, const Bindings* bindings);
  const Data& sourceOf(const Node& node);
  const Data& dataOfJson(const JsonDocument& json);
  const Values& valuesOf(const Node& node);
  Bindings bindParameters(const Statement& statement, const Node& flow, const Data& given,
                          Data& inner);
  void runDataflow(const Node& flow, const Bindings& bindings, Data& inner);
  void callDataflow(const Statement& statement, const Node& caller, Data& data);
  const Data& constantsOf(const std::vector<const Values*>& values);

  Session& session_;
  Documents& documents_;
  DataStore store_;
  OperatorCalls calls_;
  NodeTable<const Data*> results_;
  NodeTable<const Data*> contents_;
  std::unordered_map<const JsonDocument*, const Data*> jsonResults_;
  std::unordered_map<const Node*, const Values*> textures_;
  std::map<std::vector<const Values*>, Data> constants_;
};

}  // namespace worldc::xml3d
