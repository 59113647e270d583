#include <algorithm>

#include <fmt/core.h>

#include "worldc/format/model/values.h"
#include "worldc/validator/script/rules.h"
#include "worldc/validator/syntax/js/words.h"

namespace worldc::script {
namespace {

Finding findingOn(Code code, const CodeText& text, std::string_view what, std::string help) {
  return {code, text.place(), fmt::format("{} {}", quote(text.text()), what), std::move(help)};
}

Finding functionForText(Expression function, Role role) {
  const bool isNamed = function.node->is(js::Kind::Identifier);
  const std::string_view name = isNamed ? function.text() : "next";
  const std::string_view text = function.text();
  const js::Span head{function.node->offset, std::min(text.find_first_of("{\r\n"), text.size())};
  return {Code::CallbackForm, function.unit->placeOf(trim(function.unit->tree().textOf(head))),
          "this function never runs, as WebVerse turns it into text",
          isCode(role) && role != Role::Callee
              ? fmt::format(R"(pass code that calls a global function, such as "{}();")", name)
              : fmt::format(R"(pass the name of a global function in quotes, such as "{}")", name)};
}

}  // namespace

std::string urlOfResource(std::string_view written) {
  std::string url(written);
  std::ranges::replace(url, '\\', '/');
  return normalizeUrl(url.starts_with('/') && !isAbsoluteUrl(url) ? '.' + url : url);
}

void ArgumentRules::check(const Argument& argument) {
  const Role role = argument.role;
  if (role == Role::Guid) {
    const js::Node& callee = *argument.value.node->parent().parent().firstChild();
    return report_.add(*argument.value.unit,
                       {Code::ApiMisuse, argument.value.at(callee).place(),
                        "the 'Get' of an entity's type always fails, as no script can make a Guid",
                        "use Entity.Get with an id, or Entity.GetByTag with a tag"});
  }
  if ((isCode(role) || role == Role::FunctionName) &&
      evaluator_.typeOf(argument.value).category == Category::Function) {
    return report_.add(*argument.value.unit, functionForText(argument.value, role));
  }
  if (isCode(role)) {
    return;
  }
  for (const Expression& value : alternativesOf(argument, evaluator_, seen_)) {
    if (role == Role::Json) {
      checkJson(value);
    } else if (role == Role::Resource) {
      checkFileNamedBy(value);
    } else if (const auto text = evaluator_.textOf(value); text && !isComputed(text->text())) {
      checkText(*value.unit, *text, role);
    }
  }
}

void ArgumentRules::checkFileNamedBy(Expression value) {
  if (const std::optional<CodeText> text = evaluator_.textOf(value)) {
    checkFile(*value.unit, *text, text->text());
  } else if (!files_.computed && evaluator_.typeOf(value).category != Category::Null) {
    files_.computed = value.place();
  }
}

void ArgumentRules::checkJson(Expression json) {
  if (const std::optional<CodeText> text = evaluator_.textOf(json)) {
    for (const std::string_view part : split(text->text(), '"')) {
      if (namesLoadableFile(part)) {
        checkFile(*json.unit, *text, part);
      }
    }
    return;
  }
  const bool isStringified =
      json.node->is(js::Kind::Call) && json.text().starts_with("JSON.stringify(");
  const js::Node* argument =
      isStringified ? json.node->firstChild()->nextSibling()->firstChild() : nullptr;
  const Expression object = argument ? evaluator_.follow(json.at(*argument)) : json;
  if (!object.node->is(js::Kind::Object)) {
    hasComputedJson_ = true;
    files_.computed = files_.computed.value_or(json.place());
  } else if (seen_.emplace(object.unit, object.node, Role::None).second) {
    for (const js::Node& node : object.node->subtree()) {
      const bool isItem = node.field == js::Field::Value || node.parent().is(js::Kind::Array);
      if (const auto text =
              isItem ? evaluator_.textOf(evaluator_.follow(object.at(node))) : std::nullopt;
          text && namesLoadableFile(text->text())) {
        checkFile(*evaluator_.follow(object.at(node)).unit, *text, text->text());
      }
    }
  }
}

void ArgumentRules::checkText(const Unit& unit, const CodeText& text, Role role) {
  if (text.text().empty()) {
    return;
  }
  switch (role) {
    case Role::FunctionName: return checkFunctionName(unit, text);
    case Role::Tag: return checkTag(unit, text);
    case Role::Function:
      return report_.add(
          unit, findingOn(Code::CallbackForm, text, "is text, but this listener must be a function",
                          "pass the function itself, without quotes"));
    case Role::AbsoluteUrl:
      // It may be a host without its scheme, which could work.
      if (!isAbsoluteUrl(text.text())) {
        report_.add(unit,
                    findingOn(Code::ApiMisuse, text,
                              "is relative, but this call does not start at the world's folder",
                              "write the whole URL, or build it from World.GetWorldURL()"),
                    Certainty::Likely);
      }
      return;
    case Role::Id:
      if (!parseUuid(text.text())) {
        report_.add(unit,
                    findingOn(Code::ApiMisuse, text, "is not a UUID, as an entity's id must be",
                              "to find an entity by its tag, use Entity.GetByTag"));
      }
      return;
    default: return;
  }
}

void ArgumentRules::checkFunctionName(const Unit& unit, const CodeText& name) {
  const std::string_view text = name.text();
  if (js::isName(text)) {
    return checkNamedFunction(unit, name);
  }
  const std::string_view trimmed = trim(text);
  const std::string_view first(trimmed.begin(),
                               std::ranges::find_if_not(trimmed, js::isNameCharacter));
  const std::string_view rest = trim(trimmed.substr(first.size()));
  Finding finding = findingOn(Code::CallbackForm, name, "must be only the name of a function",
                              "WebVerse looks up one global name, and passes the arguments itself");
  if (js::isName(first) && !js::isReservedWord(first) &&
      (rest.empty() || rest.starts_with('(') || rest == ";")) {
    finding.help = fmt::format("write {}: {}", quote(first), finding.help);
    if (unit.origin == Origin::Handler &&
        rest.find_first_not_of("(?); ") == std::string_view::npos) {
      finding.fix = {{finding.place, std::string(first)}};
    }
  }
  // Any text can be the name of a property.
  if (!evaluator_.globals().find(text)) {
    report_.add(unit, std::move(finding));
  }
}

void ArgumentRules::checkNamedFunction(const Unit& unit, const CodeText& name) {
  const Globals& globals = evaluator_.globals();
  const std::string_view text = name.text();
  if (const Global* global = globals.find(text)) {
    const Category category = evaluator_.typeOfGlobal(text).category;
    Finding finding = findingOn(Code::UnknownFunction, name, "is not a function", "");
    if (!global->isPropertyOfGlobalObject() && !globals.mayBeDefined(text)) {
      finding = findingOn(Code::UnknownFunction, name,
                          "cannot be found by name, as it is a 'let', 'const' or 'class'",
                          "declare it with 'function' or 'var'");
    } else if (category == Category::Unknown || category == Category::Function) {
      return;
    }
    if (global->declaration.node) {
      finding.related.push_back({global->declaration.place(), "it is declared here"});
    }
    report_.add(unit, std::move(finding));
  } else if (globals.isUndefined(text)) {
    const std::string guess =
        globals.definesProperty(text) ? "" : suggester_.didYouMean(text, globals.names());
    report_.add(unit, findingOn(Code::UnknownFunction, name, "names no global function",
                                guess.empty() ? "declare it at the top level of a script: WebVerse "
                                                "does not look in classes or other functions"
                                              : guess));
  }
}

void ArgumentRules::checkTag(const Unit& unit, const CodeText& tag) {
  const EntityTags& tags = evaluator_.tags();
  if (!tags.contains(tag.text()) && !evaluator_.globals().mayMention(tag.text())) {
    unknownTags_.add(
        unit,
        {Code::UnknownTag, tag.place(), fmt::format("no entity has the tag {}", quote(tag.text())),
         suggester_.didYouMean(tag.text(), tags.all())},
        Certainty::Likely);
  }
}

void ArgumentRules::reportUnknownTags() {
  if (!hasComputedJson_) {
    report_.add(std::move(unknownTags_));
  }
}

/// `url` lies within `text`.
void ArgumentRules::checkFile(const Unit& unit, const CodeText& text, std::string_view url) {
  const std::string_view path = pathOfUrl(url);
  if (path.empty()) {
    return;
  }
  const Place place =
      text.placeOf({static_cast<std::size_t>(url.data() - text.text().data()), url.size()});
  if (isComputed(path)) {
    files_.computed = files_.computed || isAbsoluteUrl(url) ? files_.computed : place;
    return;
  }
  const ResourceUse use{urlOfResource(isComputed(url) ? path : url), place};
  files_.urls.insert(use.url);
  for (Finding& fault : checkResource_(use)) {
    fault.reach = Reach::Scripted;
    fault.fix.clear();
    report_.add(unit, std::move(fault), Certainty::Likely);
  }
}

}  // namespace worldc::script
