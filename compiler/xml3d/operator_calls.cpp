#include "worldc/compiler/xml3d/operator_calls.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/format/support/text.h"

namespace worldc::xml3d {
namespace {

/// Numbers that cost about one step of the session's allowance.
constexpr std::size_t kNumbersPerStep = 8;

bool isBraced(const std::vector<Binding>& bindings) {
  return !bindings.empty() && !bindings.front().key.empty();
}

const Operator* findOperator(std::string_view name) {
  const auto found = std::ranges::find(allOperators(), name, &Operator::name);
  return found == allOperators().end() ? nullptr : &*found;
}

bool fitsParameter(FieldType type, const Parameter& parameter) {
  return parameter.type ? type == *parameter.type : type < FieldType::String;
}

}  // namespace

Argument argumentFor(const Statement& statement, std::string_view parameter, std::size_t position) {
  const std::vector<Binding>& arguments = statement.arguments;
  const auto bound =
      isBraced(arguments)
          ? std::ranges::find(arguments, parameter, &Binding::key)
          : arguments.begin() + static_cast<std::ptrdiff_t>(std::min(position, arguments.size()));
  return bound == arguments.end() ? Argument{parameter, nullptr}
                                  : Argument{bound->name.text, &bound->name};
}

std::vector<std::string_view> fieldsForOutput(const Statement& statement, std::string_view output,
                                              std::size_t position) {
  if (statement.outputs.empty()) {
    return {output};
  }
  std::vector<std::string_view> fields;
  for (std::size_t i = 0; i < statement.outputs.size(); ++i) {
    const Binding& binding = statement.outputs[i];
    if (binding.key.empty() ? i == position : binding.name.text == output) {
      fields.push_back(binding.key.empty() ? binding.name.text : binding.key);
    }
  }
  return fields;
}

/// The faults that a statement has whatever its data are looked for only the first time.
const Operator* OperatorCalls::operatorOf(const Statement& statement) {
  const auto [known, added] = operators_.try_emplace(&statement);
  if (added) {
    known->second = findOperator(statement.callee.text);
    known->second ? reportSurplus(statement, *known->second) : reportUnknown(statement);
  }
  return known->second;
}

void OperatorCalls::run(const Statement& statement, Data& data) {
  const Operator* op = operatorOf(statement);
  const std::optional<Channels> arguments = op ? bind(statement, *op, data) : std::nullopt;
  if (!arguments) {
    giveUp(statement, statement.callee.text, data);
    return;
  }
  const auto [known, added] = results_.try_emplace({&statement, *arguments});
  if (added) {
    known->second = compute(statement, *op, known->first.second);
  }
  if (known->second.empty()) {
    giveUp(statement, op->name, data);
  }
  for (std::size_t i = 0; i < known->second.size(); ++i) {
    for (const std::string_view field : fieldsForOutput(statement, op->outputs[i], i)) {
      data.set(field, *known->second[i]);
    }
  }
}

void OperatorCalls::giveUp(const Statement& statement, std::string_view why, Data& data) {
  if (statement.outputs.empty()) {
    data.addGap(why);
  }
  for (const Binding& output : statement.outputs) {
    data.set(output.key.empty() ? output.name.text : output.key, store_.unresolvedChannel(why));
  }
}

void OperatorCalls::reportUnknown(const Statement& statement) {
  constexpr std::string_view kPrefix = "xflow.";
  const std::string_view name = statement.callee.text;
  std::vector<std::string_view> known;
  for (const Operator& op : allOperators()) {
    known.push_back(op.name.substr(kPrefix.size()));
  }
  const auto nearest =
      nearestWord(name.starts_with(kPrefix) ? name.substr(kPrefix.size()) : name, known);
  session_.report(statement.callee.finding(
      Code::UnknownOperator,
      fmt::format("{} is not a built-in numeric operator, so its results are unknown", quote(name)),
      nearest ? fmt::format("did you mean '{}{}'?", kPrefix, *nearest)
              : "anything that uses them is kept, and marked as unresolved"));
}

void OperatorCalls::reportSurplus(const Statement& statement, const Operator& op) {
  for (std::size_t i = 0; i < statement.arguments.size(); ++i) {
    const auto& [key, name] = statement.arguments[i];
    if (key.empty() ? i < op.parameters.size()
                    : std::ranges::count(op.parameters, key, &Parameter::name) != 0) {
      continue;
    }
    std::vector<std::string_view> known(op.parameters.size());
    std::ranges::transform(op.parameters, known.begin(), &Parameter::name);
    const Token surplus = key.empty() ? name : name.with(key);
    session_.report(surplus.finding(
        Code::IgnoredValue, fmt::format("{} has no parameter for {}", op.name, quote(surplus.text)),
        vocabularyHelp(surplus.text, known)));
  }
}

std::optional<OperatorCalls::Channels> OperatorCalls::bind(const Statement& statement,
                                                           const Operator& op, const Data& data) {
  Channels arguments;
  bool sound = true;
  for (const Parameter& parameter : op.parameters) {
    const Argument argument = argumentFor(statement, parameter.name, arguments.size());
    const Channel* channel = data.find(argument.field);
    const bool passedOver =
        !argument.written && !statement.arguments.empty() && !isBraced(statement.arguments);
    const bool absent = !channel || (channel->isResolved() && channel->first().empty());
    if (parameter.use == Use::Optional && (passedOver || (absent && data.gaps.empty()))) {
      if (argument.written && !channel) {
        accepts(statement, parameter, argument, data);  // It warns, and the default applies.
      }
      channel = nullptr;
    } else {
      sound = accepts(statement, parameter, argument, data) && sound;
    }
    arguments.push_back(channel);
  }
  return sound ? std::optional(arguments) : std::nullopt;
}

bool OperatorCalls::accepts(const Statement& statement, const Parameter& parameter,
                            const Argument& argument, const Data& data) {
  const Channel* channel = data.find(argument.field);
  if (channel ? !channel->isResolved() : !data.gaps.empty()) {
    return false;  // Its cause has been reported.
  }
  const Token& at = argument.written ? *argument.written : statement.callee;
  if (channel && !fitsParameter(channel->first().type, parameter)) {
    Finding finding = at.finding(
        Code::BadArgument, fmt::format("{} is a {}, but {} takes {} there", quote(argument.field),
                                       wordFor(channel->first().type), statement.callee.text,
                                       parameter.type ? wordFor(*parameter.type) : "numbers"));
    finding.related = {{channel->first().place, "given here"}};
    session_.reportInherited(std::move(finding));
    return false;
  }
  if (channel && channel->first().tuples() > 0) {
    return true;
  }
  Finding finding = at.finding(
      Code::MissingArgument,
      fmt::format("{} needs {}, {}", statement.callee.text, quote(argument.field),
                  channel ? "which has no complete tuple" : "but there is no such field"),
      channel ? "" : didYouMean(argument.field, data.names()));
  finding.reach =
      heirs_ == Heirs::None && parameter.use != Use::Optional ? Reach::Used : Reach::Unused;
  if (heirs_ != Heirs::Checked) {
    session_.reportInherited(std::move(finding));
  }
  return false;
}

std::size_t OperatorCalls::countTuples(const Statement& statement, const Operator& op,
                                       const Channels& arguments) {
  const Values* shortest = nullptr;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (!arguments[i] || op.parameters[i].use == Use::Whole ||
        (arguments[i]->first().tuples() == 1 && op.parameters[i].use != Use::Paired)) {
      continue;
    }
    const Values& values = arguments[i]->first();
    if (shortest && shortest->tuples() != values.tuples()) {
      session_.reportInherited(statement.callee.finding(
          Code::UnequalArguments,
          fmt::format("{} has {} but {} has {}", quote(shortest->name),
                      countOf(shortest->tuples(), "tuple"), quote(values.name), values.tuples()),
          "the result has the length of the shorter one"));
    }
    shortest = !shortest || values.tuples() < shortest->tuples() ? &values : shortest;
  }
  return shortest ? shortest->tuples() : 1;
}

OperatorCalls::Channels OperatorCalls::compute(const Statement& statement, const Operator& op,
                                               const Channels& arguments) {
  bool damaged = false;
  std::size_t depth = 1;
  for (const Channel* argument : arguments) {
    depth = std::max(depth, argument && argument->derivation ? argument->derivation->depth + 1 : 1);
    for (std::size_t i = 0; argument && i < argument->frames.size(); ++i) {
      const Values& frame = *argument->frames[i];
      const std::optional<Finding> partial = partialTupleIn(frame);
      damaged = damaged || frame.damaged || partial;
      if (partial) {
        session_.report(*partial);
      }
    }
  }
  if (op.growth > 0) {
    session_.requireAllowance(arguments.front()->first().tuples() * op.growth / kNumbersPerStep);
  }
  Channels channels;
  try {
    const Call call{arguments, countTuples(statement, op, arguments)};
    for (Result& result : op.run(call)) {
      session_.spend(result.values.size() / kNumbersPerStep);
      const auto fields = fieldsForOutput(statement, op.outputs[channels.size()], channels.size());
      channels.push_back(&store_.channelOf(
          store_.keep(Values{.name = fields.empty() ? "" : fields.front(),
                             .type = result.type,
                             .frame = {.values = std::move(result.values)},
                             .place = statement.callee.place(),
                             .damaged = damaged}),
          &derivations_.emplace_back(Derivation{&op, call, channels.size(), depth})));
    }
  } catch (const BadArgument& fault) {
    session_.reportInherited(statement.callee.finding(
        Code::BadArgument, fmt::format("in {}, {}", op.name, fault.what())));
  }
  return channels;
}

}  // namespace worldc::xml3d
